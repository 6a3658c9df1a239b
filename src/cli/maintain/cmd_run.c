#include "run/run.h"

#include "cli/output.h"
#include "cli/print_diff.h"
#include "cli/print_runs.h"
#include "corpus/text/tokens.h"
#include "git/remote.h"
#include "run/team/team_state.h"

#include <unistd.h>

/* By the outcome of a dry run. */
static const char *const verdicts[OUTCOME_FAILED + 1] = {
    [OUTCOME_UNCHANGED] = "pass",
    [OUTCOME_HELD] = "hold",
    [OUTCOME_REJECTED] = "reject",
};

static void show_progress(const char *line)
{
    notice("%s", line);
}

static struct run refuse_model_options(const struct cli *cli, const char *op)
{
    struct error err;

    error_set(&err, "the built-in maintainer takes no --model or --base-url");
    error_hint(&err, "add --maintainer anthropic, openai, claude or codex");

    struct run run = run_refused(cli->arena, NULL, op, false, &err);

    run.misused = true;
    return run;
}

static struct run start(struct cli *cli, struct buf *preview)
{
    struct error err = {0};
    struct run_request request = {
        .wiki = &cli->wiki,
        .settings = &cli->settings,
        .op = cli->arguments.items[0],
        .deliver = cli_value(cli, "deliver"),
        .dry_run = cli_switch(cli, "dry-run"),
        .again = cli_switch(cli, "again"),
        .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
        .preview = preview,
    };

    /* The wiki and the settings are loaded here, so that trouble with them is a run as well. */
    if (!wiki_find(cli->arena, cli->folder, &cli->wiki, &err))
        return run_refused(cli->arena, NULL, request.op, false, &err);
    if (!settings_load(cli->arena, &cli->settings, &err))
        return run_refused(cli->arena, &cli->wiki, request.op, false, &err);
    settings_choose(&cli->settings, cli_value(cli, "maintainer"), cli_value(cli, "command"),
                    cli_value(cli, "model"), cli_value(cli, "base-url"));
    if (cli_value(cli, "opinion-command")) {
        cli->settings.opinion_command = cli_value(cli, "opinion-command");
        if (!cli->settings.second_opinion)
            notice("--opinion-command is not used, as your settings have `second_opinion: false`");
    }
    if (text_equal(cli->settings.maintainer, builtin_maintainer.name) &&
        (cli_value(cli, "model") || cli_value(cli, "base-url")))
        return refuse_model_options(cli, request.op);
    return run_op(cli->arena, &request);
}

static void report_trouble(const struct cli *cli, const struct run *run)
{
    struct cli on_stderr = *cli;
    struct error err;

    error_set(&err, "%s %s: %s", run->op,
              run->outcome == OUTCOME_FAILED ? "failed" : "was not started", run->reason);
    error_hint(&err, "%s", run->hint ? run->hint : "");
    on_stderr.json = false;
    cli_fail(&on_stderr, &err);
}

static void report_delivery(const struct cli *cli)
{
    const json_t *delivery = json_object_get(team_state_load(cli->arena, &cli->wiki), "delivery");

    if (json_get_text(delivery, "problem"))
        notice("the work stays on your " UPKEEP_BRANCH ": %s", json_get_text(delivery, "problem"));
    else if (json_get_text(delivery, "pull_request"))
        print("The pull request: %s\n", json_get_text(delivery, "pull_request"));
}

static int run_command(struct cli *cli)
{
    if (cli_value(cli, "deliver") && !word_among(cli_value(cli, "deliver"), DELIVERIES))
        return cli_usage(cli, "--deliver is commit, branch or pull-request, not '%s'",
                         cli_value(cli, "deliver"));

    struct buf preview = {.arena = cli->arena};
    struct run run = start(cli, &preview);
    bool trouble = run.outcome == OUTCOME_FAILED || run.outcome == OUTCOME_DEFERRED;

    if (cli->json) {
        json_t *result = run_to_json(&run);

        if (run.dry_run) {
            json_object_set_new(result, "verdict", json_text(verdicts[run.outcome]));
            json_object_set_new(result, "diff", json_str(buf_str(&preview)));
        }
        print_json(result);
    } else {
        print_diff(cli->arena, buf_str(&preview), output_has_colour());
        EACH (step, &run.steps)
            print_run(cli->arena, step);
        if (run.steps.count == 0 && !trouble)
            print_run(cli->arena, &run);
    }
    if (!cli->json && !run.dry_run && text_equal(run.branch, UPKEEP_BRANCH))
        report_delivery(cli);
    if (trouble && (cli->json || run.steps.count == 0))
        report_trouble(cli, &run);
    return run_exit_status(&run);
}

static const struct option_spec options[] = {
    {"dry-run", 0, NULL, "Show the diff and the gate's verdict, and change nothing"},
    {"maintainer", 0, "NAME", "builtin, anthropic, openai, claude, codex or command"},
    {"command", 0, "CMD", "Let this shell command edit a scratch copy of the wiki"},
    {"model", 0, "ID", "The model to use"},
    {"base-url", 0, "URL", "Where the model's API is"},
    {"opinion-command", 0, "CMD", "Let this shell command give the second opinion"},
    {"deliver", 0, "MODE", "commit, branch or pull-request, whatever the wiki's policy says"},
    {"again", 0, NULL, "Allow edits that were held, dropped or undone before"},
    {0},
};

const struct command cmd_run = {
    .arguments = "OP",
    .min_arguments = 1,
    .max_arguments = 1,
    .description =
        "Lets a maintainer run one op on a draft of the wiki. The gate then commits the\n"
        "change to the current branch, holds it for review, or rejects it. Unless it is\n"
        "committed, your files, index and branch stay exactly as they were.\n",
    .options = options,
    .examples = "groom run lint\n"
                "groom run prune --dry-run\n"
                "groom run refresh --maintainer claude\n"
                "groom run lint --command 'mdformat *.md'\n",
    .words = "auto lint prune refresh expand research iterate notes repoint all",
    .needs = TAKES_JSON,
    .run = run_command,
};
