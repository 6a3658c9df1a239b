#include "maintainer/api/transport.h"

#include "base/unicode.h"
#include "config/keys.h"
#include "maintainer/api/run_caps.h"
#include "maintainer/api/trace.h"
#include "web/retry.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

enum {
    MOST_RETRIES = 4,
    LONGEST_WAIT = 120, /* seconds; a longer one is left to the back-off between runs */
    REPLY_LIMIT = 32 << 20,
    MESSAGE_LIMIT = 400,
    STREAM_OVERHEAD = 4, /* bytes of events for each byte of a reply */
};

enum send_result {
    ATTEMPT_DONE,
    ATTEMPT_AGAIN,
    ATTEMPT_FAILED,
};

static const struct {
    long from;
    long to;
    const char *hint;
} status_hints[] = {
    {300, 399, "groom follows no redirect with a key: set `base_url` to the final address"},
    {401, 403, "check the API key, and that it may use this model; `groom doctor` tries it"},
    {404, 405, "check the model's name, and `base_url`, which for `openai` usually ends in /v1"},
    {429, 429, "check the account's rate and spending limits, or try again later"},
    {400, 499, "check `model`, `api` and `max_output_tokens`, and the server's context size"},
    {500, 599, "the service is in trouble; try again later"},
};

static json_t *parse_body(struct arena *arena, struct str body)
{
    struct error unread;
    json_t *value;

    if (str_starts(body, "event:") || str_starts(body, "data:"))
        return messages_from_stream(arena, body);
    return json_parse(arena, "reply", utf8_repair(arena, body), &value, &unread) ? value : NULL;
}

/* These come as a 429 too, and waiting does not help. */
static bool is_out_of_credit(const json_t *error)
{
    return text_equal(json_get_text(error, "code"), "insufficient_quota") ||
           text_equal(json_get_text(json_object_get(error, "details"), "error_code"),
                      "enforced_spend_limit_reached");
}

/* A stream or a router can fail after its 200; this is the status that the error stands for. */
static long late_status(const json_t *error)
{
    const char *type = json_get_text(error, "type");
    long code = api_count(error, "code");

    if (code >= 400 && code < 600)
        return code;
    if (text_equal(type, "overloaded_error") || text_equal(type, "api_error") ||
        text_equal(json_get_text(error, "code"), "server_error"))
        return 500;
    return strstr(str_of(type).ptr, "rate_limit") ||
                   strstr(str_of(json_get_text(error, "code")).ptr, "rate_limit")
               ? 429
               : 400;
}

static void describe_refusal(struct arena *arena, const struct exchange *exchange, struct str said,
                             struct error *err)
{
    const struct endpoint *endpoint = exchange->endpoint;

    /* Here even a placeholder is hidden, as long as that leaves the message readable. */
    if (endpoint->key && strlen(endpoint->key) > strlen("key"))
        said = key_hide(arena, endpoint->key, said);
    error_set(err, "%s answered %ld: %s", endpoint->host, exchange->status,
              said.len ? text_excerpt(arena, said, MESSAGE_LIMIT) : "no reason given");
    for (size_t i = 0; i < COUNT_OF(status_hints); i++) {
        if (exchange->status >= status_hints[i].from && exchange->status <= status_hints[i].to) {
            error_hint(err, "%s", status_hints[i].hint);
            return;
        }
    }
}

static enum send_result read_response(const struct job *job, struct exchange *exchange,
                                      struct http_response *response, struct error *err)
{
    struct str body = keys_hide(job->arena, job->settings, response->body);
    json_t *reply = parse_body(job->arena, body);
    const json_t *error = json_object_get(reply, "error");
    const char *said =
        json_is_string(error) ? json_string_value(error) : json_get_text(error, "message");

    /* An error that is all of a reply cost nothing, but a stream had begun. */
    exchange->was_taken =
        response->status == 200 && (!error || str_find(body, str_of("message_start")));
    if (response->status == 200 && (said || json_is_object(error)))
        response->status = late_status(error);
    exchange->status = response->status;
    exchange->reply = reply;
    if (response->status == 200 && reply)
        return ATTEMPT_DONE;
    if (response->status == 200) {
        error_set(err, "%s sent a reply that is incomplete or not JSON: %s",
                  exchange->endpoint->host, text_excerpt(job->arena, body, MESSAGE_LIMIT / 4));
        error_hint(err, "check that `base_url` is the address of the API");
        return str_starts(body, "event:") ? ATTEMPT_AGAIN : ATTEMPT_FAILED;
    }
    describe_refusal(job->arena, exchange, said ? str_of(said) : body, err);
    return retry_is_worthwhile(response) && !is_out_of_credit(error) ? ATTEMPT_AGAIN
                                                                     : ATTEMPT_FAILED;
}

static enum send_result attempt(const struct job *job, struct exchange *exchange,
                                struct http_response *response, struct error *err)
{
    const struct endpoint *endpoint = exchange->endpoint;
    struct http_request request = {
        .url = text_format(job->arena, "%s%s", endpoint->base_url, endpoint->api->path),
        .headers = endpoint->headers,
        .body = keys_hide(job->arena, job->settings, exchange->request),
        .seconds = exchange->deadline - time_monotonic(),
        .limit = REPLY_LIMIT,
        .trusted = true,
    };

    exchange->status = 0;
    if (request.seconds > 0 && http_send(job->arena, &request, response, err))
        return read_response(job, exchange, response, err);
    *response = (struct http_response){0};
    exchange->was_taken = request.seconds > 0 &&
                          (err->code == ECONNRESET || err->code == ETIMEDOUT || err->code == EFBIG);
    if (exchange->deadline - time_monotonic() < 0.05) {
        error_set(err, "the model timed out: it did not finish within %s",
                  duration_format(job->arena, job->settings->timeout));
        error_hint(err, "raise `timeout` in your settings");
        return ATTEMPT_FAILED;
    }
    error_hint(err, "check that the server is running, and `base_url`");
    return err->code == EFBIG || err->code == EINVAL ? ATTEMPT_FAILED : ATTEMPT_AGAIN;
}

/* The service may have worked on a request whose reply broke off or never came. */
static bool charge_lost_attempt(struct job *job, const struct exchange *exchange,
                                const struct http_response *response, struct error *err)
{
    const char *model = exchange->endpoint->model;
    struct spend spend = {.input = exchange->input_tokens,
                          .output = budget_estimate(response->body.len) / STREAM_OVERHEAD};
    const char *reported =
        response->body.len ? str_find(response->body, str_of("\"input_tokens\":")) : NULL;
    long said = reported ? strtol(reported + strlen("\"input_tokens\":"), NULL, 10) : 0;
    struct error spent;
    long allowed;

    spend.input = said > spend.input && said < INT_MAX ? said : spend.input;
    budget_charge(job, model, &spend);
    trace_note(job, "%s; charging about %ld tokens", err->message, spend.input + spend.output);
    if (budget_allow(job, model, spend.input, 1, &allowed, &spent))
        return true;
    error_hint(err, "the budget leaves no room to try again");
    return false;
}

bool transport_send(struct job *job, struct exchange *exchange, struct error *err)
{
    for (int retries = 0;; retries++) {
        struct http_response response;
        enum send_result result = attempt(job, exchange, &response, err);

        if (result != ATTEMPT_DONE && exchange->was_taken &&
            !charge_lost_attempt(job, exchange, &response, err))
            return false;
        if (result != ATTEMPT_AGAIN || retries == MOST_RETRIES)
            return result == ATTEMPT_DONE;

        double wait = retry_delay(&response, retries);

        if (wait > LONGEST_WAIT || time_monotonic() + wait >= exchange->deadline)
            return false;
        trace_note(job, "%s; trying again in %.1f s", err->message, wait);
        time_sleep(wait);
    }
}
