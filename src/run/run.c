#include "run/run.h"

#include "agenda/overview.h"
#include "git/publish/publish.h"
#include "read/launch/state.h"
#include "run/find_run.h"
#include "run/review/held.h"
#include "run/review/waiting.h"
#include "run/step.h"
#include "run/team/team.h"

#include <errno.h>

enum {
    /* How soon a read may try again after a rebase or a lock kept a background run out. */
    RETRY_SECONDS = 5 * 60,
};

/* One request, which a composite op turns into several runs. */
struct sequence {
    struct session *session;
    const struct run_request *request;
    const struct maintainer *maintainer;
    struct run whole;
    struct strings tried_builtin; /* the ops that the built-in maintainer has run */
    bool marks_fresh;             /* the whole agenda has been built */
    bool stopped;
};

static struct run defer(const struct sequence *sequence, const char *op, const struct error *cause)
{
    struct run run = run_new(sequence->session->arena, op);

    run.background = sequence->request->background;
    run.dry_run = sequence->request->dry_run;
    run.maintainer = sequence->whole.maintainer;
    return step_defer(sequence->session, run, cause);
}

static void add_step(struct sequence *sequence, const struct step *step)
{
    struct session *session = sequence->session;
    struct run run = step_run(session, step);
    bool failed = run.outcome == OUTCOME_FAILED || run.outcome == OUTCOME_REJECTED;

    if (step->maintainer == &builtin_maintainer)
        PUSH(session->arena, &sequence->tried_builtin, step->op->name);
    if (!step->unasked || run.outcome != OUTCOME_UNCHANGED)
        PUSH(session->arena, &sequence->whole.steps, run);
    /* A free repair that fails would fail every time, and must not starve the rest. */
    sequence->stopped = (failed && step->maintainer == sequence->maintainer) ||
                        (session->background && run.standing == STANDING_WAITING);
}

static bool can_take(const struct sequence *sequence, const struct op *op)
{
    struct error ignored;

    /* A paid maintainer that is not set up gets its step, so that the log says what is missing. */
    return sequence->maintainer->spends ||
           (!strings_has(&sequence->tried_builtin, op->name) &&
            sequence->maintainer->ready(sequence->session->settings, op, &ignored));
}

static bool add_agenda_step(struct sequence *sequence, struct error *err)
{
    struct session *session = sequence->session;
    struct agenda_input input = session_agenda_input(session);
    struct tasks agenda = {0};
    struct strings dirty = {0};
    struct step step = {.request = sequence->request,
                        .maintainer = sequence->maintainer,
                        .agenda = &agenda,
                        .unasked = !sequence->maintainer->spends};

    input.by_hand = false;
    agenda = agenda_build(session->arena, &input);
    if (!session_dirty(session, &dirty, err))
        return false;
    sequence->marks_fresh = true;
    EACH (task, &agenda) {
        if (ops_find(input.ops, task->op, &step.op, err) && step.op->steps.count == 0 &&
            !strings_has(&dirty, task->path) && can_take(sequence, step.op)) {
            add_step(sequence, &step);
            break;
        }
    }
    return true;
}

static void add_op(struct sequence *sequence, const struct op *op, bool builtin)
{
    add_step(sequence,
             &(struct step){.request = sequence->request,
                            .op = op,
                            .maintainer = builtin ? &builtin_maintainer : sequence->maintainer});
}

static bool add_steps(struct sequence *sequence, const struct op *op, struct error *err)
{
    struct session *session = sequence->session;

    EACH (step, &op->steps) {
        const struct op *inner;

        if (sequence->stopped)
            break;
        if (!session_advance(session, err) ||
            !(step->op ? ops_find(&session->checkpoint->ops, step->op, &inner, err)
                       : add_agenda_step(sequence, err)))
            return false;
        if (step->op)
            add_op(sequence, inner, step->builtin);
    }
    return true;
}

/* Trouble counts for more than results, and a step that needed a model for least. */
static int weight_of(const struct run *step)
{
    static const int weights[] = {
        [OUTCOME_UNCHANGED] = 1, [OUTCOME_DEFERRED] = 2, [OUTCOME_HELD] = 3,
        [OUTCOME_COMMITTED] = 4, [OUTCOME_REJECTED] = 5, [OUTCOME_FAILED] = 6,
    };
    bool skipped = step->outcome == OUTCOME_DEFERRED && step->checkpoint &&
                   text_equal(step->maintainer, builtin_maintainer.name);

    return skipped ? 0 : weights[step->outcome];
}

/* The step that speaks for the whole. */
static const struct run *leading_step(const struct run *whole)
{
    const struct run *leading = whole;

    EACH (step, &whole->steps)
        if (leading == whole || weight_of(step) >= weight_of(leading))
            leading = step;
    return leading;
}

static struct run sum_up(struct arena *arena, const struct run *whole)
{
    struct run sum = *leading_step(whole);

    sum.op = whole->op;
    sum.steps = whole->steps;
    sum.changed = (struct strings){0};
    sum.tokens = 0;
    sum.cost_usd = sum.seconds = 0;
    EACH (step, &whole->steps) {
        EACH (path, &step->changed)
            if (!strings_has(&sum.changed, *path))
                PUSH(arena, &sum.changed, *path);
        sum.rest = step->rest ? step->rest : sum.rest;
        sum.seconds += step->seconds;
        sum.tokens += step->tokens;
        sum.cost_usd += step->cost_usd;
        sum.cost_unknown |= step->cost_unknown;
    }
    return sum;
}

static void refresh_marks(const struct sequence *sequence)
{
    struct session *session = sequence->session;
    struct error ignored;

    /* Readers have their own branch before them, and not the upkeep branch. */
    if (session->team && (sequence->request->dry_run ||
                          overview_update_marks(session->arena, session->wiki, &ignored)))
        return;
    if (session->team || sequence->marks_fresh || !session_advance(session, &ignored))
        return;

    struct agenda_input input = session_agenda_input(session);

    input.work = WORK_STALE | WORK_FLAGGED;
    agenda_build(session->arena, &input);
}

/* The launcher has spent the interval on a run that could not start. Gives most of it back. */
static void retry_soon(const struct wiki *wiki, const struct policy *policy)
{
    struct error ignored;

    if (policy->interval > RETRY_SECONDS &&
        !state_set_stamp(wiki, time_now() - policy->interval + RETRY_SECONDS, &ignored))
        return;
}

/* True when a paid maintainer had work, and lacked its key or its program here. The next read may
 * come from somewhere that has them. */
static bool could_not_start(const struct sequence *sequence)
{
    const struct session *session = sequence->session;
    const struct op *op;
    struct error ignored;

    EACH (step, &sequence->whole.steps)
        if (step->outcome == OUTCOME_DEFERRED && sequence->maintainer->spends &&
            ops_find(&session->checkpoint->ops, step->op, &op, &ignored) &&
            !sequence->maintainer->ready(session->settings, op, &ignored))
            return true;
    return false;
}

static bool reach_checkpoint(struct session *session, const struct run_request *request,
                             const struct policy *policy, struct error *err)
{
    if (!session_choose_delivery(session, policy, request->deliver, request->dry_run, err)) {
        if (session->background && err->code != EALREADY)
            retry_soon(session->wiki, policy);
        return false;
    }
    if (session->background && !waiting_publish(session, true, err))
        return false;
    if (session->background && !session->team)
        session->branch = wiki_branch(session->arena, session->wiki, policy, session->repo);
    if (!session_advance(session, err))
        return false;

    const struct snapshot *snapshot = session->checkpoint->snapshot;

    if (snapshot->nodes.count == 0 || (session->background && !snapshot->policy.present))
        return FAIL_HINT(err, "commit or merge it there, or set `branch` in " CONFIG_FILE,
                         "the wiki is not committed on the branch '%s'",
                         session->team ? session->team->tips.base_name : session->branch);
    return true;
}

static struct run misuse(struct sequence *sequence, const struct error *cause)
{
    if (sequence->request->background)
        return defer(sequence, sequence->whole.op, cause);
    run_conclude(sequence->session->arena, &sequence->whole, OUTCOME_DEFERRED, cause);
    sequence->whole.misused = true;
    return sequence->whole;
}

static struct run run_sequence(struct sequence *sequence)
{
    struct session *session = sequence->session;
    struct run *whole = &sequence->whole;
    struct error err = {0};
    const struct op *op;
    struct runs held;

    if (!ops_find(&session->checkpoint->ops, whole->op, &op, &err)) {
        /* A mistyped `groom trigger OP` must not take the turn of the reads. */
        if (session->background)
            retry_soon(session->wiki, &session->checkpoint->snapshot->policy);
        return misuse(sequence, &err);
    }
    if (session->background &&
        !(held_list(session->arena, session->wiki, session->repo, &held, &err) &&
          held_none_waiting(&held, session->branch, &err)))
        return defer(sequence, whole->op, &err);
    if (session->background && !(session->team && session->team->online) &&
        !journal_leaves_turn(session, &err)) {
        run_conclude(session->arena, whole, OUTCOME_DEFERRED, &err);
        return *whole;
    }
    if (op->steps.count == 0)
        add_op(sequence, op, false);
    else if (!add_steps(sequence, op, &err))
        PUSH(session->arena, &whole->steps, defer(sequence, whole->op, &err));
    return op->steps.count == 0 ? whole->steps.items[0] : sum_up(session->arena, whole);
}

struct run run_op(struct arena *arena, const struct run_request *request)
{
    AUTO_SESSION struct session session = {.arena = arena, .wiki = request->wiki};
    struct sequence sequence = {&session, request, request->maintainer};
    struct error err = {0};
    struct policy policy = policy_defaults(arena);
    bool readable = policy_load(arena, request->wiki, &policy, &err);
    const char *op = request->op ? request->op : policy.op;

    sequence.whole = run_new(arena, op);
    sequence.whole.dry_run = request->dry_run;
    sequence.whole.maintainer =
        request->maintainer ? request->maintainer->name : request->settings->maintainer;
    if (!readable)
        return defer(&sequence, op, &err);
    if (!request->maintainer &&
        !maintainer_find(request->settings->maintainer, &sequence.maintainer, &err))
        return misuse(&sequence, &err);
    if (!session_open(arena, request->wiki, request->settings, &session, &err))
        return defer(&sequence, op, &err);
    session.background = request->background;

    bool reached = reach_checkpoint(&session, request, &policy, &err);

    /* That a teammate does the work is no trouble, and is not logged. */
    if (!reached && request->background && session.team &&
        (err.code == EBUSY || err.code == EALREADY)) {
        run_conclude(arena, &sequence.whole, OUTCOME_DEFERRED, &err);
        refresh_marks(&sequence);
        return sequence.whole;
    }
    if (!reached)
        return defer(&sequence, op, &err);

    struct run run = run_sequence(&sequence);

    if (request->background && could_not_start(&sequence))
        retry_soon(request->wiki, &policy);
    if (request->background || session.team)
        refresh_marks(&sequence);
    return run;
}

struct run run_refused(struct arena *arena, const struct wiki *wiki, const char *op,
                       bool background, const struct error *cause)
{
    struct session session = {.arena = arena, .wiki = wiki};
    struct run run = run_new(arena, op);

    run.background = background;
    if (wiki)
        return step_defer(&session, run, cause);
    run_conclude(arena, &run, OUTCOME_DEFERRED, cause);
    return run;
}

bool run_catch_up(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                  bool waiting, struct error *err)
{
    AUTO_SESSION struct session session = {0};

    if (!session_open(arena, wiki, settings, &session, err))
        return false;
    session.background = true;
    return !waiting ||
           (session_use_current_branch(&session, err) && waiting_publish(&session, false, err));
}
