/* OpenAI's Responses API. Nothing is stored at the service, so reasoning travels in the history,
 * encrypted. */
#include "maintainer/api/api.h"
#include "maintainer/api/endpoint.h"

static json_t *build(const struct model_request *request)
{
    json_t *body = json_pack("{sosIsosOsbs[s]}", "model", json_text(request->endpoint->model),
                             "max_output_tokens", (json_int_t)request->max_tokens, "instructions",
                             json_text(request->system), "input", request->history, "store", false,
                             "include", "reasoning.encrypted_content");
    json_auto_t *tools = json_array();
    json_t *tool;
    size_t i;

    json_array_foreach (request->tools, i, tool) {
        /* Strict mode, the default, would make every parameter required. */
        json_t *flat = json_pack("{sssb}", "type", "function", "strict", false);

        json_object_update(flat, tool);
        json_array_append_new(tools, flat);
    }
    if (request->web_search)
        json_array_append_new(tools, json_pack("{ss}", "type", "web_search"));
    if (json_array_size(tools))
        json_object_set(body, "tools", tools);
    if (request->plain_reasoning)
        json_object_del(body, "include");
    if (request->cached)
        json_object_set_new(body, "prompt_cache_key", json_string("groom"));
    return body;
}

static void read_message(struct buf *text, const json_t *item, struct reply *out)
{
    json_t *part;
    size_t i;

    json_array_foreach (json_object_get(item, "content"), i, part) {
        const char *refusal = json_get_text(part, "refusal");

        buf_add(text, str_of(json_get_text(part, "text")));
        if (refusal)
            out->problem = text_format(text->arena, "refused: %s", refusal);
    }
}

static void read_status(const json_t *body, struct reply *out)
{
    const char *status = json_get_text(body, "status");
    const char *reason = json_get_text(json_object_get(body, "incomplete_details"), "reason");

    out->stop = reason ? reason : status;
    out->truncated = text_equal(reason, "max_output_tokens");
    if (out->truncated)
        out->problem = "was cut off at the limit on output";
    else if (text_equal(reason, "content_filter"))
        out->problem = "was stopped by a content filter";
    else if (status && !text_equal(status, "completed"))
        out->problem = "did not finish its reply";
}

static bool read_reply(struct arena *arena, json_t *body, struct reply *out)
{
    json_t *output = json_object_get(body, "output");
    struct buf text = {.arena = arena};
    json_t *item;
    size_t i;

    if (!json_is_array(output))
        return false;
    out->spend = api_read_usage(arena, body, "input_tokens", "output_tokens");
    json_array_foreach (output, i, item) {
        const char *type = json_get_text(item, "type");
        const char *id = json_get_text(item, "call_id");

        out->spend.searches += text_equal(type, "web_search_call");
        if (text_equal(type, "message"))
            read_message(&text, item, out);
        if (!text_equal(type, "function_call"))
            continue;
        if (!id)
            return false;
        PUSH(arena, &out->calls, api_read_function(arena, item, id));
    }
    out->text = buf_str(&text).ptr;
    read_status(body, out);
    json_array_extend(out->turn, output);
    return true;
}

static void add_results(json_t *history, const struct calls *calls)
{
    EACH (call, calls)
        json_array_append_new(history,
                              json_pack("{sssoso}", "type", "function_call_output", "call_id",
                                        json_text(call->id), "output", json_text(call->result)));
}

const struct api responses_api = {"/responses", build, read_reply, add_results};
