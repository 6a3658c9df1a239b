#include "web/evidence/papers.h"

#include "base/json.h"
#include "config/keys.h"

static const struct service scholar = {.name = "Semantic Scholar",
                                       .state_file = "semantic-scholar-turn",
                                       .spacing = 1,
                                       .limit_retries = 2,
                                       .rest = 300};

static struct http_request build_request(const struct service_client *lookup,
                                         const struct papers *papers)
{
    struct arena *arena = lookup->arena;
    const char *url =
        lookup_url(arena, lookup->settings->semantic_scholar_url, "/graph/v1/paper/batch");
    const char *key = key_get(arena, lookup->settings->semantic_scholar_key_env);
    json_auto_t *body = json_pack("{s[]}", "ids");
    struct http_request request = {
        .url = text_format(arena, "%s?fields=title,citationCount,externalIds", url),
        .trusted = true,
    };

    EACH (paper, papers)
        json_array_append_new(json_object_get(body, "ids"),
                              json_text(text_format(arena, "ARXIV:%s", paper->id)));
    request.body = json_line(arena, body);
    PUSH(arena, &request.headers, "Content-Type: application/json");
    if (key)
        PUSH(arena, &request.headers, text_format(arena, "x-api-key: %s", key));
    return request;
}

/* The answers follow the order of the ids. `*out` stays NULL when it knows none of them. */
static bool ask(const struct service_client *lookup, const struct papers *papers, json_t **out,
                struct error *err)
{
    struct http_request request = build_request(lookup, papers);
    struct http_response response;

    if (!lookup_send(lookup, &scholar, &request, &response, err))
        return false;
    if (response.status == 400 && str_find(response.body, str_of("No valid paper ids")))
        return true;
    if (response.status != 200)
        return FAIL(err, "%s answered %ld", scholar.name, response.status);
    if (!json_parse(lookup->arena, scholar.name, response.body, out, err) ||
        json_array_size(*out) != papers->count)
        return FAIL(err, "%s did not send one answer for each paper", scholar.name);
    return true;
}

void scholar_count_citations(const struct service_client *lookup, struct papers *papers)
{
    json_t *answers = NULL;
    struct error err;

    if (papers->count == 0)
        return;

    bool asked = ask(lookup, papers, &answers, &err);

    for (size_t i = 0; i < papers->count; i++) {
        const json_t *count = json_object_get(json_array_get(answers, i), "citationCount");

        if (asked && json_is_integer(count) && json_integer_value(count) >= 0)
            papers->items[i].citations = (long)json_integer_value(count);
        else
            papers->items[i].problem = asked ? "Semantic Scholar has no count for it yet"
                                             : text_copy(lookup->arena, err.message);
    }
}
