#include "run/team/team.h"

#include "read/launch/state.h"

enum {
    /* An entry from further in the future would stop upkeep until then. */
    CLOCK_SKEW_SECONDS = 10 * 60
};

static const struct journal_entry *recent_run(const struct session *session, struct journal journal)
{
    int64_t now = time_now(), interval = session->checkpoint->snapshot->policy.interval;

    EACH (entry, &journal)
        if (interval > 0 && entry->time > now - interval &&
            entry->time <= now + CLOCK_SKEW_SECONDS && !entry->undoes &&
            !runs_find(&session->log, entry->id))
            return entry;
    return NULL;
}

/* Looks at each remote's branch of the same name that has commits which are not merged yet. */
static const struct journal_entry *fetched_run(const struct session *session)
{
    struct arena *arena = session->arena;
    const struct checkpoint *checkpoint = session->checkpoint;
    const struct journal_entry *entry = NULL;
    struct strings refs = {0};
    struct error ignored;

    if (!repo_list_refs(arena, session->repo, "refs/remotes/", &refs, &ignored))
        return NULL;
    EACH (ref, &refs) {
        const char *slash = strchr(*ref + strlen("refs/remotes/"), '/');
        const struct snapshot *snapshot;
        const char *tip;

        if (entry || !slash || !text_equal(slash + 1, session->branch) ||
            !repo_resolve(arena, session->repo, *ref, &tip, &ignored) ||
            repo_contains(session->repo, checkpoint->commit, tip) ||
            !repo_snapshot(arena, session->repo, tip, checkpoint->snapshot, &snapshot, &ignored))
            continue;
        entry = recent_run(session, journal_read(arena, snapshot));
    }
    return entry;
}

bool journal_leaves_turn(const struct session *session, struct error *err)
{
    const struct journal_entry *entry = recent_run(session, session->checkpoint->journal);

    if (!entry)
        entry = fetched_run(session);
    if (!entry)
        return true;
    if (entry->time < time_now() && !state_set_stamp(session->wiki, entry->time, err))
        return false;
    return FAIL(err, "another clone groomed the wiki in run %s", entry->id);
}
