#include "cli/print_runs.h"
#include "run/review/review.h"

static int undo_command(struct cli *cli)
{
    const char *name = cli->arguments.count > 0 ? cli->arguments.items[0] : NULL;
    struct error err = {0};
    struct run run;

    if (!review_undo(cli->arena, &cli->wiki, name, &run, &err))
        return cli_fail(cli, &err);
    return report_decision(cli, &run);
}

const struct command cmd_undo = {
    .arguments = "[RUN]",
    .max_arguments = 1,
    .description = "Reverts a committed run, by default the latest, in a new commit. Later edits\n"
                   "are kept. No clone that has this commit makes the run's edits again.\n",
    .examples = "groom undo\n"
                "groom undo 20260304-091500-7c1e42\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = undo_command,
};
