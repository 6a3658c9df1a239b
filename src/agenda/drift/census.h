/* The census: how often the code at one commit has each name and path, and for each that it has
 * lost, the commit that removed it.
 *
 * It does not depend on the pages, so editing them costs no new walk of history. It is kept in the
 * wiki's cache, and moving it to another commit reads only what differs. Paths start at the
 * repository's root. */
#pragma once

#include "agenda/drift/name_roles.h"
#include "git/changeset.h"
#include "git/timeline.h"

/* Where a name stands. Each place is counted apart. */
enum place {
    PLACE_PRODUCT,
    PLACE_SUPPORT, /* see file_parts.h */
    PLACE_PATH,    /* a file or a folder, by its whole path or any tail of that */
    PLACE_COMMAND, /* the stem of a file or a folder among a program's commands */

    /* No history is kept of these. */
    PLACE_PROSE, /* comments and messages */
    PLACE_FOREIGN,
    PLACE_CHAIN,     /* "a.b" in code */
    PLACE_EXERCISED, /* in support code, as a call, a member or a key */
    PLACE_REDEFINED, /* support code has a function of this name */
    PLACE_MANIFEST,  /* under the empty name: the files that list a project's libraries */
};

struct loss {
    size_t position;  /* of the commit in `commits`; their count for a change not yet committed */
    const char *file; /* one that held the name until then, or was at the path */
};

/* A file of the counted commit whose bytes the clone lacks. */
struct unread_file {
    const char *path;
    struct object_id id;
};

struct name_tally {
    uint64_t key; /* 0 in a free slot */
    uint32_t count;
    uint32_t loss : 28; /* from 1, in `losses` */
    uint32_t role : 4;
};

struct census {
    struct arena *arena;
    struct repo *repo;
    struct object_ids commits;  /* first parents, oldest first; the last is the one counted */
    struct name_tally *tallies; /* a hash table */
    size_t used;
    size_t capacity;
    struct {
        VEC(struct loss);
    } losses;
    struct {
        VEC(struct unread_file);
    } unread;
    struct object_ids wanted; /* some objects that were absent: with them it would be better */
    uint64_t gaps;            /* old files and commits that could not be read */
    bool shallow;
    bool cut;     /* a limit ended the walk before the first commit */
    bool rewound; /* it was moved off commits that it had walked */
};

typedef void census_progress(const char *label, size_t done, size_t total);

/* The census at `commit`, from the cache as far as that goes unless `afresh`. `progress` may be
 * NULL. */
MUST_USE bool census_take(struct arena *arena, struct repo *repo, const struct wiki *wiki,
                          const char *commit, bool afresh, census_progress *progress,
                          struct census **out, struct error *err);

/* The census after a change. It knows only the losses that the change causes, so it walks no
 * history. */
MUST_USE bool census_after(struct arena *arena, struct repo *repo, const struct wiki *wiki,
                           const struct changeset *change, struct census **out, struct error *err);

struct fate {
    bool alive;
    const struct loss *loss; /* NULL while it is alive, and if it never was */
    enum name_role role;     /* the strongest that it had when it was lost */
    bool forgotten;          /* only a census taken afresh can tell */
};

struct fate census_fate(const struct census *census, enum place place, struct str name);

/* What narrowed the search, as sentences. */
void census_notes(const struct census *census, struct strings *out);
