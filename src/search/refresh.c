#include "search/refresh.h"

#include "base/date.h"
#include "base/parallel.h"
#include "base/path.h"

#include <errno.h>

#define QUIET_SECONDS 0.3 /* before progress is shown */

enum {
    BATCH_PAGES = 256,
    BATCH_BYTES = 8 << 20,
    NO_STAMP = 0,
};

enum index_decision {
    VERDICT_INDEX,
    VERDICT_SAME,
    VERDICT_GONE,
};

struct index_job {
    struct document document; /* without text when it is to be read */
    size_t size;
    uint64_t stamp;
    const struct stored_page *old; /* or NULL */
    enum index_decision verdict;
    struct analysis analysis;
};

struct jobs {
    VEC(struct index_job);
};

/* One batch is analysed while the batch before it is written. */
struct pipeline {
    struct database *store;
    const char *root;
    struct jobs analysing;
    struct jobs writing;
};

/* A page that is too large or may not be read is still found by its name. */
static void read_page(struct arena *arena, const char *root, struct index_job *job)
{
    struct error err = {0};

    if (file_read(arena, path_join(arena, root, job->document.path), PAGE_MAX_BYTES,
                  &job->document.text, &err))
        return;
    job->document.text = str_of("");
    if (err.code == ENOENT)
        job->verdict = VERDICT_GONE;
    else if (err.code != EFBIG)
        job->stamp = NO_STAMP;
}

static void analyse(struct arena *arena, const char *root, struct index_job *job)
{
    if (!job->document.text.ptr)
        read_page(arena, root, job);
    if (job->verdict == VERDICT_GONE)
        return;
    if (job->old && job->old->hash == str_hash(job->document.text))
        job->verdict = VERDICT_SAME;
    else
        job->analysis = entry_analyse(arena, job->document.path, job->document.text);
}

/* Removals go first, because FTS5 starts a new segment whenever a row's id is lower than the
 * last. */
static void write_batch(struct database *store, const struct jobs *batch)
{
    EACH (job, batch) {
        if (job->verdict != VERDICT_SAME && job->old)
            store_remove(store, job->old->id);
    }
    EACH (job, batch) {
        if (job->verdict == VERDICT_INDEX)
            store_add(store, &job->analysis, job->stamp);
        else if (job->verdict == VERDICT_SAME && job->stamp != job->old->stamp)
            store_restamp(store, job->old->id, job->stamp);
    }
}

static void pipeline_step(struct arena *arena, size_t index, void *context)
{
    struct pipeline *pipeline = context;

    if (index == 0)
        write_batch(pipeline->store, &pipeline->writing);
    else
        analyse(arena, pipeline->root, &pipeline->analysing.items[index - 1]);
}

static struct jobs batch_from(const struct jobs *jobs, size_t first)
{
    struct jobs batch = {.items = jobs->items + first};

    for (size_t bytes = 0;
         first + batch.count < jobs->count && batch.count < BATCH_PAGES && bytes < BATCH_BYTES;)
        bytes += batch.items[batch.count++].size;
    return batch;
}

static void run_jobs(struct database *store, const char *root, const struct jobs *jobs,
                     void (*progress)(size_t done, size_t total))
{
    struct pipeline pipeline = {.store = store, .root = root};
    AUTO_ARENA struct arena *written = arena_new();
    double start = time_monotonic();
    bool shown = false;

    for (size_t done = 0; done < jobs->count && store->failure == SQLITE_OK;) {
        struct arena *analysed = arena_new();

        if (progress && time_monotonic() - start > QUIET_SECONDS) {
            progress(done, jobs->count);
            shown = true;
        }
        pipeline.analysing = batch_from(jobs, done);
        parallel_for(analysed, 1 + pipeline.analysing.count, pipeline_step, &pipeline);
        pipeline.writing = pipeline.analysing;
        done += pipeline.analysing.count;
        arena_free(written);
        written = analysed;
    }
    write_batch(store, &pipeline.writing);
    if (shown)
        progress(jobs->count, jobs->count);
}

/* In the order of the store, with new pages last. */
static int by_old_id(const void *left, const void *right)
{
    const struct index_job *a = left;
    const struct index_job *b = right;

    if (a->old && b->old)
        return (a->old->id > b->old->id) - (a->old->id < b->old->id);
    if (a->old || b->old)
        return a->old ? -1 : 1;
    return strcmp(a->document.path, b->document.path);
}

void refresh_from_disk(struct database *store, const struct listing *listing,
                       void (*progress)(size_t done, size_t total))
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map unlisted = {.arena = scratch};
    struct jobs jobs = {0};

    store_begin_changes(store);

    struct stored_pages stored = store_pages(scratch, store);

    EACH (page, &stored)
        map_put(&unlisted, str_of(page->path), page);
    EACH (page, &listing->pages) {
        const struct stored_page *old = map_get(&unlisted, str_of(page->path));
        uint64_t stamp = stamp_of(page);

        map_put(&unlisted, str_of(page->path), NULL);
        if (!old || old->stamp != stamp)
            PUSH(scratch, &jobs,
                 (struct index_job){.document = {page->path},
                                    .size = (size_t)page->size,
                                    .stamp = stamp_is_settled(listing, page) ? stamp : NO_STAMP,
                                    .old = old});
    }
    EACH (page, &stored) {
        if (map_get(&unlisted, str_of(page->path)))
            store_remove(store, page->id);
    }
    SORT(&jobs, by_old_id);
    run_jobs(store, listing->wiki->root, &jobs, progress);
    store_end_changes(store);
}

void refresh_add_documents(struct database *store, const struct documents *documents)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct jobs jobs = {0};

    EACH (document, documents)
        PUSH(scratch, &jobs, (struct index_job){.document = *document, .size = document->text.len});
    store_begin_changes(store);
    run_jobs(store, NULL, &jobs, NULL);
    store_end_changes(store);
}
