/* The parts of the link resolver, and the question that they share. Private to corpus/.
 *
 * A fallback in any of them must never turn a link to a deleted page into a link to another page,
 * unless the wiki's own tool would do the same. */
#pragma once

#include "corpus/links/lookup.h"

struct query {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct page *from;
    const char *folder; /* of `from` */
};

/* by_path.c: paths and URLs. */

/* Where `relative` leads from `folder`. NULL for no folder, and above the repository. */
const char *query_below(const struct query *query, const char *folder, const char *relative);
const char *query_repository_root(const struct query *query);
struct place query_file(const struct query *query, const char *path);
struct place query_place(const struct query *query, const char *path);
void query_try(const struct query *query, const char *folder, const char *relative,
               struct place *found);
bool names_page_file(const char *path);
struct place find_by_path(const struct query *query, const char *path);
struct place find_by_hugo_ref(const struct query *query, const char *path);
bool is_forge_page(const struct query *query, const char *path);

/* For a path that leads to no file: true when a site or its host may serve it all the same. */
bool path_may_be_served(const struct query *query, const char *path);

/* by_name.c: wikilinks. */

typedef struct place place_finder(struct arena *arena, const struct snapshot *snapshot,
                                  const char *path);

struct place find_note(const struct query *query, place_finder *find, const char *name);
struct place find_by_name(const struct query *query, const char *name);
bool name_may_stand_beside(const struct query *query, const char *name);

/* fragment.c: sets the state and the doubt of a target whose page lacks its fragment. */
void check_fragment(const struct query *query, const struct link *link, struct place place,
                    struct target *target);
