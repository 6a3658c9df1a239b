/* Held edits as commits of their own on top of the upkeep branch, for the team's review to decide.
 * No run builds on them. */
#include "run/team/parts.h"

#include "run/find_run.h"
#include "run/proposal.h"
#include "run/review/held.h"

enum {
    MOST_HELD = 20
};

/* `run->proposal` has the edits. One that no longer applies is passed over. */
static bool stack(struct session *session, struct run run, const char **tip, struct error *err)
{
    struct arena *arena = session->arena;
    struct strings conflicts = {0};
    struct edits edits = {0}, kept = {0};
    struct commit_info info;

    if (commit_has_run(session, *tip, run.id) ||
        text_equal(json_get_text(record_of_run(session, run.id), "offer"), OFFER_DECLINED))
        return true;
    if (!repo_commit_info(arena, session->repo, run.proposal, &info, err) ||
        !repo_replay(arena, session->repo, info.parent, run.proposal, *tip, &edits, &conflicts,
                     err))
        return false;
    EACH (edit, &edits)
        if (!text_equal(edit->path, journal_path(arena, run.id)))
            PUSH(arena, &kept, *edit);
    if (conflicts.count || !kept.count)
        return true;

    const char *message =
        text_format(arena, "%sGroom-Held: needs a decision\n", commit_message(arena, &run, true));

    run.confirmed = (struct strings){0};
    run.checkpoint = session->team->tips.base;
    PUSH(arena, &kept, journal_write(arena, &run, &(struct removals){0}, NULL));
    return side_write(arena, session->repo, *tip, &kept, message, tip, err);
}

bool held_stack(struct session *session, const char **tip, struct error *err)
{
    struct team *team = session->team;
    size_t count = team->held.count;
    struct runs held, dropped;

    *tip = team->head;
    if (!held_list(session->arena, session->wiki, session->repo, &held, err) ||
        !dropped_list(session->arena, session->wiki, session->repo, &dropped, err))
        return false;
    EACH (commit, &team->held) {
        struct run run;

        if (!run_of_commit(session, commit, &run))
            continue;
        if (runs_find(&dropped, run.id))
            record_put_run(session, runs_find(&dropped, run.id), OFFER_DECLINED);
        else if (text_equal(commit->parent, *tip))
            *tip = commit->id;
        else if (!stack(session, run, tip, err))
            return false;
    }
    EACH (run, &held)
        if (team->wants_pull && text_equal(run->branch, UPKEEP_BRANCH) &&
            !commit_has_run(session, *tip, run->id) && count++ < MOST_HELD &&
            !stack(session, *run, tip, err))
            return false;
    return true;
}

void held_follow_team(struct session *session)
{
    struct error err;
    struct runs held;

    if (!held_list(session->arena, session->wiki, session->repo, &held, &err))
        return;
    EACH (run, &held) {
        const char *commit = run_landed(session->arena, session->wiki, session->repo,
                                        session->team->tips.base, run->id);
        bool is_declined =
            text_equal(json_get_text(record_of_run(session, run->id), "offer"), OFFER_DECLINED);

        if (commit)
            run_mark_committed(run, commit);
        if (commit
                ? held_remove(session->arena, session->wiki, session->repo, run, &err)
                : is_declined && held_drop(session->arena, session->wiki, session->repo, run, &err))
            session_log_end(session, run);
    }
}
