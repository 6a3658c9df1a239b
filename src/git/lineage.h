/* Lineage: which commit gave a file its content, and how two commits differ.
 *
 * Both go by ancestry and object ids, never by clocks. Unlike the rest of git/,
 * paths here start at the repository's root, which is "". */
#pragma once

#include "git/repo.h"

struct delta {
    const char *path;
    const char *before; /* object ids; NULL on the side that lacks the file */
    const char *after;
};

struct deltas {
    VEC(struct delta);
};

/* The files at or under `path` that differ. With a NULL `from`, all that `to` has there. */
MUST_USE bool lineage_compare(struct arena *arena, struct repo *repo, const char *from,
                              const char *to, const char *path, struct deltas *out,
                              struct error *err);

/* False also when this clone lacks the commit. With the path "", that is all it asks. */
bool lineage_has(struct repo *repo, const char *commit, const char *path);

/* A file as one commit left it. */
struct revision {
    const char *commit;
    int64_t time;
    const char *path; /* its name then */
    const char *id;
    bool same_content; /* it was passed because its content hash did not change */
};

struct revisions {
    VEC(struct revision);
};

struct lineage {
    struct revisions origins; /* several when a merge joined edits from its sides */
    bool cut_short;           /* the real origin may be older than a shallow clone's history */
    struct revisions passed;  /* the later edits that did not count, newest first */
};

struct lineage_query {
    const char *tip;
    const char *folder; /* holds all the paths */
    struct strings paths;
    /* True for an edit that does not count, so that the search goes on behind it. May be NULL. */
    bool (*passes)(void *context, const char *commit, const char *parent, const char *path);
    /* Versions of a page with one hash count as the same, also under two names. May be NULL. */
    uint64_t (*content_hash)(void *context, const char *path, struct str text);
    void *context;
};

/* Fills `out` with path -> struct lineage, for each path that the tip has. A plain rename is not
 * an edit. In a shallow clone, the oldest commit is the origin of all that it holds. */
MUST_USE bool lineage_trace(struct arena *arena, struct repo *repo,
                            const struct lineage_query *query, struct map *out, struct error *err);
