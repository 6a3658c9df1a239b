/* Anthropic's Messages API. No sampling value, thinking mode or tool choice is sent, as each is
 * an error for some model. */
#include "maintainer/api/api.h"
#include "maintainer/api/endpoint.h"

enum {
    MOST_TOKENS_UNSTREAMED = 21333,
    MOST_WEB_SEARCHES = 5,
};

static json_t *build_tools(const struct model_request *request)
{
    json_t *tools = json_array();
    json_t *tool;
    size_t i;

    json_array_foreach (request->tools, i, tool)
        json_array_append_new(tools,
                              json_pack("{sOsOsO}", "name", json_object_get(tool, "name"),
                                        "description", json_object_get(tool, "description"),
                                        "input_schema", json_object_get(tool, "parameters")));
    if (request->web_search)
        json_array_append_new(tools, json_pack("{sssssi}", "type", "web_search_20250305", "name",
                                               "web_search", "max_uses", MOST_WEB_SEARCHES));
    return tools;
}

static json_t *build(const struct model_request *request)
{
    json_t *body = json_pack("{sosIsosO}", "model", json_text(request->endpoint->model),
                             "max_tokens", (json_int_t)request->max_tokens, "system",
                             json_text(request->system), "messages", request->history);
    json_auto_t *tools = build_tools(request);

    if (json_array_size(tools))
        json_object_set(body, "tools", tools);
    if (request->cached)
        json_object_set_new(body, "cache_control", json_pack("{ss}", "type", "ephemeral"));
    if (request->max_tokens > MOST_TOKENS_UNSTREAMED)
        json_object_set_new(body, "stream", json_true());
    return body;
}

struct spend messages_usage(const json_t *usage)
{
    struct spend spend = {
        .cache_read = api_count(usage, "cache_read_input_tokens"),
        .cache_written = api_count(usage, "cache_creation_input_tokens"),
        .output = api_count(usage, "output_tokens"),
        .searches = api_count(json_object_get(usage, "server_tool_use"), "web_search_requests"),
    };

    spend.input = api_count(usage, "input_tokens") + spend.cache_read + spend.cache_written;
    return spend;
}

static void read_stop(struct arena *arena, const json_t *body, struct reply *out)
{
    const char *stop = out->stop = json_get_text(body, "stop_reason");
    const char *category = json_get_text(json_object_get(body, "stop_details"), "category");

    out->paused = text_equal(stop, "pause_turn");
    out->truncated = text_equal(stop, "max_tokens");
    if (out->paused || text_equal(stop, "end_turn") || text_equal(stop, "stop_sequence"))
        return;
    if (text_equal(stop, "tool_use"))
        out->problem = out->calls.count ? NULL : "announced a tool call and made none";
    else if (out->truncated)
        out->problem = "was cut off at the limit on output";
    else if (text_equal(stop, "model_context_window_exceeded"))
        out->problem = "was cut off at the end of its context window";
    else if (text_equal(stop, "refusal"))
        out->problem =
            text_format(arena, "refused, in the category %s", category ? category : "none");
    else
        out->problem = "did not finish its reply";
}

static bool read_reply(struct arena *arena, json_t *body, struct reply *out)
{
    json_t *content = json_object_get(body, "content");
    struct buf text = {.arena = arena};
    json_t *block;
    size_t i;

    if (!json_is_array(content))
        return false;
    json_array_foreach (content, i, block) {
        const char *type = json_get_text(block, "type");
        const json_t *input = json_object_get(block, "input");
        struct call call = {.id = json_get_text(block, "id"), .name = json_get_text(block, "name")};

        if (text_equal(type, "text"))
            buf_add(&text, str_of(json_get_text(block, "text")));
        if (!text_equal(type, "tool_use"))
            continue;
        if (!call.id || !call.name)
            return false;
        call.arguments = input ? json_line(arena, input).ptr : "{}";
        PUSH(arena, &out->calls, call);
    }
    out->text = buf_str(&text).ptr;
    out->spend = messages_usage(json_object_get(body, "usage"));
    read_stop(arena, body, out);
    /* The service sends empty turns, and does not take them back. */
    if (json_array_size(content))
        json_array_append_new(out->turn,
                              json_pack("{sssO}", "role", "assistant", "content", content));
    return true;
}

static void add_results(json_t *history, const struct calls *calls)
{
    json_t *results = json_array();

    EACH (call, calls)
        json_array_append_new(results,
                              json_pack("{sssososb}", "type", "tool_result", "tool_use_id",
                                        json_text(call->id), "content", json_text(call->result),
                                        "is_error", call->failed));
    json_array_append_new(history, json_pack("{ssso}", "role", "user", "content", results));
}

const struct api messages_api = {"/messages", build, read_reply, add_results};
