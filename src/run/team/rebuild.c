/* Rebuilds the upkeep branch on today's base, from the commits that are still wanted. */
#include "run/team/parts.h"

#include "base/path.h"
#include "git/history.h"
#include "git/lineage.h"
#include "run/proposal.h"

bool commit_has_run(const struct session *session, const char *commit, const char *id)
{
    return lineage_has(
        session->repo, commit,
        path_join(session->arena, session->wiki->prefix, journal_path(session->arena, id)));
}

bool run_of_commit(const struct session *session, const struct side_commit *commit, struct run *out)
{
    struct arena *arena = session->arena;
    const char *id = side_trailer(arena, commit, "Run");
    struct journal_entry entry;
    struct error unread;
    struct str bytes;

    if (!commit->sealed || !id || !run_id_valid(id) ||
        !history_read(arena, session->repo, commit->id, journal_path(arena, id), &bytes, &unread) ||
        !journal_parse(arena, journal_path(arena, id), bytes, &entry))
        return false;
    /* The log and the record also have its findings, with what the opinion said of them. */
    if (runs_find(&session->log, id))
        *out = *runs_find(&session->log, id);
    else if (!record_of_run(session, id) ||
             !run_from_record(arena, record_of_run(session, id), out))
        *out = journal_run(arena, &entry);
    out->checkpoint = entry.checkpoint;
    out->confirmed = entry.confirmed;
    out->proposal = commit->id;
    return true;
}

/* The commits of a tip that the base has not taken in. */
static bool list_unmerged(const struct session *session, const char *tip, struct side_commits *out,
                          struct error *err)
{
    const char *base = session->team->tips.base;

    if (!side_list(session->arena, session->repo, base, tip, out, err))
        return false;

    const char *id = out->count ? side_trailer(session->arena, out->items, "Run") : NULL;
    const char *marker = id && run_id_valid(id) ? journal_path(session->arena, id) : NULL;

    if (out->count && side_is_merged(session->repo, base, tip, marker))
        out->count = 0;
    return true;
}

static const char *offer_of(const struct session *session, const char *id)
{
    return json_get_text(record_of_run(session, id), "offer");
}

bool branch_has_news(const struct session *session)
{
    struct side_commits own;
    struct error unread;
    struct run run;

    if (!list_unmerged(session, session->team->local, &own, &unread))
        return false;
    EACH (commit, &own)
        if (run_of_commit(session, commit, &run) && !offer_of(session, run.id) &&
            !commit_has_run(session, session->team->tips.base, run.id))
            return true;
    return false;
}

/* An offer that left the branch, and not for the base, was turned down by a person. */
static void settle_offers(const struct session *session, bool pull_was_closed)
{
    const struct remote_tips *tips = &session->team->tips;
    struct runs open = team_offers(session, false);

    EACH (run, &open) {
        bool is_on_branch = tips->upkeep && commit_has_run(session, tips->upkeep, run->id);

        if (commit_has_run(session, tips->base, run->id))
            record_put_run(session, run, NULL);
        else if (pull_was_closed || !is_on_branch)
            record_put_run(session, run, OFFER_DECLINED);
    }
}

/* True when one of them is a person's, or another wiki's. */
static bool has_others_commit(const struct session *session, const struct side_commits *commits)
{
    struct run run;

    EACH (commit, commits)
        if (!run_of_commit(session, commit, &run))
            return true;
    return false;
}

/* A commit that no longer applies, or that the gate now objects to, is left behind. */
static bool carry_over(struct session *session, const struct side_commit *commit, bool is_remote,
                       struct error *err)
{
    struct team *team = session->team;
    struct run run;

    if (!run_of_commit(session, commit, &run) || commit_has_run(session, team->head, run.id) ||
        text_equal(offer_of(session, run.id), OFFER_DECLINED))
        return true;
    if (side_trailer(session->arena, commit, "Held")) {
        if (is_remote)
            PUSH(session->arena, &team->held, *commit);
        return true;
    }
    if (text_equal(commit->parent, team->head)) {
        team->head = commit->id;
        return true;
    }
    return proposal_deliver_held(session, &(struct proposal){.run = &run, .accepted = true}, err) !=
           DELIVERY_BLOCKED;
}

bool branch_rebuild(struct session *session, bool pull_was_closed, struct error *err)
{
    struct team *team = session->team;
    struct side_commits theirs, ours, unpushed;

    if (!list_unmerged(session, team->tips.upkeep, &theirs, err) ||
        !list_unmerged(session, team->local, &ours, err) ||
        !side_list(session->arena, session->repo,
                   theirs.count ? team->tips.upkeep : team->tips.base,
                   ours.count ? team->local : NULL, &unpushed, err))
        return false;
    if (team->leased)
        settle_offers(session, pull_was_closed);
    team->head = team->tips.base;
    team->pinned = has_others_commit(session, &theirs);
    if (team->pinned && pull_was_closed)
        return FAIL_HINT(err, "delete the branch on the remote, or open the pull request again",
                         "the closed pull request has a person's commit on " UPKEEP_BRANCH);
    if (team->pinned)
        team->head = team->tips.upkeep;
    /* What this clone last pushed or fetched is the remote's to remove; anything else was made
     * here. */
    if (has_others_commit(session, &unpushed) &&
        !text_equal(team->local, json_get_text(team->state, "synced"))) {
        if (theirs.count && !repo_contains(session->repo, team->local, team->tips.upkeep))
            return FAIL_HINT(err, "push or delete your branch " UPKEEP_BRANCH,
                             "your " UPKEEP_BRANCH
                             " has a commit of your own, and the remote's has moved");
        team->pinned = true;
        team->head = team->local;
    }
    EACH (commit, &theirs)
        if (!carry_over(session, commit, true, err))
            return false;
    EACH (commit, &ours)
        if (!carry_over(session, commit, false, err))
            return false;
    return true;
}
