/* Which files each recent commit changed, to learn what changes together.
 *
 * It follows the first parent of a merge, so a merged branch counts as one commit. Where a clone
 * lacks history or objects, the list is shorter. */
#pragma once

#include "git/repo.h"

struct commit_files {
    const char *commit;
    struct strings paths; /* from the wiki's root; none for a commit that swept the repository */
};

struct commit_list {
    VEC(struct commit_files); /* newest first */
};

/* The last two thousand commits up to `tip`, which may be NULL. They are kept in the wiki's cache
 * folder, so that only new commits are read. */
struct commit_list commit_files_recent(struct arena *arena, struct repo *repo, const char *tip);
