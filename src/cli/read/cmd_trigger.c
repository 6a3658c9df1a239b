#include "base/date.h"
#include "base/process.h"
#include "cli/command.h"
#include "cli/output.h"
#include "read/launch/launch.h"
#include "read/launch/state.h"

static int trigger(struct cli *cli)
{
    const char *op = cli->arguments.count ? cli->arguments.items[0] : NULL;
    struct error err;
    struct launch result = {false, err.message};
    bool found = wiki_find(cli->arena, cli->folder, &cli->wiki, &err);

    if (found)
        result = launch(cli->arena, &cli->wiki, op);
    while (found && cli_switch(cli, "wait") && !env_get(INSIDE_RUN_VARIABLE) &&
           state_running(&cli->wiki))
        time_sleep(0.05);
    if (cli->json)
        print_json(
            json_pack("{sb so}", "started", result.started, "reason", json_text(result.reason)));
    else
        print("%s: %s\n", result.started ? "Started" : "Not started", result.reason);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"wait", 0, NULL, "Return only when no run is under way, as schedulers need"},
    {0},
};

const struct command cmd_trigger = {
    .arguments = "[OP]",
    .max_arguments = 1,
    .description = "Starts a background run of OP, or of the wiki's configured op, if one is due,\n"
                   "and returns at once. Every search and read does the same. It says why when it\n"
                   "starts nothing, and always exits 0.\n",
    .options = options,
    .examples = "groom trigger\n"
                "groom trigger prune --wait\n"
                "groom -C docs trigger --json\n",
    .needs = TAKES_JSON | NEVER_FAILS,
    .run = trigger,
};
