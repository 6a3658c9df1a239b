#include "search/dense/embed.h"

#include "base/date.h"
#include "base/json.h"
#include "base/process.h"
#include "base/unicode.h"
#include "web/http.h"

#include <math.h>

#define CHECK_ENDPOINT                                                                             \
    "check embeddings_url, embeddings_model and embeddings_key_env in your settings"

enum {
    TRIES = 3,
    SHORTEST_HALVED = 64,
    LANES = 8,
};

bool embedder_choose(struct arena *arena, const struct settings *settings, const char *base_url,
                     const char *model, struct embedder *out, struct error *err)
{
    struct str base = str_of(base_url ? base_url : settings->embeddings_url);

    if (base.len == 0) {
        error_set(err, "no embeddings endpoint is set");
        error_hint(err, "give --base-url, or set embeddings_url in %s", settings_path(arena));
        return false;
    }
    while (str_ends(base, "/"))
        base.len--;
    *out = (struct embedder){
        .url = text_format(arena, "%.*s%s", STR_ARG(base),
                           str_ends(base, "/embeddings") ? "" : "/embeddings"),
        .model = model ? model : settings->embeddings_model,
    };

    const char *host = url_host(arena, out->url);
    const char *own_host =
        settings->embeddings_url ? url_host(arena, settings->embeddings_url) : host;

    if (settings->embeddings_key_env && text_equal(host, own_host))
        out->key = env_get(settings->embeddings_key_env);
    else if (text_starts(out->url, "https://api.openai.com/"))
        out->key = env_get("OPENAI_API_KEY");
    return true;
}

/* Separate sums let the compiler use vector instructions. */
float vector_dot(const float *a, const float *b, size_t dimensions)
{
    float sums[LANES] = {0};
    float total = 0;
    size_t at = 0;

    for (; at + LANES <= dimensions; at += LANES) {
        for (size_t lane = 0; lane < LANES; lane++)
            sums[lane] += a[at + lane] * b[at + lane];
    }
    for (; at < dimensions; at++)
        total += a[at] * b[at];
    for (size_t lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

static void normalise(float *vector, size_t dimensions)
{
    float length = sqrtf(vector_dot(vector, vector, dimensions));

    for (size_t i = 0; i < dimensions; i++)
        vector[i] = length > 0 && isfinite(length) ? vector[i] / length : 0;
}

static bool post(struct arena *arena, const struct embedder *embedder, const char *const *texts,
                 size_t count, double seconds, struct http_response *out, struct error *err)
{
    json_t *inputs = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(inputs, json_text(texts[i]));

    json_auto_t *body = json_pack(
        "{so* so}", "model", embedder->model ? json_text(embedder->model) : NULL, "input", inputs);
    struct http_request request = {
        .url = embedder->url, .body = json_line(arena, body), .seconds = seconds, .trusted = true};

    PUSH(arena, &request.headers, "Content-Type: application/json");
    if (embedder->key)
        PUSH(arena, &request.headers,
             text_format(arena, "Authorization: Bearer %s", embedder->key));
    for (int tried = 1; http_send(arena, &request, out, err); tried++) {
        if ((out->status != 429 && out->status != 503) || tried == TRIES)
            return true;
        time_sleep(0.25 * tried * tried);
    }
    error_prefix(err, "the embeddings endpoint did not answer");
    error_hint(err, "start it, or " CHECK_ENDPOINT);
    return false;
}

static bool is_too_long(const struct http_response *reply)
{
    static const char *const SIGNS[] = {"too large", "too long", "context length", "context size",
                                        "larger than the max"};

    for (size_t i = 0; i < COUNT_OF(SIGNS) && reply->status >= 400 && reply->status != 429; i++) {
        if (str_find(reply->body, str_of(SIGNS[i])))
            return true;
    }
    return reply->status == 413;
}

/* Services quote a key that they refuse, so what they say then is not repeated. */
static bool fail_with_status(struct arena *arena, const struct embedder *embedder,
                             const struct http_response *reply, struct error *err)
{
    bool secret =
        reply->status == 401 || (embedder->key && str_find(reply->body, str_of(embedder->key)));

    return FAIL_HINT(err, CHECK_ENDPOINT, "the embeddings endpoint answered %ld: %s", reply->status,
                     secret ? "the key is missing or was refused"
                            : text_excerpt(arena, reply->body, 200));
}

static float *read_vector(struct arena *arena, struct embedder *embedder, const json_t *numbers)
{
    size_t size = json_array_size(numbers);
    float *vector = NEW_ARRAY(arena, float, size);

    if (size == 0 || (embedder->dimensions && size != embedder->dimensions))
        return NULL;
    for (size_t i = 0; i < size; i++) {
        const json_t *number = json_array_get(numbers, i);

        if (!json_is_number(number))
            return NULL;
        vector[i] = (float)json_number_value(number);
    }
    embedder->dimensions = size;
    normalise(vector, size);
    return vector;
}

static bool read_vectors(struct arena *arena, struct embedder *embedder, struct str body,
                         size_t count, float **vectors, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    json_t *reply;
    json_t *item;
    size_t place;

    if (!json_parse(scratch, "the reply of the embeddings endpoint", body, &reply, err))
        return false;
    memset((void *)vectors, 0, count * sizeof *vectors);
    json_array_foreach (json_object_get(reply, "data"), place, item) {
        const json_t *given = json_object_get(item, "index");
        size_t index = json_is_integer(given) ? (size_t)json_integer_value(given) : place;

        if (index < count)
            vectors[index] = read_vector(arena, embedder, json_object_get(item, "embedding"));
    }
    for (size_t i = 0; i < count; i++) {
        if (!vectors[i])
            return FAIL_HINT(
                err, CHECK_ENDPOINT,
                "the embeddings endpoint did not give one vector of the same size for each text");
    }
    return true;
}

static bool embed_in_halves(struct arena *arena, struct embedder *embedder, const char *text,
                            double seconds, float **out, struct error *err)
{
    struct str first = utf8_prefix(str_of(text), strlen(text) / 2);
    const char *halves[] = {str_copy(arena, first), text + first.len};
    float *vectors[2] = {0};

    if (!embed(arena, embedder, halves, 2, seconds, vectors, err) || !vectors[0] || !vectors[1])
        return false;
    for (size_t i = 0; i < embedder->dimensions; i++)
        vectors[0][i] += vectors[1][i];
    normalise(vectors[0], embedder->dimensions);
    *out = vectors[0];
    return true;
}

bool embed(struct arena *arena, struct embedder *embedder, const char *const *texts, size_t count,
           double seconds, float **vectors, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct http_response reply;
    size_t half = count / 2;

    if (!post(scratch, embedder, texts, count, seconds, &reply, err))
        return false;
    if (reply.status == 200)
        return read_vectors(arena, embedder, reply.body, count, vectors, err);
    if (!is_too_long(&reply) || (count == 1 && strlen(texts[0]) < SHORTEST_HALVED))
        return fail_with_status(scratch, embedder, &reply, err);
    if (count == 1)
        return embed_in_halves(arena, embedder, texts[0], seconds, vectors, err);
    return embed(arena, embedder, texts, half, seconds, vectors, err) &&
           embed(arena, embedder, texts + half, count - half, seconds, vectors + half, err);
}
