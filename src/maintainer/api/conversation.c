#include "maintainer/api/conversation.h"

#include "maintainer/api/run_caps.h"
#include "maintainer/api/trace.h"
#include "maintainer/api/transport.h"

enum {
    NO_TIME_LIMIT = 7 * SECONDS_PER_DAY,
    DEFAULT_OUTPUT_TOKENS = 16000,
    TURNS_TO_WRAP_UP = 4,
};

static double time_limit(const struct settings *settings)
{
    return (double)(settings->timeout > 0 ? settings->timeout : NO_TIME_LIMIT);
}

static long output_limit(const struct settings *settings)
{
    return settings->max_output_tokens > 0 ? settings->max_output_tokens : DEFAULT_OUTPUT_TOKENS;
}

bool conversation_open(struct job *job, const char *system, struct conversation *out,
                       struct error *err)
{
    *out = (struct conversation){
        .job = job,
        .request = {.endpoint = &out->endpoint,
                    .system = system,
                    .history = json_keep(job->arena, json_array())},
        .deadline = time_monotonic() + time_limit(job->settings),
    };
    if (!endpoint_resolve(job->arena, job->settings, &out->endpoint, err))
        return false;
    job->model = out->endpoint.model;
    trace_text(job, "system", str_of(system));
    return true;
}

void conversation_say(struct conversation *conversation, struct str text)
{
    trace_prompt(conversation->job, text);
    json_array_append_new(conversation->request.history,
                          json_pack("{ssso}", "role", "user", "content", json_str(text)));
}

void conversation_answer(struct conversation *conversation, const struct calls *calls)
{
    conversation->endpoint.api->add_results(conversation->request.history, calls);
}

static struct str serialise(struct arena *arena, const struct conversation *conversation)
{
    json_auto_t *body = conversation->endpoint.api->build(&conversation->request);

    return json_line(arena, body);
}

static size_t request_size(const struct conversation *conversation)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return serialise(scratch, conversation).len;
}

static long next_input_tokens(const struct conversation *conversation)
{
    size_t bytes = request_size(conversation);

    return conversation->context_tokens +
           budget_estimate(bytes - size_min(bytes, conversation->context_bytes));
}

/* What a service lacks shows only in its answer to the first request. True when there is another
 * way to ask. */
static bool adapt(struct conversation *conversation, const char *complaint)
{
    const struct job *job = conversation->job;

    if (conversation->endpoint.api == &chat_api && !job->settings->api &&
        (strstr(complaint, "/responses") || strstr(complaint, "reasoning_effort"))) {
        conversation->endpoint.api = &responses_api;
        trace_note(job, "%s; changing to the Responses API", complaint);
        return true;
    }
    if (!conversation->request.plain_reasoning && strcasestr(complaint, "encrypted")) {
        conversation->request.plain_reasoning = true;
        trace_note(job, "%s; going on without encrypted reasoning", complaint);
        return true;
    }
    if (conversation->request.cached && strstr(complaint, "cache")) {
        conversation->request.cached = false;
        trace_note(job, "%s; going on without prompt caching", complaint);
        return true;
    }
    if (conversation->request.web_search) {
        conversation->request.web_search = false;
        trace_note(job, "%s; going on without web search", complaint);
        return true;
    }
    return false;
}

static bool send_request(struct conversation *conversation, json_t **reply, struct error *err)
{
    struct exchange exchange = {.endpoint = &conversation->endpoint,
                                .deadline = conversation->deadline,
                                .input_tokens = next_input_tokens(conversation)};

    do {
        exchange.request = serialise(conversation->job->arena, conversation);
        if (transport_send(conversation->job, &exchange, err)) {
            *reply = exchange.reply;
            return true;
        }
    } while (conversation->replies == 0 && exchange.status == 400 &&
             adapt(conversation, err->message));
    return false;
}

/* A server that reports no usage must not thereby escape the caps. */
static void charge(struct conversation *conversation, struct reply *reply, long input_estimate)
{
    struct job *job = conversation->job;

    if (reply->spend.input == 0) {
        reply->spend.input = input_estimate;
        reply->spend.output = budget_estimate(json_line(job->arena, reply->turn).len);
    }
    budget_charge(job, conversation->endpoint.model, &reply->spend);
    trace_reply(job, reply);
}

static bool fail_on_problem(const struct conversation *conversation, const struct reply *reply,
                            struct error *err)
{
    const struct settings *settings = conversation->job->settings;

    error_set(err, "the model %s (%s)", reply->problem, reply->stop ? reply->stop : "no reason");
    if (!reply->truncated)
        error_hint(err, "try again, or try another model");
    else if (conversation->request.max_tokens < output_limit(settings))
        error_hint(err, "the budget left no more: raise `run_tokens` or `run_usd`");
    else
        error_hint(err, "raise `max_output_tokens` in your settings");
    return false;
}

bool conversation_next(struct conversation *conversation, struct reply *out, struct error *err)
{
    struct job *job = conversation->job;
    long input_tokens = next_input_tokens(conversation);
    json_t *body;

    if (!budget_allow(job, conversation->endpoint.model, input_tokens, output_limit(job->settings),
                      &conversation->request.max_tokens, err) ||
        !send_request(conversation, &body, err))
        return false;
    *out = (struct reply){.turn = json_keep(job->arena, json_array())};
    if (!conversation->endpoint.api->read(job->arena, body, out)) {
        budget_charge(job, conversation->endpoint.model, &(struct spend){.input = input_tokens});
        return FAIL_HINT(err, "check that `base_url`, `maintainer` and `api` fit each other",
                         "%s sent JSON that is not a model's reply", conversation->endpoint.host);
    }

    bool is_counted = out->spend.input > 0;

    charge(conversation, out, input_tokens);
    if (out->spend.input * 4 < conversation->input_tokens * 3)
        return FAIL_HINT(
            err,
            "give the server a context of 32,000 tokens or more; for Ollama, set OLLAMA_CONTEXT_LENGTH",
            "%s dropped the start of the conversation, which no longer fits its context",
            conversation->endpoint.host);
    if (out->problem)
        return fail_on_problem(conversation, out, err);
    json_array_extend(conversation->request.history, out->turn);
    conversation->replies++;
    conversation->input_tokens =
        is_counted && conversation->endpoint.api == &chat_api ? out->spend.input : 0;
    conversation->context_tokens = out->spend.input + out->spend.output;
    conversation->context_bytes = request_size(conversation);
    return true;
}

bool conversation_near_limit(const struct conversation *conversation)
{
    const struct job *job = conversation->job;
    long needed = TURNS_TO_WRAP_UP * conversation->context_tokens;
    struct error unread;
    long allowed;

    return conversation->deadline - time_monotonic() < time_limit(job->settings) / 5 ||
           !budget_allow(job, conversation->endpoint.model, needed, output_limit(job->settings),
                         &allowed, &unread);
}

bool model_ask(struct job *job, const char *system, struct str question, const char **answer,
               struct error *err)
{
    struct conversation conversation;
    struct reply reply;

    if (!conversation_open(job, system, &conversation, err))
        return false;
    conversation_say(&conversation, question);
    if (!conversation_next(&conversation, &reply, err))
        return false;
    *answer = reply.text;
    return true;
}
