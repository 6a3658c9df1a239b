#include "search/dense/vectors.h"

#include "search/database.h"

#define SAME_MODEL 0.99F
#define BATCH_SECONDS 300.0

enum {
    BATCH_TEXTS = 32,
    PATIENCE_MS = 5000,
};

/* The format version is part of the table's name. */
static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS vectors_1(hash INTEGER PRIMARY KEY, vector BLOB NOT NULL)";

/* A distinct text. */
struct need {
    const char *text;
    int64_t hash;
    float *vector;
};

struct needs {
    VEC(struct need *);
    struct map by_hash;
};

static struct str key_of(const int64_t *hash)
{
    return (struct str){(const char *)hash, sizeof *hash};
}

static int64_t hash_of(const struct embedder *embedder, const char *text)
{
    return (int64_t)(str_hash(str_of(text)) ^ str_hash(str_of(embedder->model)));
}

static struct need *need_for(struct arena *arena, struct needs *needs, int64_t hash,
                             const char *text)
{
    struct need *need = map_get(&needs->by_hash, key_of(&hash));

    if (need)
        return need;
    need = NEW(arena, struct need);
    *need = (struct need){.text = text, .hash = hash};
    map_put(&needs->by_hash, key_of(&need->hash), need);
    PUSH(arena, needs, need);
    return need;
}

static void load(struct arena *arena, struct database *database, size_t dimensions,
                 const struct needs *needs)
{
    struct {
        VEC(int64_t);
    } unused = {0};

    database_run(database, SCHEMA);
    database_run(database, "BEGIN");

    sqlite3_stmt *row = database_statement(database, "SELECT hash, vector FROM vectors_1");

    while (database_step(database, row)) {
        int64_t hash = sqlite3_column_int64(row, 0);
        struct need *need = map_get(&needs->by_hash, key_of(&hash));
        const void *bytes = sqlite3_column_blob(row, 1);

        if (need && (size_t)sqlite3_column_bytes(row, 1) == dimensions * sizeof(float))
            need->vector =
                memcpy(NEW_ARRAY(arena, float, dimensions), bytes, dimensions * sizeof(float));
        else
            PUSH(arena, &unused, hash);
    }
    EACH (hash, &unused) {
        row = database_statement(database, "DELETE FROM vectors_1 WHERE hash = ?");
        sqlite3_bind_int64(row, 1, *hash);
        database_step(database, row);
    }
    database_end(database);
}

static void save(struct database *database, size_t dimensions, struct need *const *needs,
                 size_t count)
{
    database_run(database, "BEGIN IMMEDIATE");
    for (size_t i = 0; i < count; i++) {
        sqlite3_stmt *row = database_statement(database, "REPLACE INTO vectors_1 VALUES (?, ?)");

        sqlite3_bind_int64(row, 1, needs[i]->hash);
        sqlite3_bind_blob64(row, 2, needs[i]->vector, dimensions * sizeof(float), SQLITE_STATIC);
        database_step(database, row);
    }
    database_end(database);
}

/* Starts again with only the probe, which is the first need. */
static void start_over(struct arena *arena, struct database *database,
                       const struct vector_source *source, const struct needs *needs)
{
    size_t dimensions = source->embedder->dimensions;

    EACH (need, needs)
        (*need)->vector = NULL;
    needs->items[0]->vector =
        memcpy(NEW_ARRAY(arena, float, dimensions), source->probe, dimensions * sizeof(float));
    if (database->failure != SQLITE_OK && !database_damaged(database))
        return;
    database_wipe(database);
    database_run(database, SCHEMA);
    save(database, dimensions, needs->items, 1);
}

static bool embed_missing(struct arena *arena, struct database *database,
                          const struct vector_source *source, const struct needs *needs,
                          struct error *err)
{
    struct needs missing = {0};
    bool embedded = true;

    EACH (need, needs) {
        if (!(*need)->vector)
            PUSH(arena, &missing, *need);
    }
    for (size_t done = 0; done < missing.count && embedded; done += BATCH_TEXTS) {
        size_t count = size_min(missing.count - done, BATCH_TEXTS);
        const char *texts[BATCH_TEXTS];
        float *vectors[BATCH_TEXTS];

        source->progress("Embedding", done, missing.count);
        for (size_t i = 0; i < count; i++)
            texts[i] = missing.items[done + i]->text;
        embedded = embed(arena, source->embedder, texts, count, BATCH_SECONDS, vectors, err);
        for (size_t i = 0; i < count && embedded; i++)
            missing.items[done + i]->vector = vectors[i];
        save(database, source->embedder->dimensions, missing.items + done, embedded ? count : 0);
    }
    if (missing.count > 0)
        source->progress("Embedding", missing.count, missing.count);
    return embedded;
}

bool vectors_fill(struct arena *arena, const struct vector_source *source,
                  struct passages *passages, struct error *err)
{
    CLEANUP(database_close) struct database database;
    const struct embedder *embedder = source->embedder;
    struct needs needs = {.by_hash.arena = arena};
    const struct need *probe = need_for(arena, &needs, hash_of(embedder, PROBE_TEXT), PROBE_TEXT);

    EACH (passage, passages)
        need_for(arena, &needs, hash_of(embedder, passage->text), passage->text);
    database_open(&database, source->file);
    database_wait(&database, PATIENCE_MS);
    load(arena, &database, embedder->dimensions, &needs);
    if (database_damaged(&database) || !probe->vector ||
        vector_dot(probe->vector, source->probe, embedder->dimensions) <
            SAME_MODEL * vector_dot(source->probe, source->probe, embedder->dimensions))
        start_over(arena, &database, source, &needs);
    if (!embed_missing(arena, &database, source, &needs, err))
        return false;
    EACH (passage, passages)
        passage->vector =
            need_for(arena, &needs, hash_of(embedder, passage->text), passage->text)->vector;
    return true;
}
