#include "maintainer/api/run_caps.h"

#include "maintainer/api/price.h"

#include <math.h>

enum {
    BYTES_PER_TOKEN = 3,
    SHORTEST_USEFUL_REPLY = 256,
};

long budget_estimate(size_t bytes)
{
    return (long)(bytes / BYTES_PER_TOKEN) + 1;
}

static double affordable_tokens(const struct job *job, const char *model, long input_tokens)
{
    const struct spend request = {.input = input_tokens, .cache_written = input_tokens};
    double left = job->usd_budget - job->usage.cost_usd;
    struct price price;

    if (job->usd_budget <= 0)
        return INFINITY;
    /* Without a price, what the service has billed so far still counts. */
    if (!price_find(job->settings, model, input_tokens, &price))
        return left > 0 ? INFINITY : 0;
    return (left - price_of(&price, &request)) * 1e6 / price.output;
}

bool budget_allow(const struct job *job, const char *model, long input_tokens, long wanted,
                  long *out, struct error *err)
{
    long spent = job->usage.input_tokens + job->usage.output_tokens;
    double by_tokens =
        job->token_budget > 0 ? (double)(job->token_budget - spent - input_tokens) : INFINITY;
    double by_dollars = affordable_tokens(job, model, input_tokens);
    double least = fmin((double)wanted, SHORTEST_USEFUL_REPLY);

    if (by_tokens < least)
        return FAIL_HINT(err, "raise `run_tokens` or `day_tokens` in your settings",
                         "stopped at the budget of %ld tokens: %ld are spent, and the next "
                         "request needs about %ld",
                         job->token_budget, spent, input_tokens + (long)least);
    if (by_dollars < least)
        return FAIL_HINT(err, "raise `run_usd` or `day_usd` in your settings",
                         "stopped at the budget of $%.2f: $%.2f is spent, and the next request "
                         "could pass it",
                         job->usd_budget, job->usage.cost_usd);
    *out = (long)fmin((double)wanted, fmin(by_tokens, by_dollars));
    return true;
}

void budget_charge(struct job *job, const char *model, const struct spend *spend)
{
    struct price price;

    job->usage.input_tokens += spend->input;
    job->usage.output_tokens += spend->output;
    if (spend->billed_usd > 0)
        job->usage.cost_usd += spend->billed_usd;
    else if (price_find(job->settings, model, spend->input, &price))
        job->usage.cost_usd += price_of(&price, spend);
    else
        job->usage.cost_unknown = true;
    if (job->spent)
        job->spent(job);
}
