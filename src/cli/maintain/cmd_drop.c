#include "cli/print_runs.h"
#include "run/review/review.h"

static int drop_command(struct cli *cli)
{
    struct error err = {0};
    struct decision decision = decision_of(cli);
    struct run run;

    decision.reason = cli_value(cli, "reason");
    if (str_of(decision.reason).len > MAX_DROP_REASON_BYTES)
        return cli_usage(cli, "the reason is longer than %d bytes", MAX_DROP_REASON_BYTES);
    if (!review_drop(cli->arena, &cli->wiki, &decision, &run, &err))
        return cli_fail(cli, &err);
    return report_decision(cli, &run);
}

static const struct option_spec options[] = {
    {"reason", 'm', "TEXT", "Say why; the maintainers of later runs are told"},
    {0},
};

const struct command cmd_drop = {
    .arguments = "RUN [EDIT...]",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description = "Discards a held change, or with EDIT ids only those edits of it. They are not\n"
                   "proposed again, unless you ask with `groom run --again`.\n",
    .options = options,
    .examples = "groom drop 20260304-091500-7c1e42\n"
                "groom drop 7c1e42 a3f9c --reason 'The old port is still in use'\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = drop_command,
};
