#include "cli/output.h"
#include "cli/print_runs.h"
#include "run/find_run.h"

enum {
    USUAL_COUNT = 20,
    GIST_BYTES = 60,
};

static void print_log(struct arena *arena, const struct runs *runs, size_t limit)
{
    struct table table = {.arena = arena, .columns = 6, .heading = true};
    static const char *const headings[] = {"RUN", "OP", "OUTCOME", "BY", "COST", "WHAT"};

    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_cell(&table, "%s", headings[i]);
    for (size_t i = 0; i < size_min(runs->count, limit); i++) {
        const struct run *run = &runs->items[i];

        table_cell(&table, "%s", run->id);
        table_cell(&table, "%s", run->op);
        table_cell(&table, "%s", run_word(run));
        table_cell(&table, "%s%s%s", run->maintainer, run->model ? " " : "",
                   run->model ? run->model : "");
        table_cell(&table, "%s",
                   cost_text(arena, run->cost_unknown ? run->tokens : 0, run->cost_usd,
                             run->cost_unknown));
        table_cell(&table, "%s", run_gist(arena, run, GIST_BYTES));
    }
    print_table(&table);
    if (runs->count > limit)
        print_styled(STYLE_DIM, "and %zu earlier: see them with -n %zu\n", runs->count - limit,
                     runs->count);
}

static int log_command(struct cli *cli)
{
    size_t limit = cli->json ? SIZE_MAX : USUAL_COUNT;
    struct error err = {0};
    struct runs runs;

    if (!cli_count(cli, "count", &limit))
        return EXIT_USAGE;
    if (!runs_recent(cli->arena, &cli->wiki, &runs, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_runs_json(&runs, limit);
    else if (runs.count == 0)
        print("No runs in this clone yet. A search starts one, and so does `groom run lint`.\n");
    else
        print_log(cli->arena, &runs, limit);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"count", 'n', "N", "List this many (20; all with --json)"},
    {0},
};

const struct command cmd_log = {
    .arguments = "",
    .description =
        "Lists the runs of this clone, newest first, whatever their outcome. A run's id\n"
        "starts with its date and time in UTC.\n",
    .options = options,
    .examples = "groom log\n"
                "groom log -n 100\n"
                "groom log --json\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = log_command,
};
