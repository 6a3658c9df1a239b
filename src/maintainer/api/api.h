/* The wire formats of model services. Each turns a request into JSON, and JSON into a reply.
 *
 * A history is the API's own array of messages. It is only ever added to, and the model's turns
 * go back as they came, because services check their thinking blocks against it. */
#pragma once

#include "base/json.h"

struct endpoint;

struct call {
    const char *id;
    const char *name;
    const char *arguments; /* as the model wrote them, so perhaps not JSON */
    const char *result;    /* these two are filled by whoever runs the call */
    bool failed;
};

struct calls {
    VEC(struct call);
};

/* What one reply used. */
struct spend {
    long input; /* the cached ones included */
    long cache_read;
    long cache_written;
    long output;
    long searches;
    double billed_usd; /* when the service says so itself; else 0 */
};

struct reply {
    const char *text;
    struct calls calls;
    struct spend spend;
    const char *stop;    /* the reason, in the service's words */
    const char *problem; /* why the reply must not be used; NULL when it is whole */
    bool truncated;      /* that problem is the limit on output */
    bool paused;         /* the service wants the same history again, to go on */
    json_t *turn;        /* the items to add to the history */
};

struct model_request {
    const struct endpoint *endpoint;
    const char *system;
    json_t *history;
    json_t *tools; /* of {name, description, parameters} */
    bool web_search;
    bool cached;          /* ask for prompt caching, where that takes asking */
    bool plain_reasoning; /* the model refuses to send its reasoning encrypted */
    long max_tokens;
};

struct api {
    const char *path; /* after the base URL */
    json_t *(*build)(const struct model_request *request);
    /* False when `body` is not a reply of this API. */
    bool (*read)(struct arena *arena, json_t *body, struct reply *out);
    void (*add_results)(json_t *history, const struct calls *calls);
};

extern const struct api messages_api, chat_api, responses_api;

/* Reads a usage object of the Messages API, which Claude Code prints too. */
struct spend messages_usage(const json_t *usage);

/* The message that a stream of Messages events adds up to, or the error that ended it; NULL when
 * the stream broke off. */
json_t *messages_from_stream(struct arena *arena, struct str stream);

/* A count from a usage object: 0 when it is absent or absurd. */
long api_count(const json_t *usage, const char *key);

/* Reads the usage in a reply of either OpenAI API; they differ in these two keys. */
struct spend api_read_usage(struct arena *arena, const json_t *body, const char *input_key,
                            const char *output_key);

/* Reads OpenAI's {name, arguments}. Servers refuse a history with arguments that are not a JSON
 * object in a string, so `function` is mended; the call keeps what the model wrote. */
struct call api_read_function(struct arena *arena, json_t *function, const char *id);
