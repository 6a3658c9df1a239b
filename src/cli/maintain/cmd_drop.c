#include "cli/print_runs.h"
#include "run/review/review.h"

static int drop_command(struct cli *cli)
{
    struct error err = {0};
    struct run run;

    if (!review_drop(cli->arena, &cli->wiki, cli->arguments.items[0], &run, &err))
        return cli_fail(cli, &err);
    return report_decision(cli, &run);
}

const struct command cmd_drop = {
    .arguments = "RUN",
    .min_arguments = 1,
    .max_arguments = 1,
    .description = "Discards a held change. Its edits are not proposed again, unless you ask with\n"
                   "`groom run --again`.\n",
    .examples = "groom drop 20260304-091500-7c1e42\n"
                "groom drop 7c1e42\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = drop_command,
};
