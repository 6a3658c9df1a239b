/* OpenAI's chat completions, as OpenRouter, Ollama and llama-server also speak them. */
#include "maintainer/api/api.h"
#include "maintainer/api/endpoint.h"

#include <ctype.h>

/* OpenAI's own models refuse `max_tokens`, and it is the only one that Ollama reads. */
static const char *limit_key(const struct endpoint *endpoint)
{
    const char *model = endpoint->model;
    bool openai_model = (text_starts(model, "gpt-") && isdigit((unsigned char)model[4])) ||
                        (model[0] == 'o' && isdigit((unsigned char)model[1]));

    return endpoint->official || openai_model ? "max_completion_tokens" : "max_tokens";
}

static bool is_ollama(const struct endpoint *endpoint)
{
    return strstr(endpoint->base_url, ":11434") || strstr(endpoint->base_url, "ollama") ||
           text_equal(endpoint->key, "ollama");
}

/* When its context is full, Ollama drops the oldest message but the system's. That is the task. */
static void move_task_to_system(json_t *messages)
{
    json_t *system = json_array_get(messages, 0);

    json_object_set_new(system, "content",
                        json_sprintf("%s\n\n%s", json_get_text(system, "content"),
                                     json_get_text(json_array_get(messages, 1), "content")));
    json_array_set_new(messages, 1,
                       json_pack("{ssss}", "role", "user", "content", "Do the task above."));
}

static json_t *build(const struct model_request *request)
{
    json_t *messages =
        json_pack("[{ssso}]", "role", "system", "content", json_text(request->system));
    json_t *body = json_pack("{sosIso}", "model", json_text(request->endpoint->model),
                             limit_key(request->endpoint), (json_int_t)request->max_tokens,
                             "messages", messages);
    json_auto_t *tools = json_array();
    json_t *tool;
    size_t i;

    json_array_extend(messages, request->history);
    if (request->tools && is_ollama(request->endpoint))
        move_task_to_system(messages);
    json_array_foreach (request->tools, i, tool)
        json_array_append_new(tools, json_pack("{sssO}", "type", "function", "function", tool));
    if (json_array_size(tools))
        json_object_set(body, "tools", tools);
    /* Other makers' models are cached without being asked. */
    if (request->cached && text_starts(request->endpoint->model, "anthropic/"))
        json_object_set_new(body, "cache_control", json_pack("{ss}", "type", "ephemeral"));
    return body;
}

static void read_calls(struct arena *arena, const json_t *message, struct reply *out)
{
    json_t *entry;
    size_t i;

    json_array_foreach (json_object_get(message, "tool_calls"), i, entry) {
        const char *id = json_get_text(entry, "id");

        if (!id || !*id) {
            id = text_format(arena, "call_%zu", i);
            json_object_set_new(entry, "id", json_text(id));
        }
        PUSH(arena, &out->calls, api_read_function(arena, json_object_get(entry, "function"), id));
    }
}

/* Content is a string, or on some servers a list of parts. */
static const char *read_text(struct arena *arena, const json_t *message)
{
    struct buf text = {.arena = arena};
    json_t *part;
    size_t i;

    buf_add(&text, str_of(json_get_text(message, "content")));
    json_array_foreach (json_object_get(message, "content"), i, part)
        buf_add(&text, str_of(json_get_text(part, "text")));
    return buf_str(&text).ptr;
}

static bool read_reply(struct arena *arena, json_t *body, struct reply *out)
{
    const json_t *choice = json_array_get(json_object_get(body, "choices"), 0);
    json_t *message = json_object_get(choice, "message");

    if (!json_is_object(message))
        return false;
    read_calls(arena, message, out);
    out->text = read_text(arena, message);
    out->spend = api_read_usage(arena, body, "prompt_tokens", "completion_tokens");
    out->stop = json_get_text(choice, "finish_reason");
    out->truncated = text_equal(out->stop, "length");

    struct str refusal = str_of(json_get_text(message, "refusal"));

    if (out->truncated)
        out->problem = "was cut off at the limit on output, or at the end of its context window";
    else if (refusal.len)
        out->problem = text_format(arena, "refused: %s", refusal.ptr);
    else if (text_equal(out->stop, "content_filter"))
        out->problem = "was stopped by a content filter";
    else if (text_equal(out->stop, "error"))
        out->problem = "broke off with an error";
    else if (!out->calls.count &&
             (text_equal(out->stop, "tool_calls") || text_equal(out->stop, "function_call")))
        out->problem = "announced a tool call and made none";
    if (!out->calls.count && !*out->text)
        json_object_set_new(message, "content", json_string(""));
    json_array_append(out->turn, message);
    return true;
}

static void add_results(json_t *history, const struct calls *calls)
{
    EACH (call, calls)
        json_array_append_new(history,
                              json_pack("{sssoso}", "role", "tool", "tool_call_id",
                                        json_text(call->id), "content", json_text(call->result)));
}

const struct api chat_api = {"/chat/completions", build, read_reply, add_results};
