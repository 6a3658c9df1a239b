#include "cli/print_runs.h"
#include "cli/searching.h"
#include "read/consult/page_names.h"
#include "run/review/review.h"

static int confirm(struct cli *cli)
{
    struct reader reader = cli_reader(cli);
    struct error err = {0};
    struct place place;
    struct run run;

    if (!place_find(cli->arena, &reader, cli->arguments.items[0], &place, &err) ||
        !review_confirm(cli->arena, &cli->wiki, place.path, &run, &err))
        return cli_fail(cli, &err);
    return report_decision(cli, &run);
}

const struct command cmd_confirm = {
    .arguments = "PAGE",
    .min_arguments = 1,
    .max_arguments = 1,
    .description =
        "Records that you checked a page and it is right. Its stale marks and flags go,\n"
        "in every clone that gets the commit. The page itself is not changed.\n",
    .examples = "groom confirm ops/deploy.md\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = confirm,
};
