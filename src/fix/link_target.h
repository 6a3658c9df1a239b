/* Finds the one file that a dead link can only have meant. Whether the link is dead at all is for
 * proof.h to say. */
#pragma once

#include "corpus/past.h"

struct finder;

/* `past` may be NULL. */
struct finder *finder_new(struct arena *arena, const struct snapshot *snapshot,
                          const struct past *past);

enum finder_rule {
    FOUND_IN_GIT, /* the target or the linking page was moved */
    FOUND_BY_NAME,
    FOUND_BY_SPELLING,
};

struct found_file {
    const char *path; /* NULL when there is none, or more than one */
    enum finder_rule rule;
};

struct found_file finder_file(struct finder *finder, const struct page *from,
                              const struct link *link);

/* True when git shows a file, since moved or removed, that the link led to. */
bool finder_once_led(struct finder *finder, const struct page *from, const struct link *link);

/* The one page that has a dead wikilink's name among its aliases, or NULL. */
const char *finder_aliased(struct finder *finder, const struct link *link);
