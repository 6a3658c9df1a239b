/* What history says about one suspect: whether its page was written for code that had it. */
#pragma once

#include "agenda/drift/suspects.h"

struct witness {
    struct arena *arena;
    const struct census *census;
    struct map renames; /* commit -> its renames; start it as {.arena = arena} */
};

enum testimony {
    PAGE_CAME_LATER, /* its author knew, or meant something else */
    PAGE_UNSURE,     /* the clone lacks the old page, or the removal rewrote only some mentions */
    PAGE_LEFT_BEHIND,
};

/* Whether the page at `path`, from the repository's root, had the subject when the code lost it.
 * Text is followed into the page that it was moved from. */
enum testimony witness_page(struct witness *witness, const char *path,
                            const struct suspect_term *suspect);

/* True when the loss is over a year old, and the page has been revised many times since. Its
 * authors have had their chance to drop the name, so they most likely mean something that still
 * exists, as in another project. */
bool witness_outlived(const struct census *census, const char *path, const struct loss *loss);

/* Old path -> new path, for the files that the commit at `position` renamed. */
const struct map *witness_renames(struct witness *witness, size_t position);

/* A file as the commit at `position` left it. False when it is absent. */
MUST_USE bool witness_read(struct arena *arena, const struct census *census, size_t position,
                           const char *path, struct str *out);
