#include "run/budget.h"

#include "base/date.h"

#include <math.h>

enum {
    SHORTEST_BACK_OFF = 5 * 60,
    LONGEST_BACK_OFF = 7 * SECONDS_PER_DAY,
    /* A run with less than this part of its usual budget would be cut off and thrown away. */
    USEFUL_FRACTION = 10,
};

/* The clock was wrong then. Such a run would else hold upkeep back until that day came. */
static bool is_from_the_future(const struct run *run)
{
    return run->started > time_now() + SECONDS_PER_DAY;
}

struct spending spending_since(const struct runs *log, int64_t since)
{
    struct spending total = {0};

    EACH (run, log) {
        if (run->started < since || is_from_the_future(run))
            continue;
        total.tokens += run->tokens;
        total.usd += run->cost_usd;
        total.usd_unknown |= run->cost_unknown;
    }
    return total;
}

/* 0 for no cap, and negative when the day's cap is as good as spent. */
static double allowance(double per_run, double per_day, double spent)
{
    if (per_day <= 0)
        return per_run;

    double usual = per_run > 0 ? fmin(per_run, per_day) : per_day;
    double left = per_day - spent;

    return left * USEFUL_FRACTION < usual ? -1 : fmin(usual, left);
}

bool budget_for_run(const struct settings *settings, const struct runs *log, int64_t now,
                    struct spending *out, struct error *err)
{
    struct spending spent = spending_since(log, now - SECONDS_PER_DAY);
    double tokens =
        allowance((double)settings->run_tokens, (double)settings->day_tokens, (double)spent.tokens);
    double usd = allowance(settings->run_usd, settings->day_usd, spent.usd);

    if (tokens < 0)
        return FAIL_HINT(err, "wait, or raise `day_tokens` in your groom settings",
                         "the daily budget is spent: %ld of %ld tokens in the last 24 hours",
                         spent.tokens, settings->day_tokens);
    if (usd < 0)
        return FAIL_HINT(err, "wait, or raise `day_usd` in your groom settings",
                         "the daily budget is spent: $%.2f of $%.2f in the last 24 hours",
                         spent.usd, settings->day_usd);
    *out = (struct spending){.tokens = (long)tokens, .usd = usd};
    return true;
}

static bool came_to_nothing(const struct run *run)
{
    return run->outcome == OUTCOME_FAILED || run->outcome == OUTCOME_REJECTED ||
           run->outcome == OUTCOME_DEFERRED;
}

struct back_off back_off_of(const struct runs *log, int64_t interval)
{
    struct back_off result = {0};

    EACH (run, log) {
        if (!run->spends || run->standing == STANDING_RUNNING || is_from_the_future(run))
            continue;
        if (!came_to_nothing(run))
            break;
        if (run->background && result.failures++ == 0)
            result.latest = run;
    }
    /* One killed run is more likely a shutdown than a fault. */
    if (!result.latest || (result.failures == 1 && result.latest->standing == STANDING_KILLED))
        return result;

    int64_t wait = interval > SHORTEST_BACK_OFF ? interval : SHORTEST_BACK_OFF;

    for (size_t i = 1; i < result.failures && wait < LONGEST_BACK_OFF; i++)
        wait *= 2;
    result.until = result.latest->started + (wait < LONGEST_BACK_OFF ? wait : LONGEST_BACK_OFF);
    return result;
}

bool back_off_over(const struct back_off *back_off, int64_t now, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    if (now >= back_off->until)
        return true;
    error_set(err, "backing off for %s after %s: %s",
              duration_format(scratch, back_off->until - now),
              text_counted(scratch, back_off->failures, "failed run"),
              back_off->latest->reason ? back_off->latest->reason : back_off->latest->summary);
    error_hint(err, "see `groom show %s`; a good `groom run %s` ends the wait",
               back_off->latest->id, back_off->latest->op);
    return false;
}
