#include "web/evidence/papers.h"

#include "facts/citations.h"
#include "web/feed.h"

#include <errno.h>

enum {
    SEARCH_RESULTS = 6,
    RECENT_DAYS = 2 * 365,
    MOST_AUTHORS = 6,
};

/* Its 429s last for hours, and retrying prolongs them. */
static const struct service arxiv = {.name = "arXiv",
                                     .state_file = "arxiv-turn",
                                     .spacing = 3,
                                     .limit_retries = 0,
                                     .also_throttles = 406,
                                     .rest = 3600};

static struct paper paper_of(struct arena *arena, const struct feed_entry *entry)
{
    struct strings authors = entry->authors;

    authors.count = size_min(authors.count, MOST_AUTHORS);
    return (struct paper){
        .id = arxiv_id_of(arena, entry->id),
        .title = entry->title,
        .text = text_format(arena, "Title: %s\nAuthors: %s%s\nPublished: %.10s\nAbstract: %s",
                            entry->title, strings_join(arena, &authors, ", "),
                            authors.count < entry->authors.count ? " and others" : "",
                            entry->published, entry->summary),
        .citations = -1,
    };
}

/* A query that arXiv finds malformed fails with the code EBADMSG. */
static bool ask(const struct service_client *lookup, const char *parameters, struct papers *out,
                struct error *err)
{
    struct arena *arena = lookup->arena;
    const char *url = lookup_url(arena, lookup->settings->arxiv_url, "/api/query");
    struct http_request request = {
        .url = text_format(arena, "%s?%s", url, parameters), .seconds = 60, .trusted = true};
    struct http_response response;
    struct feed feed = {0};

    if (!lookup_send(lookup, &arxiv, &request, &response, err))
        return false;

    bool is_feed = feed_parse(arena, response.body, &feed, err);

    if (is_feed && feed.count == 1 && strstr(feed.items[0].id, "/api/errors")) {
        error_set(err, "arXiv refused the query: %s", feed.items[0].summary);
        err->code = EBADMSG;
        return false;
    }
    if (!is_feed || response.status != 200)
        return FAIL_HINT(err, "check `arxiv_url` in your settings",
                         "arXiv answered %ld, with no list of papers", response.status);
    EACH (entry, &feed) {
        struct paper paper = paper_of(arena, entry);

        if (paper.id && *paper.title)
            PUSH(arena, out, paper);
    }
    return true;
}

static bool has_field_prefix(const char *query)
{
    static const char *const prefixes[] = {"ti:", "au:", "abs:", "cat:", "co:", "jr:", "all:"};

    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strstr(query, prefixes[i]))
            return true;
    }
    return false;
}

/* arXiv joins bare words with OR, which buries the papers that have them all. */
static const char *all_words(struct arena *arena, const char *query)
{
    static const char separators[] = " \t\r\n\"():,;?";
    struct strings terms = {0};

    while (*(query += strspn(query, separators))) {
        struct str word = {query, strcspn(query, separators)};

        if (!str_is(word, "AND") && !str_is(word, "OR"))
            PUSH(arena, &terms, text_format(arena, "all:%.*s", STR_ARG(word)));
        query += word.len;
    }
    return strings_join(arena, &terms, " AND ");
}

static const char *compact_date(struct arena *arena, day_t day)
{
    const char *date = date_format(arena, day);

    return text_format(arena, "%.4s%.2s%.2s0000", date, date + 5, date + 8);
}

bool arxiv_search(const struct service_client *lookup, const char *query, day_t today,
                  struct papers *out, struct error *err)
{
    struct arena *arena = lookup->arena;
    const char *terms = has_field_prefix(query) ? query : all_words(arena, query);

    if (!*terms)
        return FAIL(err, "the query has no words");

    const char *recent =
        text_format(arena, "(%s) AND submittedDate:[%s TO %s]", terms,
                    compact_date(arena, today - RECENT_DAYS), compact_date(arena, today + 2));

    return ask(lookup,
               text_format(arena, "search_query=%s&sortBy=relevance&start=0&max_results=%d",
                           url_escape(arena, recent), SEARCH_RESULTS),
               out, err);
}

bool arxiv_find(const struct service_client *lookup, const struct strings *ids, struct papers *out,
                struct error *err)
{
    struct arena *arena = lookup->arena;
    const char *list = url_escape(arena, strings_join(arena, ids, ","));

    if (ask(lookup, text_format(arena, "id_list=%s&max_results=%zu", list, ids->count), out, err))
        return true;
    if (err->code != EBADMSG)
        return false;
    if (ids->count == 1)
        return true;

    /* One malformed id spoils its whole batch. */
    size_t half = ids->count / 2;
    struct strings first = {.items = ids->items, .count = half};
    struct strings second = {.items = ids->items + half, .count = ids->count - half};

    return arxiv_find(lookup, &first, out, err) && arxiv_find(lookup, &second, out, err);
}
