/* `validate` when it needs git: for --since, or to learn whether a doubtful link once worked. */
#include "cli/validation.h"
#include "corpus/renames.h"
#include "fix/proof.h"
#include "git/history.h"
#include "validators/validate.h"

/* Leaves the findings that the revision did not have. */
static bool keep_new(const struct cli *cli, const char *revision, const struct snapshot *now,
                     struct findings *findings, struct error *err)
{
    struct arena *arena = cli->arena;
    struct repo *repo;
    const char *commit;
    const struct snapshot *then;
    struct findings before;

    if (!repo_open(arena, &cli->wiki, &repo, err) ||
        !repo_resolve(arena, repo, revision, &commit, err))
        return false;
    if (!repo_snapshot(arena, repo, commit, now, &then, err) ||
        !validate(arena, then, date_today(), &before, err)) {
        error_prefix(err, "at %s", revision);
        return false;
    }

    const struct past *past = history_past(arena, repo, commit, now);
    struct map renamed = renames_between(arena, then, now).renamed;

    links_weigh(then, past, &before);
    links_weigh(now, past, findings);
    before = findings_renamed(arena, &before, &renamed);
    *findings = findings_new(arena, &before, findings);
    return true;
}

static int run(struct cli *cli)
{
    const char *revision = cli_value(cli, "since");
    const struct snapshot *snapshot;
    struct findings findings;
    struct error err;

    if (!snapshot_from_disk(cli->arena, &cli->wiki, &snapshot, &err) ||
        !validate(cli->arena, snapshot, date_today(), &findings, &err))
        return cli_fail(cli, &err);
    if (!revision)
        links_weigh(snapshot, history_of_wiki(cli->arena, &cli->wiki, snapshot), &findings);
    else if (!keep_new(cli, revision, snapshot, &findings, &err))
        return cli_fail(cli, &err);
    return validation_report(cli, snapshot, &findings);
}

const struct command cmd_validate_history = {
    .arguments = "",
    .options = validation_options,
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = run,
};
