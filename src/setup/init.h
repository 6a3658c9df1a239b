/* Setting a wiki up: scaffolding a new one, adopting pages as they are, or joining a clone.
 *
 * No file that exists is changed, but for the config when `deliver` is given,
 * and the commit holds only what was written (or, in a
 * repository that is created for the wiki, the folder's files). On failure nothing is left. */
#pragma once

#include "config/wiki.h"

enum setup_kind {
    SETUP_SCAFFOLDED,
    SETUP_ADOPTED,
    SETUP_JOINED, /* the wiki had its config already */
};

struct setup {
    enum setup_kind kind;
    struct wiki wiki;
    bool created_repository;
    struct strings written;
    const char *commit; /* NULL when there was nothing to commit */
    const char *branch; /* that background runs commit to; NULL when HEAD is detached */
    const char *profile;
    const char *profile_described;
    size_t pages;
    size_t errors;
    size_t warnings;
    struct strings notes; /* what the user should know or do, as sentences */
};

/* Creates `folder` if need be, and opts this clone in to background runs. `title` may be NULL. */
MUST_USE bool setup_wiki(struct arena *arena, const char *folder, const char *title,
                         const char *deliver, struct setup *out, struct error *err);
