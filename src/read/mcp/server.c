#include "read/mcp/server.h"

#include "read/mcp/mcp_tools.h"

#define META "io.modelcontextprotocol/"
#define BATCH_VERSION "2025-03-26"
#define INSTRUCTIONS                                                                               \
    "This project's wiki. Search it before you grep or guess; use brief for an answer in one "     \
    "call. Do not rely on a page that is marked stale, and flag one that you find wrong. "         \
    "Leave a note of what you learn and the wiki lacks."

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    UNKNOWN_METHOD = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_VERSION = -32022,
    CACHE_MILLISECONDS = 3600 * 1000,
};

/* Newest first. The first is stateless, and the others have a handshake. */
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", BATCH_VERSION,
                                       "2024-11-05"};

struct request {
    struct arena *arena;
    struct mcp_server *server;
    const json_t *params;
    bool stateless;
    json_t *error; /* set by a method that returns NULL */
};

static json_t *rpc_error(int code, const char *message)
{
    return json_pack("{si so}", "code", code, "message", json_text(message));
}

static json_t *refuse(struct request *request, int code, const char *message)
{
    request->error = rpc_error(code, message);
    return NULL;
}

/* Takes `body`. */
static json_t *reply(json_t *id, const char *kind, json_t *body)
{
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", id, kind, body);
}

static json_t *supported_versions(void)
{
    json_t *list = json_array();

    for (size_t i = 0; i < COUNT_OF(versions); i++)
        json_array_append_new(list, json_string(versions[i]));
    return list;
}

/* The table's own copy of a version at or after `first`, or NULL. */
static const char *known_version(const char *version, size_t first)
{
    for (size_t i = first; i < COUNT_OF(versions); i++) {
        if (text_equal(versions[i], version))
            return versions[i];
    }
    return NULL;
}

static json_t *server_info(void)
{
    return json_pack("{ss ss}", "name", "groom", "version", GROOM_VERSION);
}

static json_t *cacheable(const struct request *request, json_t *result)
{
    if (request->stateless)
        json_object_update_new(
            result, json_pack("{si ss}", "ttlMs", CACHE_MILLISECONDS, "cacheScope", "public"));
    return result;
}

static json_t *initialize(struct request *request)
{
    const char *wanted = known_version(json_get_text(request->params, "protocolVersion"), 1);

    request->stateless = false;
    request->server->negotiated = wanted ? wanted : versions[1];
    return json_pack("{ss s{s{}} so ss}", "protocolVersion", request->server->negotiated,
                     "capabilities", "tools", "serverInfo", server_info(), "instructions",
                     INSTRUCTIONS);
}

static json_t *ping(struct request *request)
{
    return request->stateless ? refuse(request, UNKNOWN_METHOD, "this version has no ping")
                              : json_object();
}

static json_t *discover(struct request *request)
{
    if (!request->stateless)
        return refuse(request, INVALID_PARAMS, "params._meta needs " META "protocolVersion");
    return cacheable(request, json_pack("{so s{s{}} ss}", "supportedVersions", supported_versions(),
                                        "capabilities", "tools", "instructions", INSTRUCTIONS));
}

static json_t *list_tools(struct request *request)
{
    return cacheable(request, json_pack("{so}", "tools", mcp_tools_list()));
}

static json_t *call_tool(struct request *request)
{
    const char *name = json_get_text(request->params, "name");
    const json_t *arguments = json_object_get(request->params, "arguments");

    if (!name || (arguments && !json_is_object(arguments) && !json_is_null(arguments)))
        return refuse(request, INVALID_PARAMS,
                      "params needs a `name`, and `arguments` as an object");

    json_t *result = mcp_tools_call(request->arena, &request->server->reader, name, arguments);

    return result ? result
                  : refuse(request, INVALID_PARAMS,
                           text_format(request->arena, "unknown tool '%.100s'", name));
}

static const struct {
    const char *name;
    json_t *(*run)(struct request *request);
} methods[] = {
    {"initialize", initialize},    {"ping", ping},
    {"server/discover", discover}, {"tools/list", list_tools},
    {"tools/call", call_tool},
};

/* A stateless request says so in its _meta. False has set the request's error. */
static bool read_meta(struct request *request)
{
    const json_t *meta = json_object_get(request->params, "_meta");
    const char *version = json_get_text(meta, META "protocolVersion");
    const json_t *capabilities = json_object_get(meta, META "clientCapabilities");

    request->stateless = version || capabilities;
    if (version && !known_version(version, 0)) {
        refuse(request, UNSUPPORTED_VERSION, "unsupported protocol version");
        json_object_set_new(
            request->error, "data",
            json_pack("{so ss}", "supported", supported_versions(), "requested", version));
    } else if (request->stateless && !(version && json_is_object(capabilities))) {
        refuse(request, INVALID_PARAMS,
               "params._meta needs " META "protocolVersion and " META "clientCapabilities");
    }
    return !request->error;
}

static json_t *run_method(struct request *request, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (text_equal(methods[i].name, name))
            return read_meta(request) ? methods[i].run(request) : NULL;
    }
    return refuse(request, UNKNOWN_METHOD,
                  text_format(request->arena, "unknown method '%.100s'", name));
}

static json_t *answer_message(struct arena *arena, struct mcp_server *server, const json_t *message)
{
    const char *method = json_get_text(message, "method");
    json_t *id = json_object_get(message, "id");
    bool has_id = json_is_string(id) || json_is_number(id);
    struct request request = {arena, server, json_object_get(message, "params")};

    if (method ? !id : json_object_get(message, "result") || json_object_get(message, "error"))
        return NULL; /* a notification, or a reply */
    if (!method || !has_id || !text_equal(json_get_text(message, "jsonrpc"), "2.0"))
        return reply(has_id ? id : NULL, "error",
                     rpc_error(INVALID_REQUEST, "not a JSON-RPC 2.0 request"));

    json_t *result = run_method(&request, method);

    if (!result)
        return reply(id, "error", request.error);
    if (request.stateless)
        json_object_update_new(result, json_pack("{ss s{so}}", "resultType", "complete", "_meta",
                                                 META "serverInfo", server_info()));
    return reply(id, "result", result);
}

static json_t *answer_batch(struct mcp_server *server, const json_t *batch)
{
    json_auto_t *replies = json_array();

    for (size_t i = 0; i < json_array_size(batch); i++) {
        AUTO_ARENA struct arena *scratch = arena_new();
        json_t *answer = answer_message(scratch, server, json_array_get(batch, i));

        if (answer)
            json_array_append_new(replies, answer);
    }
    return json_array_size(replies) ? json_incref(replies) : NULL;
}

json_t *mcp_answer(struct arena *arena, struct mcp_server *server, struct str line)
{
    struct error err;
    json_t *message;

    if (line.len > MCP_LINE_LIMIT)
        return reply(
            NULL, "error",
            rpc_error(INVALID_REQUEST,
                      text_format(arena, "a message may have at most %d bytes", MCP_LINE_LIMIT)));
    if (!str_trim(line).len)
        return NULL;
    if (!json_parse(arena, "request", line, &message, &err))
        return reply(NULL, "error", rpc_error(PARSE_ERROR, err.message));
    if (json_array_size(message) && text_equal(server->negotiated, BATCH_VERSION))
        return answer_batch(server, message);
    return answer_message(arena, server, message);
}
