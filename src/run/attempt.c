#include "run/attempt.h"
#include "run/confirmation.h"

#include "fix/fix.h"
#include "git/diff.h"
#include "maintainer/opinion/opinion.h"
#include "run/edits/sound_part.h"
#include "run/redact.h"
#include "run/removals.h"
#include "run/review/held.h"
#include "run/verdict.h"

#include <unistd.h>

enum {
    MAX_KEPT_DIFF_BYTES = 4 << 20
};

void attempt_tell(const struct attempt *attempt, const char *what)
{
    void (*progress)(const char *line) = attempt->step->request->progress;

    if (progress)
        progress(text_format(attempt->session->arena, "%s: %s", attempt->run.op, what));
}

/* What the maintainer's draft amounts to, once code has listed its new pages in the index. */
static struct draft *finish_draft(const struct job *job)
{
    struct fix_context context = {.draft = draft_new(job->arena, job->draft->base),
                                  .off_limits = &job->off_limits,
                                  .today = job->today};
    bool adds = false;

    EACH (edit, &job->draft->edits) {
        draft_put(context.draft, edit);
        adds |= !edit->deleted && !snapshot_page(job->draft->base, edit->path);
    }
    if (adds)
        fix_list_new_pages(&context);
    return context.draft;
}

static bool judge_draft(struct attempt *attempt, struct draft *draft, struct error *err)
{
    struct session *session = attempt->session;
    struct proposal *proposal = &attempt->proposal;

    proposal->change = change_of(session->arena, draft);
    proposal->outside = attempt->job.outside;
    if (!proposal_judge(session, proposal, proposal->change, &proposal->judgement, err))
        return false;
    reject_leaked_keys(session->settings, proposal->change, &proposal->judgement);
    return true;
}

bool attempt_check(struct job *job, struct judgement *out, struct error *err)
{
    struct attempt *attempt = job->context;

    if (!judge_draft(attempt, finish_draft(job), err))
        return false;
    *out = attempt->proposal.judgement;

    /* Publishing would wait for unmerged work, so the maintainer had better know now. */
    struct removals removals = removals_of(job->arena, attempt->proposal.change);

    return removals_check_unmerged(attempt->session, &removals, out, err);
}

void attempt_note_usage(struct job *job)
{
    struct attempt *attempt = job->context;
    struct run *run = &attempt->run;
    long logged = run->tokens;

    run->model = job->model;
    run->tokens = job->usage.input_tokens + job->usage.output_tokens;
    run->cost_usd = job->usage.cost_usd;
    run->cost_unknown = job->usage.cost_unknown;
    if (run->tokens > logged)
        session_log_end(attempt->session, run);
}

static void note_change(struct attempt *attempt)
{
    struct arena *arena = attempt->session->arena;
    const struct proposal *proposal = &attempt->proposal;
    struct run *run = &attempt->run;

    run->changed = change_paths(arena, proposal->change);
    run->findings = proposal->judgement.findings;
    run->findings.arena = arena;
    run_redact(arena, attempt->session->settings, run);
}

static struct str describe_change(const struct attempt *attempt)
{
    struct arena *arena = attempt->session->arena;
    const struct change *change = attempt->proposal.change;
    struct buf diff = {.arena = arena};

    EACH (file, &change->files) {
        struct str before = {0};

        if (diff.len > MAX_KEPT_DIFF_BYTES) {
            buf_text(&diff, "(the rest of this diff was too long to keep)\n");
            break;
        }
        if (!snapshot_read(arena, change->before, file->edit.path, &before))
            before = (struct str){0};
        buf_add(&diff, diff_text(arena, file->edit.path, before,
                                 file->edit.deleted ? (struct str){0} : file->edit.bytes));
    }
    return str_of(text_redact(arena, attempt->session->settings, buf_str(&diff).ptr));
}

static void conclude(struct attempt *attempt, enum outcome outcome, const struct error *cause)
{
    run_conclude(attempt->session->arena, &attempt->run, outcome, cause);
}

static void reject(struct attempt *attempt, const struct error *cause)
{
    struct session *session = attempt->session;
    const struct run_request *request = attempt->step->request;
    struct error ignored;

    if (attempt->proposal.judgement.has_secret) {
        attempt->run.summary = "";
        unlink(attempt->job.trace_path);
    } else if (request->dry_run) {
        if (request->preview)
            buf_add(request->preview, describe_change(attempt));
    } else if (!file_write(run_diff_path(session->arena, session->wiki, attempt->run.id),
                           describe_change(attempt), &ignored)) {
        attempt_tell(attempt, "the rejected draft could not be kept");
    }
    conclude(attempt, OUTCOME_REJECTED, cause);
}

static void hold(struct attempt *attempt, enum run_standing standing, const struct error *cause)
{
    struct session *session = attempt->session;
    struct edits edits = proposal_edits(session->arena, &attempt->proposal);
    struct error err;

    conclude(attempt, OUTCOME_HELD, cause);
    attempt->run.standing = standing;
    attempt->run.fingerprints = fingerprints_of(session->arena, attempt->proposal.change);
    if (held_store(session->arena, session->wiki, session->repo, &attempt->run,
                   attempt->proposal.base, &edits, &err))
        return;
    error_prefix(&err, "the change could be neither published nor kept");
    conclude(attempt, OUTCOME_FAILED, &err);
}

static void deliver(struct attempt *attempt)
{
    struct error err = {0};

    switch (proposal_deliver(attempt->session, &attempt->proposal, &err)) {
    case DELIVERY_DONE:
        break;
    case DELIVERY_BLOCKED:
    case DELIVERY_CONFLICT:
        hold(attempt, STANDING_WAITING, &err);
        break;
    case DELIVERY_MENTIONED:
        hold(attempt, STANDING_MENTIONED, &err);
        break;
    case DELIVERY_DOUBTED:
        hold(attempt, STANDING_REVIEW, &err);
        break;
    case DELIVERY_REFUSED:
        reject(attempt, &err);
        break;
    case DELIVERY_NEEDLESS:
        attempt->run.changed = (struct strings){0};
        conclude(attempt, OUTCOME_UNCHANGED, &err);
        break;
    }
}

/* Holds the doubted edits as a run of their own, and publishes the others. */
static void hold_doubted(struct attempt *attempt, const struct error *cause)
{
    struct session *session = attempt->session;
    struct run *run = &attempt->run;
    struct sound_part part;
    struct error unkept; /* holding the whole meets the same trouble, and reports it */

    if (!sound_part_find(session, &attempt->proposal, &part) ||
        !sound_part_hold_rest(session, &attempt->proposal, &part, &unkept)) {
        hold(attempt, STANDING_REVIEW, cause);
        return;
    }
    attempt->proposal = part.proposal;
    run->summary = text_format(session->arena,
                               "%s%s(This is %zu of the draft's %zu edits. Run %s holds the rest.)",
                               run->summary, *run->summary ? "\n" : "",
                               choice_count(&part.edits, part.chosen), part.edits.count, run->rest);
    note_change(attempt);
    deliver(attempt);
}

static void tell_of_sound_part(struct attempt *attempt, struct error *cause)
{
    struct sound_part part;

    if (sound_part_find(attempt->session, &attempt->proposal, &part))
        error_prefix(cause, "%zu of %zu edits would land, and the rest would not",
                     choice_count(&part.edits, part.chosen), part.edits.count);
}

static void act_on_verdict(struct attempt *attempt)
{
    const struct run_request *request = attempt->step->request;
    const struct judgement *judgement = &attempt->proposal.judgement;
    struct error cause = {0};

    verdict_explain(attempt->session->arena, judgement, &cause);
    if (judgement->verdict == VERDICT_REJECT) {
        reject(attempt, &cause);
    } else if (request->dry_run) {
        if (request->preview)
            buf_add(request->preview, describe_change(attempt));
        if (judgement->verdict == VERDICT_HOLD)
            tell_of_sound_part(attempt, &cause);
        conclude(attempt, judgement->verdict == VERDICT_HOLD ? OUTCOME_HELD : OUTCOME_UNCHANGED,
                 &cause);
    } else if (judgement->verdict == VERDICT_HOLD) {
        hold_doubted(attempt, &cause);
    } else {
        deliver(attempt);
    }
}

static void note_unconfirmed(struct attempt *attempt, const char *why)
{
    if (why)
        attempt->run.summary =
            text_format(attempt->session->arena, "%s%s(%s.)", attempt->run.summary,
                        *attempt->run.summary ? "\n" : "", why);
}

/* No edits: nothing to do, or pages that were found to be still right. */
static void settle_empty_draft(struct attempt *attempt, struct draft *draft)
{
    struct error cause = {0};

    attempt->proposal.change = change_of(attempt->session->arena, draft);

    const char *unconfirmed = confirmation_decide(attempt, attempt->proposal.change);

    if (attempt->run.confirmed.count == 0) {
        error_set(&cause, "%s", unconfirmed ? unconfirmed : "nothing to change");
        if (unconfirmed)
            error_hint(&cause, "correct the page, or run `groom confirm` on it if it is right");
        conclude(attempt, OUTCOME_UNCHANGED, &cause);
        return;
    }
    note_unconfirmed(attempt, unconfirmed);
    attempt->proposal.judgement =
        (struct judgement){.verdict = draft->base->policy.review_all ? VERDICT_HOLD : VERDICT_PASS};
    act_on_verdict(attempt);
}

bool attempt_settle(struct attempt *attempt, struct error *err)
{
    struct arena *arena = attempt->session->arena;
    struct judgement *judgement = &attempt->proposal.judgement;
    struct draft *draft = finish_draft(&attempt->job);
    const char *repeated = NULL;

    if (draft->edits.count == 0 && attempt->job.outside.count == 0) {
        settle_empty_draft(attempt, draft);
        return true;
    }
    attempt_tell(attempt, "checking the draft");
    if (!judge_draft(attempt, draft, err))
        return false;
    if (judgement->verdict != VERDICT_REJECT)
        repeated = declined_remove(&attempt->declined, draft, !attempt->step->maintainer->spends);
    if (!repeated) {
        note_unconfirmed(attempt, confirmation_decide(attempt, attempt->proposal.change));
    } else {
        if (draft->edits.count > 0 && !judge_draft(attempt, draft, err))
            return false;
        /* What remains may have made sense only with the edits that were taken out. */
        if (draft->edits.count == 0 || judgement->verdict == VERDICT_REJECT) {
            error_set(err, "it would repeat %s", repeated);
            error_hint(err, "`groom run --again %s` allows that", attempt->run.op);
            attempt->run.summary = "";
            conclude(attempt, OUTCOME_UNCHANGED, err);
            return true;
        }
        attempt->run.summary = text_format(arena, "%s\n(Less the edits that repeat %s.)",
                                           attempt->run.summary, repeated);
    }
    attempt->proposal.opinions.arena = arena;
    opinion_review(&attempt->job, attempt->step->maintainer, attempt->proposal.change,
                   &attempt->proposal.opinions, judgement);
    note_change(attempt);
    act_on_verdict(attempt);
    return true;
}
