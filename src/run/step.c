#include "run/step.h"

#include "base/unicode.h"
#include "maintainer/api/trace.h"
#include "maintainer/job/prompt.h"
#include "read/launch/state.h"
#include "run/assignment.h"
#include "run/attempt.h"
#include "run/budget.h"
#include "run/note_fates.h"
#include "run/redact.h"
#include "run/team/team.h"

enum {
    JOURNAL_LINES = 10,
    JOURNAL_LINE_BYTES = 240,
    MAX_SUMMARY_BYTES = 4000,
};

static struct strings journal_lines(const struct attempt *attempt)
{
    struct arena *arena = attempt->session->arena;
    const struct journal *journal = &attempt->session->checkpoint->journal;
    struct strings lines = {0};

    EACH (note, &attempt->declined.notes)
        PUSH(arena, &lines, *note);
    for (size_t i = 0; i < size_min(journal->count, JOURNAL_LINES); i++) {
        const struct journal_entry *entry = &journal->items[i];
        const char *line =
            text_format(arena, "%.10s %s: %s (%s)", time_format(arena, entry->time), entry->op,
                        entry->summary, strings_join(arena, &entry->changed, ", "));

        PUSH(arena, &lines, text_excerpt(arena, str_of(line), JOURNAL_LINE_BYTES));
    }
    return lines;
}

static bool may_spend(struct session *session, struct spending *budget, struct error *err)
{
    struct back_off back_off =
        back_off_of(&session->log, session->checkpoint->snapshot->policy.interval);

    struct runs paid = session->team ? team_runs(session) : session->log;

    return (!session->background || back_off_over(&back_off, time_now(), err)) &&
           budget_for_run(session->settings, &paid, time_now(), budget, err) &&
           (!session->team || team_may_spend(session, err));
}

/* All that can be known before anything is spent. */
static bool prepare(struct attempt *attempt, struct error *err)
{
    struct session *session = attempt->session;
    const struct checkpoint *checkpoint = session->checkpoint;
    const struct step *step = attempt->step;
    struct spending budget = {0};

    if (!step->maintainer->ready(session->settings, step->op, err) ||
        (step->maintainer->spends && !may_spend(session, &budget, err)) ||
        (!step->request->again && !declined_load(session, &attempt->declined, err)))
        return false;
    attempt->job = (struct job){
        .arena = session->arena,
        .wiki = session->wiki,
        .settings = session->settings,
        .repo = session->repo,
        .checkpoint = checkpoint->commit,
        .past = checkpoint->past,
        .op = step->op,
        .conventions = checkpoint->ops.conventions,
        .draft = draft_new(session->arena, checkpoint->snapshot),
        .today = session->today,
        .findings = &checkpoint->findings,
        .journal = journal_lines(attempt),
        .token_budget = budget.tokens,
        .usd_budget = budget.usd,
        .trace_path = run_trace_path(session->arena, session->wiki, attempt->run.id),
        .check = attempt_check,
        .spent = attempt_note_usage,
        .context = attempt,
    };
    if (!session_dirty(session, &attempt->job.off_limits, err))
        return false;
    /* Most built-in fixers find their own work. */
    if (step->op->handles &&
        (step->maintainer->spends || (step->op->fixers & (FIXER_NOTES | FIXER_RENAMES))))
        assignment_choose(attempt);
    return true;
}

static void maintain(struct attempt *attempt)
{
    struct session *session = attempt->session;
    struct job *job = &attempt->job;
    struct error err = {0};

    attempt_tell(attempt,
                 text_format(session->arena, "running the %s maintainer", attempt->run.maintainer));

    /* A command knows nothing of traces, so its own is kept from here. */
    bool untraced = attempt->step->maintainer == &command_maintainer;

    if (untraced)
        trace_prompt(job, prompt_build(job));

    bool succeeded = attempt->step->maintainer->run(job, &err);
    struct str summary = str_of(text_redact(session->arena, session->settings, job->summary));

    if (untraced)
        trace_text(job, succeeded ? "summary" : "error", succeeded ? summary : str_of(err.message));
    attempt_note_usage(job);
    attempt->run.summary =
        str_copy(session->arena,
                 utf8_prefix(str_trim(text_printable(session->arena, summary)), MAX_SUMMARY_BYTES));
    session->today = date_today();
    if (!succeeded || !attempt_settle(attempt, &err))
        run_conclude(session->arena, &attempt->run,
                     job->postponed ? OUTCOME_DEFERRED : OUTCOME_FAILED, &err);
}

static void finish(struct attempt *attempt)
{
    struct session *session = attempt->session;
    struct run *run = &attempt->run;
    bool worked = run->outcome != OUTCOME_FAILED && run->outcome != OUTCOME_DEFERRED;
    struct error ignored;

    run_redact(session->arena, session->settings, run);
    if (run->dry_run ? run->tokens > 0 || run->cost_usd > 0
                     : !attempt->step->unasked || run->outcome != OUTCOME_UNCHANGED)
        session_log_end(session, run);
    if (worked && !run->dry_run) {
        assignment_keep_remarks(attempt);
        notes_follow_attempt(attempt);
        agenda_settle(session->wiki, &run->tasks,
                      run->outcome == OUTCOME_COMMITTED || run->outcome == OUTCOME_UNCHANGED);
    }
    if (!run->spends || run->dry_run)
        return;

    struct back_off back_off =
        back_off_of(&session->log, session->checkpoint->snapshot->policy.interval);

    /* This only saves a launch: the next run would work it out from the log. */
    if (!state_set_back_off(session->wiki, back_off.until, &ignored))
        attempt_tell(attempt, ignored.message);
}

struct run step_defer(struct session *session, struct run run, const struct error *cause)
{
    const struct run *last = session->log.count > 0 ? session->log.items : NULL;

    run_conclude(session->arena, &run, OUTCOME_DEFERRED, cause);
    if (run.background && last && last->background && last->outcome == OUTCOME_DEFERRED &&
        !last->spends && text_equal(last->reason, run.reason))
        run.id = last->id;
    if (!run.dry_run)
        session_log_end(session, &run);
    return run;
}

struct run step_run(struct session *session, const struct step *step)
{
    struct attempt attempt = {session, step, run_new(session->arena, step->op->name)};
    struct run *run = &attempt.run;
    double start = time_monotonic();
    struct error err = {0};

    run->standing = STANDING_RUNNING;
    run->background = session->background;
    run->dry_run = step->request->dry_run;
    run->branch = session->branch;
    run->checkpoint = session->checkpoint->commit;
    run->maintainer = step->maintainer->name;
    run_note_health(run, session->checkpoint->snapshot, &session->checkpoint->findings);
    attempt.proposal = (struct proposal){
        .run = run, .op = step->op, .base = run->checkpoint, .disabled = step->request->disabled};
    if (!prepare(&attempt, &err))
        return step_defer(session, *run, &err);
    run->spends = step->maintainer->spends;
    /* Spending that cannot be recorded could not be capped. */
    if (!run->dry_run && !step->unasked && !session_log(session, run, &err)) {
        run->spends = false;
        return step_defer(session, *run, &err);
    }
    maintain(&attempt);
    run->seconds = time_monotonic() - start;
    finish(&attempt);
    return *run;
}
