#include "cli/print_runs.h"
#include "run/review/review.h"

static int accept_command(struct cli *cli)
{
    struct error err = {0};
    struct decision decision = decision_of(cli);
    struct run run;

    decision.force = cli_switch(cli, "force");
    if (!review_accept(cli->arena, &cli->wiki, &cli->settings, &decision, &run, &err))
        return cli_fail(cli, &err);
    return report_decision(cli, &run);
}

static const struct option_spec options[] = {
    {"force", 0, NULL, "Publish it despite new doubts, or files that rely on what it removes"},
    {0},
};

const struct command cmd_accept = {
    .arguments = "RUN [EDIT...]",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description = "Publishes a held change on the current branch. If the branch has moved, the\n"
                   "change is merged onto it and the gate checks the result. It never overwrites\n"
                   "your edits. RUN is an id from `groom review`, or its last characters.\n"
                   "With EDIT ids, only those edits are published, and RUN keeps the others.\n",
    .options = options,
    .examples = "groom accept 20260304-091500-7c1e42\n"
                "groom accept 7c1e42\n"
                "groom accept 7c1e42 a3f9c\n",
    .needs = NEEDS_WIKI | NEEDS_SETTINGS | TAKES_JSON,
    .run = accept_command,
};
