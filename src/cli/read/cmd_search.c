#include "cli/searching.h"

#include <string.h>

static int by_score(const void *left, const void *right)
{
    const struct hit *a = left, *b = right;

    return a->score != b->score ? (a->score > b->score ? -1 : 1) : strcmp(a->wiki, b->wiki);
}

/* A wiki in which the query is spelt right, or answered well, counts before the others. */
static int standing_of(const struct hits *hits)
{
    return hits->count == 0 ? 0 : hits->weak ? 1 : hits->corrected ? 2 : 3;
}

static bool search_others(struct cli *cli, const struct search_query *query, struct hits *hits,
                          struct error *err)
{
    struct strings folders = cli_values(cli, "also");

    EACH (hit, hits)
        hit->wiki = folders.count ? cli->wiki.root : NULL;
    EACH (folder, &folders) {
        struct reader reader = cli_reader(cli);
        struct wiki *wiki = NEW(cli->arena, struct wiki);
        struct hits more;

        reader.wiki = wiki;
        if (!wiki_find(cli->arena, *folder, wiki, err) ||
            !consult_search(cli->arena, &reader, query, &more, err))
            return false;
        EACH (hit, &more)
            hit->wiki = wiki->root;
        if (standing_of(&more) > standing_of(hits)) {
            *hits = more;
        } else if (standing_of(&more) == standing_of(hits)) {
            EACH (hit, &more)
                PUSH(cli->arena, hits, *hit);
            SORT(hits, by_score);
            hits->count = size_min(hits->count, query->limit);
        }
    }
    return true;
}

static int search(struct cli *cli)
{
    const char *retriever = cli_value(cli, "retriever");
    struct reader reader = cli_reader(cli);
    struct search_query query;
    struct hits hits;
    struct error err;

    if (retriever && !text_equal(retriever, "bm25"))
        return cli_hand_over(cli, "search-dense");
    if (!cli_search_query(cli, &query))
        return EXIT_USAGE;
    if (!consult_search(cli->arena, &reader, &query, &hits, &err) ||
        !search_others(cli, &query, &hits, &err))
        return cli_fail(cli, &err);
    print_hits(cli, &hits, "bm25");
    return EXIT_FINE;
}

const struct command cmd_search = {
    .arguments = "QUERY...",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description =
        "Ranks the pages that answer QUERY, each with its best section. Ask a plain\n"
        "question, or give words, a name such as --no-cache or 4.2.17, or a phrase in\n"
        "double quotes. Any text is a valid query. Edits show at once, committed or not.\n",
    .options = search_option_specs,
    .examples = "groom search how do we roll back a release\n"
                "groom search '\"blue green\"' --path ops -n 3\n"
                "groom search --no-cache\n"
                "groom search --retriever hybrid --json undo a bad deploy\n",
    .needs = NEEDS_WIKI | TAKES_JSON | TAKES_TEXT,
    .run = search,
};
