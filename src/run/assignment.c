#include "run/assignment.h"

#include "agenda/answers.h"
#include "maintainer/job/prompt.h"
#include "maintainer/job/remarks.h"
#include "read/demand/marks.h"
#include "run/redact.h"

/* Tasks that wait come last, so that a second run by hand goes on where the first stopped. */
static struct tasks open_tasks(const struct attempt *attempt, const struct tasks *agenda)
{
    struct arena *arena = attempt->session->arena;
    struct tasks ready = {0}, waiting = {0};

    EACH (task, agenda) {
        struct tasks *list = task->waits ? &waiting : &ready;
        bool closed = task->answered && !attempt->step->request->again;

        if (!closed && !strings_has(&attempt->job.off_limits, task->path))
            PUSH(arena, list, *task);
    }
    EACH (task, &waiting)
        PUSH(arena, &ready, *task);
    return ready;
}

/* The findings of the job's pages, in the order of its tasks; then the warnings of other pages,
 * which start no run of their own. */
static const struct findings *open_findings(const struct attempt *attempt)
{
    struct arena *arena = attempt->session->arena;
    const struct job *job = &attempt->job;
    struct findings *lists = NEW_ARRAY(arena, struct findings, job->tasks.count + 1);
    struct findings *others = &lists[job->tasks.count];
    struct findings *open = NEW(arena, struct findings);
    struct map by_page = {.arena = arena};
    struct map answers = {.arena = arena};

    if (!attempt->step->request->again)
        answers = answers_load(arena, job->wiki);
    for (size_t i = 0; i < job->tasks.count; i++)
        map_put(&by_page, str_of(job->tasks.items[i].path), &lists[i]);
    EACH (finding, job->findings) {
        struct findings *own = map_get(&by_page, str_of(finding->path));
        /* No run can mend a read-only page, and the errors of any other page are resting. */
        bool is_extra = !own && finding->severity != SEVERITY_ERROR &&
                        !snapshot_read_only(job->draft->base, finding->path) &&
                        !strings_has(&job->off_limits, finding->path);

        if ((own || is_extra) && !finding->doubted && !answers_cover(&answers, finding))
            PUSH(arena, own ? own : others, *finding);
    }
    open->arena = arena;
    for (const struct findings *list = lists; list <= others; list++)
        EACH (finding, list)
            PUSH(arena, open, *finding);
    return open;
}

static void add_source_files(struct attempt *attempt)
{
    struct job *job = &attempt->job;

    EACH (task, &job->tasks)
        proposal_add_sources(attempt->session, &attempt->proposal, task->path);
    EACH (item, &attempt->proposal.evidence) {
        bool is_file = item->state == EVIDENCE_FOUND && !strstr(item->origin, "://");

        if (is_file && !strings_has(&job->source_files, item->origin))
            PUSH(job->arena, &job->source_files, item->origin);
    }
}

void assignment_choose(struct attempt *attempt)
{
    struct session *session = attempt->session;
    struct agenda_input input = session_agenda_input(session);
    struct job *job = &attempt->job;

    input.work = job->op->handles;

    struct tasks agenda =
        attempt->step->agenda ? *attempt->step->agenda : agenda_build(session->arena, &input);
    struct tasks open = open_tasks(attempt, &agenda);

    job->tasks = agenda_select(session->arena, &input, &open, job->op);
    if (job->op->handles & WORK_FINDINGS)
        job->findings = open_findings(attempt);
    job->tasks = attempt->run.tasks = prompt_shown_tasks(job);
    add_source_files(attempt);
}

static struct strings answers_given(const struct job *job)
{
    struct findings shown = prompt_shown_findings(job);
    struct strings names = {0};

    EACH (finding, &shown)
        if (finding->link && remark_made(job, REMARK_NO_TARGET, finding->path, finding->subject))
            PUSH(job->arena, &names, answer_for_link(job->arena, finding));
    EACH (task, &job->tasks)
        if (task->work == WORK_DUPLICATES &&
            remark_made(job, REMARK_NOT_DUPLICATE, task->path, task->cause))
            PUSH(job->arena, &names, answer_for_pair(job->arena, task->path, task->cause));
    return names;
}

static void raise_flags(const struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    struct page_flags flags = remark_flags(job);
    const struct marks *marks = marks_load(job->arena, job->wiki);
    struct error err;

    EACH (flag, &flags) {
        const char *note =
            text_format(job->arena, "groom's %s run doubts this page: %s", job->op->name,
                        text_redact(job->arena, job->settings, flag->note));

        /* A second flag would end the page's cooldown, and so pay for the same doubt each time. */
        if (!marks_reason(job->arena, marks, flag->path) &&
            !marks_flag(job->wiki, flag->path, note, &err))
            attempt_tell(attempt, err.message);
    }
}

void assignment_keep_remarks(const struct attempt *attempt)
{
    struct error err;

    /* Readers see a flag's note, so a maintainer whose draft was harmful is not believed. */
    if (attempt->run.outcome == OUTCOME_REJECTED)
        return;

    struct strings names = answers_given(&attempt->job);

    if (!answers_keep(attempt->job.wiki, &names, &err))
        attempt_tell(attempt, err.message);
    raise_flags(attempt);
}
