/* A snapshot's tables: files by path, by name and by URL, and anchors by page.
 *
 * Private to corpus/. Paths compare under Unicode normalisation. What few wikis
 * need is built on first use, and every lookup may run on many threads. */
#pragma once

#include "corpus/links/anchors.h"
#include "corpus/snapshot.h"

/* Something that exists; or, zeroed, nothing. */
struct place {
    const char *path;
    enum file_kind kind;
    const struct page *page;
};

/* From the snapshot's files and pages. A page that it shares with `earlier`, which may be NULL,
 * shares its anchors too. */
struct lookup *lookup_new(struct arena *arena, const struct snapshot *snapshot,
                          const struct snapshot *earlier);

/* In the wiki's own lists only. */
struct place lookup_listed(struct arena *arena, const struct snapshot *snapshot, const char *path);

/* Also among ignored files, behind symlinks, and in the rest of the repository. */
struct place lookup_path(struct arena *arena, const struct snapshot *snapshot, const char *path);

/* A file by its whole path, or by the end of it, in any letter case. The shortest path wins. */
struct place lookup_any_case(struct arena *arena, const struct snapshot *snapshot,
                             const char *path);
struct place lookup_name(struct arena *arena, const struct snapshot *snapshot, const char *name);

/* A page by the URL that its site gives it, written as a path in the wiki with no extension. */
struct place lookup_route(struct arena *arena, const struct snapshot *snapshot, const char *route);

/* What the profile's build_table() gives. That runs under the lock of these tables, so it may look
 * up only paths. */
const void *lookup_table(const struct snapshot *snapshot);

/* NULL when they cannot be known: the place is not markdown, is a drawing, or was not parsed. */
const struct anchors *lookup_anchors(const struct snapshot *snapshot, struct place place,
                                     enum anchor_depth depth);
