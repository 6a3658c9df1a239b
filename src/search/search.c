#include "search/search.h"

#include "base/path.h"
#include "search/change_watch.h"
#include "search/rank.h"
#include "search/refresh.h"
#include "search/related.h"
#include "search/stat_cache.h"

#define INDEX_FILE "index.db"

enum {
    /* A lock is waited for about as long as a build of our own would take, but its holder may be
     * suspended. */
    MOST_PATIENCE_MS = 2000,
    PATIENCE_MS = 500,
    PATIENCE_BYTES_PER_MS = 2000,
};

struct search_index {
    struct database store;
    const struct wiki *wiki; /* NULL: the pages never change */
    const char *file;        /* NULL: in memory */
    struct search_options options;
    struct change_watch *watch; /* or NULL */
    bool in_step; /* the last visit left the store with `digest` and true to the disk */
    uint64_t digest;
};

/* One look at an up-to-date store. It may be tried several times. */
struct visit {
    struct arena *arena;
    void (*look)(struct visit *visit, struct database *store);
    const struct search_query *query;
    struct hits hits;
    const struct related_query *related_query;
    struct related_pages related;
    bool with_text;
    struct entries entries;
};

static void index_close(void *object)
{
    database_close(&((struct search_index *)object)->store);
}

static struct search_index *index_new(struct arena *arena, const char *file)
{
    struct search_index *index = NEW(arena, struct search_index);

    index->file = file;
    store_open(&index->store, file);
    arena_defer(arena, index_close, index);
    return index;
}

bool search_open(struct arena *arena, const struct wiki *wiki, const struct search_options *options,
                 struct search_index **out, struct error *err)
{
    if (!dir_exists(wiki->root))
        return FAIL_HINT(err, "check the wiki's folder", "%s is no longer there", wiki->root);
    *out = index_new(arena, path_join(arena, wiki->cache_dir, INDEX_FILE));
    (*out)->wiki = wiki;
    if (options)
        (*out)->options = *options;
    if ((*out)->options.long_lived)
        (*out)->watch = change_watch_new(arena, wiki);
    return true;
}

bool search_open_documents(struct arena *arena, const struct documents *documents,
                           struct search_index **out, struct error *err)
{
    struct search_index *index = index_new(arena, NULL);

    database_run(&index->store, "BEGIN");
    refresh_add_documents(&index->store, documents);
    database_end(&index->store);
    *out = index;
    return database_ok(&index->store, "a search index in memory", err);
}

bool search_open_snapshot(struct arena *arena, const struct snapshot *snapshot,
                          struct search_index **out, struct error *err)
{
    struct documents documents = {0};

    EACH (node, &snapshot->nodes)
        PUSH(arena, &documents, (struct document){node->page->path, node->page->bytes});
    return search_open_documents(arena, &documents, out, err);
}

/* The check and the look share a transaction, so no other process's update comes between. */
static bool visit_if_current(struct search_index *index, uint64_t digest, struct visit *visit)
{
    struct database *store = &index->store;

    database_run(store, "BEGIN");

    bool current = store_totals(store).digest == digest && digest != 0;

    if (current)
        visit->look(visit, store);
    database_end(store);
    index->digest = digest;
    return current && store->failure == SQLITE_OK;
}

static bool visit_listed(struct search_index *index, const struct listing *listing,
                         struct visit *visit)
{
    struct database *store = &index->store;

    database_wait(store,
                  (int)size_min((size_t)(PATIENCE_MS + listing->bytes / PATIENCE_BYTES_PER_MS),
                                MOST_PATIENCE_MS));
    if (visit_if_current(index, listing->digest, visit))
        return true;
    database_run(store, "BEGIN EXCLUSIVE");
    /* Whoever held the lock may have done the work. */
    if (store_totals(store).digest != listing->digest || listing->digest == 0)
        refresh_from_disk(store, listing, index->options.progress);
    index->digest = store_totals(store).digest;
    visit->look(visit, store);
    database_end(store);
    return store->failure == SQLITE_OK;
}

/* The remedies for a failed visit. Each returns false when it does not apply. */

static bool reopen(struct search_index *index)
{
    if (!index->file || index->store.failure == SQLITE_BUSY)
        return false;
    database_close(&index->store);
    store_open(&index->store, index->file);
    return true;
}

static bool rebuild(struct search_index *index)
{
    if (!index->file || !database_damaged(&index->store))
        return false;
    database_wipe(&index->store);
    return true;
}

/* An index that can be read but not written still spares most of a build. */
static bool copy_to_memory(struct search_index *index)
{
    struct database memory;

    if (!index->file || !index->store.handle)
        return false;
    store_open(&memory, NULL);
    database_wait(&index->store, 0);

    sqlite3_backup *backup =
        sqlite3_backup_init(memory.handle, "main", index->store.handle, "main");

    if (backup) {
        sqlite3_backup_step(backup, -1);
        sqlite3_backup_finish(backup);
    }
    database_close(&index->store);
    index->store = memory;
    index->file = NULL;
    return true;
}

static bool start_in_memory(struct search_index *index)
{
    database_close(&index->store);
    store_open(&index->store, NULL);
    index->file = NULL;
    return true;
}

/* Spares the listing when the watch or the stat cache shows that it would be the same. */
static bool visit_if_unchanged(struct search_index *index, struct visit *visit)
{
    uint64_t digest = index->digest;

    if (index->watch ? !change_watch_is_quiet(index->watch) || !index->in_step
                     : !stat_cache_holds(index->wiki, &digest))
        return false;
    if (visit_if_current(index, digest, visit))
        return true;
    /* The ordinary visit meets the failure again, with patience and remedies. */
    if (index->store.failure == SQLITE_BUSY)
        index->store.failure = SQLITE_OK;
    return false;
}

static bool visit_wiki(struct search_index *index, struct visit *visit, struct error *err)
{
    static bool (*const remedies[])(struct search_index * index) = {reopen, rebuild, copy_to_memory,
                                                                    start_in_memory};
    AUTO_ARENA struct arena *scratch = arena_new();
    struct listing listing;

    if (visit_if_unchanged(index, visit))
        return true;
    index->in_step = false;
    if (!listing_take(scratch, index->wiki, &listing, err))
        return false;
    if (index->watch)
        change_watch_cover(index->watch, &listing.pages);
    index->in_step = visit_listed(index, &listing, visit);
    for (size_t i = 0; i < COUNT_OF(remedies) && !index->in_step; i++)
        index->in_step = remedies[i](index) && visit_listed(index, &listing, visit);
    if (!index->watch)
        stat_cache_save(&listing);
    return database_ok(&index->store, "the search index", err);
}

static bool visit_index(struct search_index *index, struct visit *visit, struct error *err)
{
    if (index->wiki)
        return visit_wiki(index, visit, err);
    database_run(&index->store, "BEGIN");
    visit->look(visit, &index->store);
    database_end(&index->store);
    return database_ok(&index->store, "a search index in memory", err);
}

static void look_for_hits(struct visit *visit, struct database *store)
{
    visit->hits = rank_pages(visit->arena, store, visit->query);
}

bool search_run(struct arena *arena, struct search_index *index, const struct search_query *query,
                struct hits *out, struct error *err)
{
    struct visit visit = {.arena = arena, .look = look_for_hits, .query = query};
    bool done = visit_index(index, &visit, err);

    *out = visit.hits;
    return done;
}

static void look_for_related(struct visit *visit, struct database *store)
{
    visit->related = rank_related(visit->arena, store, visit->related_query);
}

bool search_related(struct arena *arena, struct search_index *index,
                    const struct related_query *query, struct related_pages *out, struct error *err)
{
    struct visit visit = {.arena = arena, .look = look_for_related, .related_query = query};
    bool done = visit_index(index, &visit, err);

    *out = visit.related;
    return done;
}

static void look_at_entries(struct visit *visit, struct database *store)
{
    struct stored_pages pages = store_pages(visit->arena, store);

    visit->entries = (struct entries){0};
    EACH (page, &pages) {
        struct entry entry;

        if (store_entry(visit->arena, store, page->id, &entry) &&
            (!visit->with_text || store_text(visit->arena, store, &entry)))
            PUSH(visit->arena, &visit->entries, entry);
    }
}

bool search_entries(struct arena *arena, struct search_index *index, bool with_text,
                    struct entries *out, struct error *err)
{
    struct visit visit = {.arena = arena, .look = look_at_entries, .with_text = with_text};
    bool done = visit_index(index, &visit, err);

    *out = visit.entries;
    return done;
}
