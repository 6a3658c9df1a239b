#include "cli/output.h"
#include "cli/print_runs.h"
#include "run/review/held.h"

static int review_command(struct cli *cli)
{
    struct error err = {0};
    struct repo *repo;
    struct runs held;

    if (!repo_open(cli->arena, &cli->wiki, &repo, &err) ||
        !held_list(cli->arena, &cli->wiki, repo, &held, &err))
        return cli_fail(cli, &err);
    if (cli->json) {
        print_runs_json(&held, SIZE_MAX);
        return EXIT_FINE;
    }
    EACH (run, &held) {
        print("%s", run == held.items ? "" : "\n");
        print_run(cli->arena, run);
    }
    if (held.count == 0)
        print("Nothing is held for review.\n");
    return EXIT_FINE;
}

const struct command cmd_review = {
    .arguments = "",
    .description = "Lists the held changes, oldest first, each with its reasons: those that the\n"
                   "gate could not show to be safe, and those that could not be published yet.\n",
    .examples = "groom review\n"
                "groom review --json\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = review_command,
};
