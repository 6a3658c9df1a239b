/* What the launcher starts. Nobody reads its output, so its trouble goes to the run log. */
#include "agenda/overview.h"
#include "cli/command.h"
#include "read/launch/launch.h"
#include "run/run.h"

static int run_background(struct cli *cli)
{
    const char *reason = cli_value(cli, "reason");
    bool waiting = text_equal(reason, "waiting");
    bool due = !waiting && !text_equal(reason, "recover");
    struct error err = {0};
    struct run_request request = {
        .wiki = &cli->wiki,
        .settings = &cli->settings,
        .op = cli->arguments.count > 0 ? cli->arguments.items[0] : NULL,
        .background = true,
    };

    if (text_equal(reason, "marks"))
        return overview_update_marks(cli->arena, &cli->wiki, &err) ? EXIT_FINE
                                                                   : cli_fail(cli, &err);
    launch_adopt_claim(cli->arena, &cli->wiki);
    if (!settings_load(cli->arena, &cli->settings, &err)) {
        cli->settings = settings_defaults();
        if (due) {
            run_refused(cli->arena, &cli->wiki, request.op ? request.op : "", true, &err);
            due = false;
        }
    }
    if (due)
        run_op(cli->arena, &request);
    else if (!run_catch_up(cli->arena, &cli->wiki, &cli->settings, waiting, &err))
        return cli_fail(cli, &err);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"reason", 0, "WHY", "due, waiting, recover or marks"},
    {0},
};

const struct command cmd_background = {
    .arguments = "[OP]",
    .max_arguments = 1,
    .description = "Does the work that a read or `groom trigger` started.\n",
    .options = options,
    .examples = "groom background --reason due\n",
    .needs = NEEDS_WIKI | NEVER_FAILS,
    .run = run_background,
};
