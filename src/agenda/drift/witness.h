/* What history says about one suspect: whether its page was written for code that had it, and what
 * took its place. */
#pragma once

#include "agenda/drift/suspects.h"

struct witness {
    struct arena *arena;
    const struct census *census;
    struct map renames; /* commit -> its renames; start it as {.arena = arena} */
};

enum testimony {
    PAGE_CAME_LATER, /* its author knew, or meant something else */
    PAGE_UNKNOWN,    /* the clone lacks the old page */
    PAGE_LEFT_BEHIND,
};

/* Whether the page at `path`, from the repository's root, had the subject when the code lost it.
 * Text is followed into the page that it was moved from. */
enum testimony witness_page(struct witness *witness, const char *path,
                            const struct suspect_term *suspect);

/* The new name or path, written as the page wrote the old one; NULL unless git shows exactly one,
 * and the code still has it. */
const char *witness_replacement(struct witness *witness, const char *page,
                                const struct suspect_term *suspect);
