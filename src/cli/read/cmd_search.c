#include "cli/searching.h"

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
    if (!consult_search(cli->arena, &reader, &query, &hits, &err))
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
