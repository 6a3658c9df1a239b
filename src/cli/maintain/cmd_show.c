#include "base/date.h"
#include "cli/output.h"
#include "cli/print_diff.h"
#include "cli/print_runs.h"
#include "maintainer/api/trace.h"
#include "run/find_run.h"

static bool find_trace(struct cli *cli, const struct run *run, struct str *out, struct error *err)
{
    const char *path = run_trace_path(cli->arena, &cli->wiki, run->id);

    if (!file_exists(path))
        return FAIL_HINT(err,
                         "traces are kept for this clone's latest runs by a model or a command",
                         "run %s has no trace", run->id);
    return trace_describe(cli->arena, path, out, err);
}

static void print_origin(struct arena *arena, const struct run *run)
{
    print("  started: %s (%s)", time_format(arena, run->started), time_ago(arena, run->started));
    if (run->branch)
        print(", %s, on %s", run->background ? "in the background" : "by hand", run->branch);
    if (*run->maintainer)
        print("\n  maintainer: %s", run->maintainer);
    if (run->model)
        print(", %s", run->model);
    print("\n");
}

static bool find_run(struct cli *cli, struct repo *repo, struct run *out, struct error *err)
{
    struct runs runs;

    if (cli->arguments.count > 0)
        return run_lookup(cli->arena, &cli->wiki, repo, cli->arguments.items[0], out, err);
    if (!runs_recent(cli->arena, &cli->wiki, &runs, err))
        return false;
    if (runs.count == 0)
        return FAIL_HINT(err, "start one with `groom run lint`", "this clone has had no run yet");
    *out = runs.items[0];
    return true;
}

static int show_command(struct cli *cli)
{
    bool traced = cli_switch(cli, "trace");
    struct error err = {0};
    struct repo *repo;
    struct run run;
    struct str text;

    if (!repo_open(cli->arena, &cli->wiki, &repo, &err) || !find_run(cli, repo, &run, &err) ||
        (traced && !find_trace(cli, &run, &text, &err)))
        return cli_fail(cli, &err);
    if (!traced)
        text = run_diff(cli->arena, &cli->wiki, repo, &run);
    if (cli->json) {
        json_t *result = run_to_json(&run);

        json_object_set_new(result, traced ? "trace" : "diff", json_str(text));
        print_json(result);
        return EXIT_FINE;
    }
    print_run(cli->arena, &run);
    print_origin(cli->arena, &run);
    print("%s", text.len > 0 ? "\n" : "");
    print_diff(cli->arena, text, !traced && (output_has_colour() || cli_switch(cli, "words")));
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"words", 0, NULL, "Mark changed words as [-old-]{+new+} where there is no colour"},
    {"trace", 0, NULL, "Show the prompts, calls and usage instead of the diff"},
    {0},
};

const struct command cmd_show = {
    .arguments = "[RUN]",
    .max_arguments = 1,
    .description =
        "Shows one run with what it changed or tried to change: a coloured word diff on\n"
        "a terminal, and otherwise a unified diff. RUN is an id, its first or last\n"
        "characters, or the start of its commit. Without it, the latest run is shown.\n",
    .options = options,
    .examples = "groom show\n"
                "groom show 20260304-091500-7c1e42\n"
                "groom show 7c1e42 --words | less\n"
                "groom show 7c1e42 --trace\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = show_command,
};
