#include "run/team/parts.h"
#include "run/team/team_state.h"

#include "git/history.h"
#include "run/find_run.h"
#include "run/review/declined.h"

#include <errno.h>

enum {
    LEASE_TRIES = 3
};

void team_note_problem(struct team *team, const struct error *problem)
{
    if (!*team->problem.message)
        team->problem = *problem;
}

static bool refuse(struct error *err, int code, const char *message)
{
    error_set(err, "%s", message);
    err->code = code;
    return false;
}

/* From the remote with the user's consent; else, or offline, from what was last fetched. */
static bool find_tips(struct session *session, const struct policy *policy, bool may_fetch,
                      struct error *err)
{
    struct arena *arena = session->arena;
    struct team *team = session->team;
    const char *usual = wiki_branch(arena, session->wiki, policy, session->repo);
    struct error problem = {0};

    team->online = false;
    team->tips = (struct remote_tips){.base_name = usual};
    if (!team->has_remote)
        error_set(&problem, "the repository has no remote");
    else if (!session->settings->push)
        (void)FAIL_HINT(&problem,
                        "set `push: true` in your settings, or push " UPKEEP_BRANCH " yourself",
                        "groom may not fetch or push");
    for (int try = 0; may_fetch && team->has_remote && session->settings->push && !team->online &&
                      try < LEASE_TRIES;
         try++) {
        team->online = remote_fetch(arena, session->repo, &team->remote, policy->branch, usual,
                                    &team->tips, &problem);
        if (!team->online && problem.code != EAGAIN)
            break;
    }
    if (!team->online && problem.code == EAGAIN)
        return refuse(err, EBUSY, "another clone is at work on the upkeep branch");
    if (!team->online)
        team_note_problem(team, &problem);
    if (!team->online && !usual)
        return FAIL_HINT(err, "set `branch` in " CONFIG_FILE,
                         "groom cannot tell which branch to build on");
    if (!team->online && team->has_remote)
        team->tips =
            remote_last_seen(arena, session->repo, &team->remote, usual, session->settings->push);
    return (team->tips.base ||
            branch_tip(arena, session->repo, team->tips.base_name, &team->tips.base, err)) &&
           record_read(session, err);
}

/* A push that fails may have lost a race, so the remote is looked at again. Only one that fails
 * every time was refused. The session then goes on without a lease. */
static bool acquire(struct session *session, const struct policy *policy, struct error *err)
{
    struct team *team = session->team;
    struct error refusal = {0};

    for (int try = 0; try < LEASE_TRIES && !team->leased; try++) {
        if (!find_tips(session, policy, true, err))
            return false;
        if (!team->online)
            return true;

        bool has_news = ledgers_merge(session) || branch_has_news(session);

        if (lease_is_taken(session))
            return refuse(err, EBUSY, "another clone holds the team's lease");
        team->takes_turn = !session->background || turn_is_due(session, policy->interval);
        if (!team->takes_turn && !has_news)
            return true;
        if (!lease_take(session, &refusal))
            continue;
    }
    if (!team->leased)
        team_note_problem(team, &refusal);
    return true;
}

bool team_open(struct session *session, const struct policy *policy, const char *mode, bool dry_run,
               struct error *err)
{
    struct team *team = session->team = NEW(session->arena, struct team);
    bool was_closed = false;
    struct error problem;

    *team = (struct team){.wants_pull = text_equal(mode, "pull-request"),
                          .takes_turn = true,
                          .dry_run = dry_run,
                          .state = team_state_load(session->arena, session->wiki),
                          .local = repo_ref(session->arena, session->repo, UPKEEP_REF)};
    team->has_remote = remote_find(session->arena, session->repo, &team->remote);
    session->branch = UPKEEP_BRANCH;

    bool opened =
        side_is_free(session->repo, UPKEEP_REF, err) &&
        (dry_run ? find_tips(session, policy, false, err) : acquire(session, policy, err));

    if (opened && team->leased && team->wants_pull && !pull_check(session, &was_closed, &problem))
        team_note_problem(team, &problem);
    if (opened && (team->takes_turn || team->leased))
        opened = team->rebuilt = branch_rebuild(session, was_closed, err);
    if (!opened && err->code != EBUSY)
        team_note_problem(team, err);
    if (!opened || dry_run)
        return opened;
    record_take_in_runs(session);
    held_follow_team(session);
    return team->takes_turn ||
           refuse(err, EALREADY, "another clone has groomed the wiki within the interval");
}

bool team_may_spend(struct session *session, struct error *err)
{
    struct team *team = session->team;

    if (team->leased) {
        /* Renewing it also tells the team what the earlier steps cost. */
        record_update_runs(session);
        return lease_take(session, err);
    }
    if (team->dry_run || !team->has_remote || !session->settings->push || !session->background)
        return true;
    *err = team->problem;
    error_prefix(err, "nothing is spent without the team's lease");
    return false;
}

static bool move_local(struct session *session, const char *commit, struct error *err)
{
    struct team *team = session->team;

    if (!text_equal(team->local, commit) &&
        !side_move(session->repo, UPKEEP_REF, team->local, commit, err))
        return false;
    team->local = commit;
    return true;
}

bool team_commit(struct session *session, const struct edits *edits, const char *message,
                 const char **commit, struct error *err)
{
    struct team *team = session->team;

    /* Until the rebuild is whole, the old branch is what keeps this clone's commits. */
    if (!side_write(session->arena, session->repo, team->head, edits, message, commit, err) ||
        (team->rebuilt && !move_local(session, *commit, err)))
        return false;
    team->head = *commit;
    return true;
}

/* So that a run which is turned down is known again, whichever clone would repeat it. */
static struct strings fingerprints_in(const struct session *session,
                                      const struct side_commit *commit, const struct run *run)
{
    struct strings prints = {0};
    struct error absent;

    EACH (path, &run->changed) {
        struct str before, after;

        if (!history_read(session->arena, session->repo, commit->parent, *path, &before, &absent))
            before = (struct str){0};
        if (!history_read(session->arena, session->repo, commit->id, *path, &after, &absent))
            after = (struct str){0};
        fingerprints_add(session->arena, *path, before, after, &prints);
    }
    return prints;
}

/* Makes the record's open offers exactly the runs of these commits. */
static struct runs record_offers(struct session *session, const struct side_commits *commits)
{
    struct runs earlier = team_offers(session, false);
    struct runs offered = {0};

    EACH (commit, commits) {
        struct run run;

        if (!run_of_commit(session, commit, &run))
            continue;
        run.outcome =
            side_trailer(session->arena, commit, "Held") ? OUTCOME_HELD : OUTCOME_COMMITTED;
        run.fingerprints = fingerprints_in(session, commit, &run);
        record_put_run(session, &run, OFFER_OPEN);
        PUSH(session->arena, &offered, run);
    }
    EACH (run, &earlier)
        if (!runs_find(&offered, run->id))
            record_put_run(session, run, NULL);
    return offered;
}

static bool hand_over(struct session *session, struct side_commits *commits, struct error *err)
{
    struct team *team = session->team;
    const char *tip;

    if (!held_stack(session, &tip, err) ||
        !side_list(session->arena, session->repo, team->tips.base, tip, commits, err))
        return false;
    tip = commits->count ? tip : NULL;
    if (!move_local(session, tip, err))
        return false;
    /* While the pull request's state is unknown, a push could bring back what was turned down. */
    if (!team->leased ||
        (team->wants_pull && !team->forge && json_get_number(team->record, "pull")))
        return true;
    if (!text_equal(tip, team->tips.upkeep) &&
        !remote_push(session->arena, session->repo, &team->remote, UPKEEP_REF, team->tips.upkeep,
                     tip, err))
        return false;
    json_object_set_new(team->state, "synced", json_text(tip));

    struct runs offered = record_offers(session, commits);

    return !team->forge || pull_update(session, &offered, err);
}

static void save_state(struct session *session, const struct side_commits *commits)
{
    struct team *team = session->team;
    const json_t *earlier = json_object_get(team->state, "delivery");
    json_int_t count = team->rebuilt ? (json_int_t)commits->count
                                     : (json_int_t)json_get_number(earlier, "commits");
    struct error unwritable; /* then `status` tells of an earlier session */

    json_object_set_new(
        team->state, "delivery",
        json_pack("{ss ss so sI so so so}", "mode", team->wants_pull ? "pull-request" : "branch",
                  "branch", UPKEEP_BRANCH, "base", json_text(team->tips.base_name), "commits",
                  count, "pull_request", json_text(json_get_text(team->record, "pull_url")),
                  "problem", json_text(*team->problem.message ? team->problem.message : NULL),
                  "hint", json_text(*team->problem.hint ? team->problem.hint : NULL)));
    if (!team_state_save(session->wiki, team->state, &unwritable))
        return;
}

void team_close(struct session *session)
{
    struct team *team = session->team;
    struct side_commits commits = {0};
    struct error err;

    if (!team || team->dry_run)
        return;
    if (team->rebuilt && !hand_over(session, &commits, &err))
        team_note_problem(team, &err);
    if (team->leased) {
        record_update_runs(session);
        ledgers_merge(session);
        if (lease_release(session, &err))
            ledgers_pushed(session);
        else
            team_note_problem(team, &err);
    }
    save_state(session, &commits);
    session->team = NULL;
}
