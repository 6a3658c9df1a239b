#include "agenda/agenda.h"

#include "agenda/cooldown.h"
#include "agenda/last_verified.h"
#include "agenda/noted.h"
#include "agenda/url_watch.h"
#include "read/demand/marks.h"

/* In the order of finding. Age comes first because it walks the history of every page, which
 * the others can then reuse. A higher tier outranks any score in a lower one. */
static const struct kind {
    enum op_work work;
    const char *name;
    int tier;
    void (*find)(struct survey *survey);
    const char *(*detail)(struct survey *survey, const struct task *task);
} kinds[] = {
    {WORK_AGE, "age", 1, find_aged, weakness_detail},
    {WORK_LOST, "lost", 8, find_lost, NULL},
    {WORK_STALE, "stale", 7, find_stale, stale_detail},
    {WORK_FLAGGED, "flagged", 7, find_flagged, flagged_detail},
    {WORK_NOTED, "noted", 6, find_noted, NULL},
    {WORK_RENAMED, "renamed", 5, find_renamed, NULL},
    {WORK_FINDINGS, "findings", 6, find_findings, NULL},
    {WORK_FOLLOWED, "followed", 5, NULL, followed_detail},
    {WORK_TOPICS, "topics", 5, NULL, topics_detail},
    {WORK_DUPLICATES, "duplicates", 4, find_duplicates, NULL},
    {WORK_UNWRITTEN, "unwritten", 3, find_unwritten, NULL},
    {WORK_MISSED, "missed", 2, find_missed, NULL},
};

static const struct kind *kind_of(enum op_work work)
{
    const struct kind *kind = kinds;

    while (kind->work != work && kind < kinds + COUNT_OF(kinds) - 1)
        kind++;
    return kind;
}

const char *work_name(enum op_work work)
{
    return kind_of(work)->name;
}

static int compare_urgency(const void *left, const void *right)
{
    const struct task *a = left, *b = right;
    int by_path = strcmp(a->path, b->path);

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return by_path ? by_path : strcmp(a->reason, b->reason);
}

struct tasks survey_agenda(struct survey *survey)
{
    struct map aged = {.arena = survey->arena};
    struct tasks agenda = {0};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].find && survey_wants(survey, kinds[i].work))
            kinds[i].find(survey);
    }
    find_scheduled(survey);
    cooldown_apply(survey, &survey->tasks);
    await_intervals(survey);

    EACH (task, &survey->tasks) {
        /* A page may be offered twice: for its age, and by an op's interval. */
        if ((task->waits && !survey->input->by_hand) ||
            (task->work == WORK_AGE && !map_add(&aged, str_of(task->path))))
            continue;
        if (task->score > 0)
            task->score =
                (task->slight ? 0 : kind_of(task->work)->tier) + task->score / (task->score + 1);
        PUSH(survey->arena, &agenda, *task);
    }
    SORT(&agenda, compare_urgency);
    return agenda;
}

struct tasks agenda_build(struct arena *arena, const struct agenda_input *input)
{
    struct survey survey = survey_start(arena, input);

    return survey_agenda(&survey);
}

/* A wiki may have several ops for one kind of work, but an interval belongs to one op. */
static bool suits(const struct task *task, const struct op *op)
{
    return text_equal(task->op, op->name) || (task->work & op->handles & ~SCHEDULED_WORK);
}

/* A page is one target, however many tasks it has. */
static void take_tasks(struct survey *survey, const struct tasks *agenda, const struct op *op)
{
    struct map pages = {.arena = survey->arena};
    long targets = 0;

    EACH (task, agenda) {
        bool known = *task->path && map_has(&pages, str_of(task->path));

        if (!suits(task, op) || (!known && op->max_targets > 0 && targets == op->max_targets) ||
            (*task->path && snapshot_read_only(survey->snapshot, task->path)))
            continue;
        targets += !known;
        map_add(&pages, str_of(task->path));
        PUSH(survey->arena, &survey->tasks, *task);
    }
}

struct tasks agenda_select(struct arena *arena, const struct agenda_input *input,
                           const struct tasks *agenda, const struct op *op)
{
    struct survey survey = survey_start(arena, input);

    take_tasks(&survey, agenda, op);
    if (survey.tasks.count == 0 && (op->handles & SCHEDULED_WORK))
        add_scheduled(&survey, op, "look for what is new", 0);
    if (survey.tasks.count == 0 && (op->handles & WORK_AGE))
        add_weakest_page(&survey, op);
    EACH (task, &survey.tasks) {
        const struct kind *kind = kind_of(task->work);

        task->op = op->name;
        if (kind->detail)
            task->detail = kind->detail(&survey, task);
    }
    return survey.tasks;
}

static bool take_in_news(const struct wiki *wiki, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct watch watch = watch_load(arena, wiki);

    watch_catch_up(&watch, OWNER_WIKI);
    return watch_save(&watch, err);
}

bool agenda_verified_after(struct arena *arena, const struct agenda_input *input, const char *path,
                           const char *commit)
{
    struct survey survey = survey_start(arena, input);

    standings_load(&survey, &(struct strings){.items = &path, .count = 1});

    const struct standing *standing = standing_of(&survey, path);

    if (!standing || !commit)
        return false;
    if (standing->confirmation)
        return !lineage_has(input->repo, commit,
                            survey_repo_path(&survey, standing->confirmation->path));
    EACH (edit, &standing->commits)
        if (!repo_contains(input->repo, commit, *edit))
            return true;
    return false;
}

void agenda_settle(const struct wiki *wiki, const struct tasks *tasks, bool finished)
{
    struct error unwritable; /* then the work is only offered again */

    if (tasks->count == 0 || !cooldown_begin(wiki, tasks, &unwritable))
        return;
    EACH (task, tasks) {
        if (finished && task->work == WORK_FOLLOWED && !take_in_news(wiki, &unwritable))
            return;
    }
}
