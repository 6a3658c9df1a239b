/* Finds the one file that a dead link can only have meant. Whether the link is dead at all is for
 * proof.h to say. */
#pragma once

#include "corpus/past.h"

struct target_finder;

/* `past` may be NULL. */
struct target_finder *link_target_finder(struct arena *arena, const struct snapshot *snapshot,
                                         const struct past *past);

enum found_by {
    FOUND_IN_GIT, /* the target or the linking page was moved */
    FOUND_BY_NAME,
    FOUND_BY_SPELLING,
};

struct found_file {
    const char *path; /* NULL when there is none, or more than one */
    enum found_by rule;
};

struct found_file link_target_find(struct target_finder *finder, const struct page *from,
                                   const struct link *link);

/* True when git shows a file, since moved or removed, that the link led to. */
bool link_target_once_existed(struct target_finder *finder, const struct page *from,
                              const struct link *link);

/* The one page that has a dead wikilink's name among its aliases, or NULL. */
const char *link_target_by_alias(struct target_finder *finder, const struct link *link);
