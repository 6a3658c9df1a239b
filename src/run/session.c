#include "run/session.h"

#include "agenda/leads.h"
#include "fix/proof.h"
#include "git/history.h"
#include "git/publish/publish.h"
#include "maintainer/job/scratch.h"
#include "read/launch/state.h"
#include "run/find_run.h"
#include "run/note_fates.h"
#include "run/team/team.h"
#include "validators/validate.h"

void run_conclude(struct arena *arena, struct run *run, enum outcome outcome,
                  const struct error *cause)
{
    run->outcome = outcome;
    run->standing = STANDING_SETTLED;
    run->reason = text_copy(arena, secrets_redact(arena, cause->message));
    run->hint = *cause->hint ? text_copy(arena, secrets_redact(arena, cause->hint)) : NULL;
    if (!*run->summary || outcome == OUTCOME_FAILED)
        run->summary = run->reason;
}

void run_note_health(struct run *run, const struct snapshot *snapshot,
                     const struct findings *findings)
{
    run->pages = snapshot->nodes.count;
    run->errors = findings_count(findings, SEVERITY_ERROR);
    run->warnings = findings_count(findings, SEVERITY_WARNING);
}

bool session_log(struct session *session, const struct run *run, struct error *err)
{
    struct run *known = runs_find(&session->log, run->id);
    struct run latest = *run;

    if (!known) {
        PUSH(session->arena, &session->log, latest);
        known = session->log.items;
        memmove(known + 1, known, (session->log.count - 1) * sizeof *known);
    }
    *known = latest;
    notes_follow_decision(session->wiki, known);
    return run_log_add(session->wiki, known, err);
}

void session_log_end(struct session *session, const struct run *run)
{
    struct error ignored;
    bool logged = session_log(session, run, &ignored);

    (void)logged; /* the next session works out from git what became of the run */
}

/* With the lock taken, whatever the log still shows as running is dead. */
static void close_killed_runs(struct session *session)
{
    EACH (run, &session->log) {
        if (run->standing != STANDING_RUNNING)
            continue;
        run_cut_off(run);
        run_reconcile(session->arena, session->wiki, session->repo, run);
        session_log_end(session, run);
    }
}

bool session_open(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                  struct session *session, struct error *err)
{
    *session = (struct session){.arena = arena,
                                .lock = arena_new(),
                                .wiki = wiki,
                                .settings = settings,
                                .today = date_today()};
    if (!repo_open(arena, wiki, &session->repo, err) || !state_lock_run(session->lock, wiki, err) ||
        !publish_recover(session->repo, err) || !run_log_read_raw(arena, wiki, &session->log, err))
        return false;
    scratch_sweep(wiki);
    run_files_trim(wiki);
    close_killed_runs(session);
    return run_log_compact(wiki, &session->log, err);
}

void session_close(struct session *session)
{
    team_close(session);
    if (session->lock)
        arena_free(session->lock);
    session->lock = NULL;
}

bool session_use_current_branch(struct session *session, struct error *err)
{
    if (!publish_ready(session->repo, err))
        return false;
    session->branch = repo_branch(session->arena, session->repo);
    return session->branch || FAIL_HINT(err, "check out a branch", "HEAD is detached");
}

bool session_choose_delivery(struct session *session, const struct policy *policy, const char *mode,
                             bool dry_run, struct error *err)
{
    mode = mode ? mode : policy->deliver;
    return !mode || text_equal(mode, "commit") ? session_use_current_branch(session, err)
                                               : team_open(session, policy, mode, dry_run, err);
}

bool session_dirty(const struct session *session, struct strings *out, struct error *err)
{
    return session->team || repo_dirty(session->arena, session->repo, out, err);
}

bool session_advance(struct session *session, struct error *err)
{
    struct arena *arena = session->arena;
    const struct checkpoint *last = session->checkpoint;
    struct checkpoint *next = NEW(arena, struct checkpoint);

    if (session->team)
        next->commit = session->team->head;
    else if (!branch_tip(arena, session->repo, session->branch, &next->commit, err))
        return false;
    if (last && text_equal(last->commit, next->commit))
        return true;
    if (!repo_snapshot(arena, session->repo, next->commit, last ? last->snapshot : NULL,
                       &next->snapshot, err) ||
        !validate(arena, next->snapshot, session->today, &next->findings, err) ||
        !ops_load(arena, next->snapshot, &next->ops, err))
        return false;
    next->past = history_past(arena, session->repo, next->commit, next->snapshot);
    links_weigh(next->snapshot, next->past, &next->findings);
    next->journal = journal_read(arena, next->snapshot);
    next->leads = leads_new(arena);
    session->checkpoint = next;
    return true;
}

struct agenda_input session_agenda_input(const struct session *session)
{
    const struct checkpoint *checkpoint = session->checkpoint;

    return (struct agenda_input){
        .wiki = session->wiki,
        .settings = session->settings,
        .repo = session->repo,
        .commit = checkpoint->commit,
        .snapshot = checkpoint->snapshot,
        .findings = &checkpoint->findings,
        .ops = &checkpoint->ops,
        .leads = checkpoint->leads,
        .today = session->today,
        .check_urls = true,
        .by_hand = !session->background,
    };
}
