#include "run/review/waiting.h"

#include "run/find_run.h"
#include "run/review/held.h"

static void close_published(struct session *session, struct run *run)
{
    struct error ignored;

    run->fingerprints = (struct strings){0};
    session_log_end(session, run);
    agenda_settle(session->wiki, &run->tasks, true);
    if (!held_remove(session->arena, session->wiki, session->repo, run, &ignored))
        run->hint = "its ref could not be removed; the next background run does that";
}

/* An earlier attempt may have been killed between publishing the change and clearing its ref. */
static bool close_if_landed(struct session *session, struct run *run)
{
    const char *commit = run_landed(session->arena, session->wiki, session->repo, "HEAD", run->id);

    if (commit) {
        run_mark_committed(run, commit);
        close_published(session, run);
    }
    return commit;
}

enum delivery held_publish(struct session *session, struct proposal *proposal, struct error *err)
{
    if (close_if_landed(session, proposal->run))
        return DELIVERY_DONE;

    enum delivery result = proposal_deliver_held(session, proposal, err);

    if (result == DELIVERY_DONE)
        close_published(session, proposal->run);
    return result;
}

static void restate(struct session *session, struct run *run, enum run_standing standing,
                    const struct error *cause)
{
    run_conclude(session->arena, run, OUTCOME_HELD, cause);
    run->standing = standing;
    session_log_end(session, run);
}

static bool keep(struct session *session, struct proposal *proposal, enum run_standing standing,
                 struct error *err)
{
    struct run *run = proposal->run;

    if (!proposal->change || (run->standing == standing && text_equal(run->reason, err->message)))
        return true;

    struct edits edits = proposal_edits(session->arena, proposal);

    restate(session, run, standing, err);
    return held_store(session->arena, session->wiki, session->repo, run, proposal->base, &edits,
                      err);
}

static bool try_again(struct session *session, struct run *run, struct error *err)
{
    struct proposal proposal = {.run = run};

    switch (held_publish(session, &proposal, err)) {
    case DELIVERY_DONE:
        return true;
    case DELIVERY_BLOCKED:
        return keep(session, &proposal, STANDING_WAITING, err);
    case DELIVERY_MENTIONED:
        return keep(session, &proposal, STANDING_MENTIONED, err);
    case DELIVERY_DOUBTED:
        return keep(session, &proposal, STANDING_REVIEW, err);
    case DELIVERY_REFUSED:
    case DELIVERY_CONFLICT:
    case DELIVERY_NEEDLESS:
        break;
    }
    /* It never will apply, and must not keep the next run from doing the work afresh. */
    restate(session, run, STANDING_SUPERSEDED, err);
    return held_remove(session->arena, session->wiki, session->repo, run, err);
}

/* The usual reason to wait, and cheap to see: the launcher may ask once a minute. */
static bool still_being_edited(struct session *session, const struct run *run)
{
    struct strings dirty = {0};
    struct error ignored;

    if (!repo_dirty(session->arena, session->repo, &dirty, &ignored))
        return false;
    EACH (path, &dirty)
        if (strings_has(&run->changed, *path))
            return true;
    return false;
}

bool waiting_publish(struct session *session, bool mentioned, struct error *err)
{
    struct runs held;

    if (!held_list(session->arena, session->wiki, session->repo, &held, err))
        return false;
    EACH (run, &held) {
        bool due =
            run->standing == STANDING_WAITING || (mentioned && run->standing == STANDING_MENTIONED);

        if (!close_if_landed(session, run) && due && text_equal(run->branch, session->branch) &&
            (session->team || !still_being_edited(session, run)) && !try_again(session, run, err))
            return false;
    }
    held_announce(session->arena, session->wiki, session->repo);
    return true;
}
