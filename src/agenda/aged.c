/* Old and weak pages: where to look when nothing is known to be wrong. */
#include "agenda/cooldown.h"
#include "agenda/last_verified.h"
#include "agenda/priority.h"

#include <strings.h>

enum {
    MAX_AGED = 10,
    THIN_BYTES = 400,
};

static bool is_thin(const struct node *node)
{
    return node->page->bytes.len - node->page->body_start < THIN_BYTES;
}

static bool is_unsettled(const struct node *node)
{
    const char *confidence = page_field(node->page, "confidence");

    return confidence &&
           (strcasecmp(confidence, "emerging") == 0 || strcasecmp(confidence, "contested") == 0);
}

static bool is_uncited(const struct node *node)
{
    for (size_t i = 0; i < node->page->links.count; i++) {
        if (node->targets[i].state == TARGET_EXTERNAL)
            return false;
    }
    return !yaml_get(node->page->frontmatter, "sources");
}

static bool is_dead_end(const struct node *node)
{
    for (size_t i = 0; i < node->page->links.count; i++) {
        if (node->targets[i].page && node->targets[i].page != node->page)
            return false;
    }
    return true;
}

static const struct weakness {
    bool (*shows)(const struct node *node);
    double factor;
    const char *words;
} weaknesses[] = {
    {is_thin, 2, "it is very short"},
    {is_unsettled, 1.5, "its confidence is not established"},
    {is_uncited, 1.25, "it cites no source"},
    {is_dead_end, 1.25, "it links to no other page"},
};

/* Page -> the newest journal entry in which an op that handles age edited it. */
static struct map index_improvements(struct survey *survey)
{
    struct map improved = {.arena = survey->arena};

    EACH (entry, survey_journal(survey)) {
        const struct op *op;
        struct error unknown;

        if (!ops_find(survey->input->ops, entry->op, &op, &unknown) || !(op->handles & WORK_AGE))
            continue;
        EACH (page, &entry->changed) {
            if (!map_has(&improved, str_of(*page)))
                map_put(&improved, str_of(*page), entry);
        }
    }
    return improved;
}

static struct task appraise(struct survey *survey, const struct node *node, int64_t age)
{
    const char *path = node->page->path;
    double reads = demand_reads(&survey->demand, path);
    struct task task = {
        .work = WORK_AGE,
        .path = path,
        .reason = text_format(survey->arena, "not updated or checked for %s",
                              duration_format(survey->arena, age)),
        .cause = standing_of(survey, path)->name,
        .waits = survey->demand.counted && reads == 0 ? "nobody has read it lately" : NULL,
        .score = rank_page(reads, age),
    };

    for (size_t i = 0; i < COUNT_OF(weaknesses); i++) {
        if (weaknesses[i].shows(node))
            task.score *= weaknesses[i].factor;
    }
    return task;
}

static int compare_weakness(const void *left, const void *right)
{
    const struct task *a = left, *b = right;

    if (!a->waits != !b->waits)
        return a->waits ? 1 : -1;
    return a->score != b->score ? (a->score > b->score ? -1 : 1) : strcmp(a->path, b->path);
}

/* The editable pages of at least this age, weakest first. The index is only a list of others. */
static struct tasks weakest_pages(struct survey *survey, int64_t least_age)
{
    const struct snapshot *snapshot = survey->snapshot;
    struct map improved = index_improvements(survey);
    struct strings paths = {0};
    struct tasks tasks = {0};

    EACH (node, &snapshot->nodes) {
        const char *path = node->page->path;

        if (node->page != snapshot->entry && !snapshot_read_only(snapshot, path) &&
            !policy_append_only(&snapshot->policy, path))
            PUSH(survey->arena, &paths, path);
    }
    standings_load(survey, &paths);
    EACH (path, &paths) {
        const struct journal_entry *entry = map_get(&improved, str_of(*path));
        int64_t time = standing_of(survey, *path)->time;

        if (entry && entry->time > time)
            time = entry->time;
        int64_t age = time < survey->now ? survey->now - time : 0;
        if (age >= least_age)
            PUSH(survey->arena, &tasks, appraise(survey, snapshot_node(snapshot, *path), age));
    }
    cooldown_apply(survey, &tasks);
    SORT(&tasks, compare_weakness);
    return tasks;
}

void find_aged(struct survey *survey)
{
    struct tasks tasks = weakest_pages(survey, OLD_SECONDS);

    for (size_t i = 0; i < size_min(tasks.count, MAX_AGED); i++)
        survey_add(survey, tasks.items[i]);
}

void add_weakest_page(struct survey *survey, const struct op *op)
{
    struct tasks tasks = weakest_pages(survey, 0);

    if (tasks.count == 0)
        return;
    tasks.items[0].op = op->name;
    tasks.items[0].reason = "the weakest page, for its age and its readers";
    tasks.items[0].waits = NULL;
    survey_add(survey, tasks.items[0]);
}

const char *weakness_detail(struct survey *survey, const struct task *task)
{
    const struct node *node = snapshot_node(survey->snapshot, task->path);
    struct buf out = {.arena = survey->arena};

    buf_format(&out, "Linked from %s, and read %s lately.\n",
               text_counted(survey->arena, node->inbound, "page"),
               text_counted(survey->arena,
                            (size_t)(demand_reads(&survey->demand, task->path) + 0.5), "time"));
    for (size_t i = 0; i < COUNT_OF(weaknesses); i++) {
        if (weaknesses[i].shows(node))
            buf_format(&out, "A weakness: %s.\n", weaknesses[i].words);
    }
    return out.ptr;
}
