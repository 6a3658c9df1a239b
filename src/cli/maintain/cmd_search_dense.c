#include "cli/output.h"
#include "cli/searching.h"
#include "search/dense/dense.h"

static bool ask(struct cli *cli, const struct reader *reader, enum retriever retriever,
                const struct search_query *query, struct hits *out, struct error *err)
{
    struct dense_options options = {.cache_dir = cli->wiki.cache_dir, .progress = print_progress};
    struct dense_index *index;

    PUSH(cli->arena, &options.questions, query->text);
    return embedder_choose(cli->arena, &cli->settings, cli_value(cli, "base-url"),
                           cli_value(cli, "model"), &options.embedder, err) &&
           dense_open(cli->arena, reader->index, &options, &index, err) &&
           dense_run(cli->arena, index, retriever, query, out, err);
}

static int search_dense(struct cli *cli)
{
    struct reader reader = cli_reader(cli);
    enum retriever retriever;
    struct search_query query;
    struct hits hits;
    struct error trouble;
    struct error err;

    cli->name = "search";
    reader.retrieve = NULL;
    if (cli_value(cli, "also"))
        return cli_usage(cli, "--also goes with the retriever bm25");
    if (!retriever_parse(str_of(cli_value(cli, "retriever")), &retriever, &err))
        return cli_usage(cli, "%s", err.message);
    if (!cli_search_query(cli, &query))
        return EXIT_USAGE;
    if (!reader_open_index(&reader, &err))
        return cli_fail(cli, &err);
    if (ask(cli, &reader, retriever, &query, &hits, &trouble)) {
        consult_hits(cli->arena, &reader, &query, &hits);
        print_hits(cli, &hits, retriever_name(retriever));
        return EXIT_FINE;
    }
    if (!consult_search(cli->arena, &reader, &query, &hits, &err))
        return cli_fail(cli, &err);
    notice("%s; answering with BM25", trouble.message);
    if (*trouble.hint)
        notice("%s", trouble.hint);
    print_hits(cli, &hits, retriever_name(RETRIEVER_BM25));
    return EXIT_FINE;
}

const struct command cmd_search_dense = {
    .arguments = "QUERY...",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description = "The part of `groom search` that needs an embeddings endpoint.\n",
    .options = search_option_specs,
    .examples = "groom search --retriever hybrid undo a bad deploy\n",
    .needs = NEEDS_WIKI | NEEDS_SETTINGS | TAKES_JSON | TAKES_TEXT,
    .run = search_dense,
};
