#include "run/find_run.h"

#include "base/path.h"
#include "git/diff.h"
#include "git/history.h"
#include "git/lineage.h"
#include "read/launch/state.h"
#include "run/record/journal.h"
#include "run/review/held.h"

enum {
    SHORTEST_NAME = 4,
    MAX_DIFF_BYTES = 256 << 20,
};

bool branch_tip(struct arena *arena, struct repo *repo, const char *branch, const char **commit,
                struct error *err)
{
    if (repo_resolve(arena, repo, text_format(arena, "refs/heads/%s", branch), commit, err))
        return true;
    return FAIL_HINT(err, "commit the wiki there, or set `branch` in " CONFIG_FILE,
                     "the branch '%s' does not exist or has no commits", branch);
}

const char *wiki_branch(struct arena *arena, const struct wiki *wiki, const struct policy *policy,
                        struct repo *repo)
{
    const char *candidates[] = {repo_default_branch(arena, repo), state_opt_in_branch(arena, wiki),
                                "main", "master"};
    struct error ignored;
    const char *tip;

    if (policy->branch)
        return policy->branch;
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && branch_tip(arena, repo, candidates[i], &tip, &ignored))
            return candidates[i];
    /* A branch that was renamed must not pass its role to whichever is checked out. */
    return candidates[1] ? candidates[1] : repo_branch(arena, repo);
}

const char *run_landed(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                       const char *tip, const char *id)
{
    const char *path = journal_path(arena, id);
    const char *from_root = path_join(arena, wiki->prefix, path);
    struct lineage_query query = {.folder = path_folder(arena, from_root),
                                  .paths = {.items = &from_root, .count = 1}};
    struct map found = {.arena = arena};
    struct error ignored;
    struct str entry;

    if (!repo_resolve(arena, repo, tip, &query.tip, &ignored) ||
        !history_read(arena, repo, query.tip, path, &entry, &ignored) ||
        !lineage_trace(arena, repo, &query, &found, &ignored))
        return NULL;

    const struct lineage *lineage = map_get(&found, str_of(from_root));

    return lineage && lineage->origins.count > 0 ? lineage->origins.items[0].commit : NULL;
}

void run_reconcile(struct arena *arena, const struct wiki *wiki, struct repo *repo, struct run *run)
{
    const char *path = journal_path(arena, run->id);
    struct journal_entry entry;
    struct error ignored;
    struct str bytes;
    const char *tip;

    if (!run->branch || !branch_tip(arena, repo, run->branch, &tip, &ignored) ||
        !history_read(arena, repo, tip, path, &bytes, &ignored) ||
        !journal_parse(arena, path, bytes, &entry))
        return;
    run_mark_committed(run, run_landed(arena, wiki, repo, tip, run->id));
    run->summary = entry.summary;
    run->changed = entry.changed;
    run->confirmed = entry.confirmed;
}

bool runs_recent(struct arena *arena, const struct wiki *wiki, struct runs *out, struct error *err)
{
    struct error ignored;
    struct repo *repo;

    if (!run_log_read(arena, wiki, out, err))
        return false;
    /* Any earlier one was reconciled by the run that followed it. */
    if (out->count > 0 && out->items[0].standing == STANDING_KILLED &&
        repo_open(arena, wiki, &repo, &ignored))
        run_reconcile(arena, wiki, repo, &out->items[0]);
    return true;
}

/* Without their commits, which take a walk through history each. */
static bool runs_in_journal(struct arena *arena, struct repo *repo, struct runs *out,
                            struct error *err)
{
    const struct snapshot *snapshot;
    const char *head;

    *out = (struct runs){0};
    if (!repo_resolve(arena, repo, "HEAD", &head, err) ||
        !repo_snapshot(arena, repo, head, NULL, &snapshot, err))
        return false;

    struct journal journal = journal_read(arena, snapshot);

    EACH (entry, &journal)
        PUSH(arena, out, journal_run(arena, entry));
    return true;
}

static bool answers_to(const struct run *run, const char *name)
{
    if (strlen(name) < SHORTEST_NAME)
        return text_equal(run->id, name);
    return text_starts(run->id, name) || text_ends(run->id, name) ||
           (run->commit && text_starts(run->commit, name));
}

static void add_matches(struct arena *arena, const struct runs *runs, const char *name,
                        struct runs *matches)
{
    EACH (run, runs)
        if (answers_to(run, name) && !runs_find(matches, run->id))
            PUSH(arena, matches, *run);
}

bool run_lookup(struct arena *arena, const struct wiki *wiki, struct repo *repo, const char *name,
                struct run *out, struct error *err)
{
    struct runs held, logged, shared, matches = {0};

    if (!held_list(arena, wiki, repo, &held, err) || !runs_recent(arena, wiki, &logged, err))
        return false;
    add_matches(arena, &held, name, &matches);
    add_matches(arena, &logged, name, &matches);
    if (matches.count == 0 && runs_in_journal(arena, repo, &shared, err)) {
        add_matches(arena, &shared, name, &matches);
        if (matches.count == 1)
            matches.items[0].commit = run_landed(arena, wiki, repo, "HEAD", matches.items[0].id);
    }
    if (matches.count == 0)
        return FAIL_HINT(err, "`groom log` lists the runs, and `groom review` the held changes",
                         "there is no run '%s'", name);
    if (matches.count > 1)
        return FAIL_HINT(err, "give more of the id", "'%s' could mean %s or %s", name,
                         matches.items[0].id, matches.items[1].id);
    *out = matches.items[0];
    return true;
}

struct str run_diff(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                    const struct run *run)
{
    const char *commit = run->commit ? run->commit : run->proposal;
    struct error ignored;
    struct str diff;
    bool found = commit ? diff_commit(arena, repo, commit, &diff, &ignored)
                        : file_read(arena, run_diff_path(arena, wiki, run->id), MAX_DIFF_BYTES,
                                    &diff, &ignored);

    return found ? diff : str_of("");
}
