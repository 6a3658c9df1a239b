/* The maintainer that needs no model: it runs the fixers that the op names. */
#include "base/path.h"
#include "fix/add_note.h"
#include "git/lineage.h"
#include "git/mentions.h"
#include "maintainer/job/job.h"

enum {
    MAX_ATTEMPTS = 5,
    SUMMARY_LINES = 40,
};

/* What the fixers ask of the repository. */
struct inquiry {
    const struct job *job;
    struct map mentions; /* found at the first question */
    bool mentions_unknown;
};

static const struct snapshot *work_tree(void *context)
{
    const struct job *job = ((const struct inquiry *)context)->job;
    const struct snapshot *snapshot;
    struct source source;
    struct error err;

    return source_from_disk(job->arena, job->wiki, &source, &err) &&
                   snapshot_build(job->arena, &source, job->draft->base, &snapshot, &err)
               ? snapshot
               : NULL;
}

static struct map last_changes(void *context, const struct strings *paths)
{
    const struct job *job = ((const struct inquiry *)context)->job;
    struct lineage_query query = {job->checkpoint, job->wiki->prefix};
    struct map lineages = {.arena = job->arena};
    struct map days = {.arena = job->arena};
    struct error err;

    EACH (path, paths)
        PUSH(job->arena, &query.paths, path_join(job->arena, query.folder, *path));
    if (!lineage_trace(job->arena, job->repo, &query, &lineages, &err))
        return days;
    for (size_t i = 0; i < paths->count; i++) {
        const struct lineage *lineage = map_get(&lineages, str_of(query.paths.items[i]));
        day_t *day = NEW(job->arena, day_t);

        if (lineage && lineage->origins.count && !lineage->cut_short) {
            *day = (day_t)(lineage->origins.items[0].time / SECONDS_PER_DAY);
            map_put(&days, str_of(paths->items[i]), day);
        }
    }
    return days;
}

static bool named_elsewhere(void *context, const char *path)
{
    struct inquiry *inquiry = context;
    const struct job *job = inquiry->job;

    if (!inquiry->mentions.arena) {
        struct strings pages = {0};
        struct error err;

        EACH (node, &job->draft->base->nodes)
            PUSH(job->arena, &pages, node->page->path);
        inquiry->mentions_unknown =
            !mentions_find(job->arena, job->repo, &pages, &inquiry->mentions, &err);
    }
    return inquiry->mentions_unknown || map_has(&inquiry->mentions, str_of(path));
}

static bool is_edited(const struct draft *draft, const char *path)
{
    EACH (edit, &draft->edits)
        if (text_equal(edit->path, path))
            return true;
    return false;
}

/* What the next attempt leaves out. */
struct refused {
    struct strings pages;
    struct strings entries; /* pages whose entry in the index the gate objects to */
};

/* Sets aside each edited page that the gate objects to or, in the index, only the new entry. False
 * when there is none. */
static bool set_aside_refused(struct job *job, const struct fix_context *context,
                              struct refused *refused)
{
    size_t count = refused->pages.count + refused->entries.count;
    struct judgement judgement;
    struct error err;

    if (!job->check(job, &judgement, &err) || judgement.verdict == VERDICT_PASS)
        return false;
    EACH (finding, &judgement.findings) {
        /* That the policy wants a person to see a fix is no objection to it. */
        if (finding->severity < SEVERITY_HOLD || text_equal(finding->rule, "policy.review") ||
            !is_edited(job->draft, finding->path))
            continue;

        struct strings entries = fix_entries_behind(context, finding);

        EACH (path, &entries)
            PUSH(job->arena, &refused->entries, *path);
        if (!entries.count && !strings_has(&refused->pages, finding->path))
            PUSH(job->arena, &refused->pages, finding->path);
    }
    return refused->pages.count + refused->entries.count > count;
}

static const char *summarise(struct arena *arena, const struct strings *notes)
{
    struct buf out = {.arena = arena};

    if (notes->count <= 1)
        return notes->count ? notes->items[0] : "Found nothing that has exactly one right fix";
    buf_format(&out, "Made %zu fixes\n", notes->count);
    for (size_t i = 0; i < size_min(notes->count, SUMMARY_LINES); i++)
        buf_format(&out, "\n- %s", notes->items[i]);
    if (notes->count > SUMMARY_LINES)
        buf_format(&out, "\n- and %zu more", notes->count - SUMMARY_LINES);
    return out.ptr;
}

static bool ready(const struct settings *settings, const struct op *op, struct error *err)
{
    (void)settings;
    if (!op->fixers)
        return FAIL_HINT(err, "choose a model with --maintainer, or a program with --command",
                         "the built-in maintainer cannot do '%s'", op->name);
    return true;
}

/* The gate judges a change as a whole, so one fix that it refuses would sink the others on every
 * run. The fixers start again without that page. */
static bool run(struct job *job, struct error *err)
{
    struct inquiry inquiry = {job};
    const struct fix_history history = {&inquiry, job->past, work_tree, last_changes,
                                        named_elsewhere};
    struct refused refused = {0};
    struct fix_context context;

    (void)err;
    EACH (path, &job->off_limits)
        PUSH(job->arena, &refused.pages, *path);
    for (int attempt = 1;; attempt++) {
        context =
            (struct fix_context){job->draft,    &refused.pages, job->today,
                                 job->findings, &history,       .unlistable = &refused.entries};
        fix_all(&context, job->op->fixers);
        EACH (task, &job->tasks) {
            if (task->work == WORK_NOTED)
                fix_add_note(&context, task->path, task->detail);
            if (task->work == WORK_RENAMED)
                fix_renamed_path(&context, task->path, task->cause, task->detail);
        }
        /* Those two are meant to be held. */
        if (!context.notes.count || job->tasks.count > 0 || attempt == MAX_ATTEMPTS ||
            !set_aside_refused(job, &context, &refused))
            break;
        *job->draft = *draft_new(job->draft->arena, job->draft->base);
    }
    job->summary = summarise(job->arena, &context.notes);
    return true;
}

const struct maintainer builtin_maintainer = {.name = "builtin", .ready = ready, .run = run};
