/* `validate` when it needs git: for --since, or to learn whether a doubtful link once worked. */
#include "cli/validation.h"
#include "facts/renamed_pages.h"
#include "fix/proof.h"
#include "git/history.h"
#include "validators/validate.h"

/* The pages that went and came are all that it takes to tell which were renamed. */
static struct map renamed_pages(struct arena *arena, const struct snapshot *then,
                                const struct snapshot *now)
{
    struct change change = {then, now};

    EACH (node, &then->nodes) {
        if (!snapshot_page(now, node->page->path))
            PUSH(arena, &change.files, (struct file_change){.before = node->page});
    }
    for (size_t i = 0, gone = change.files.count; gone && i < now->nodes.count; i++) {
        const struct page *page = now->nodes.items[i].page;

        if (!snapshot_page(then, page->path))
            PUSH(arena, &change.files, (struct file_change){.after = page});
    }
    return succession_of(arena, &change).renamed;
}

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
    struct map renamed = renamed_pages(arena, then, now);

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
