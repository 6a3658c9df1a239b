/* Work that git knows of and that a branch will take in later: fetched commits, and stashes.
 *
 * It merges without a conflict even when it removes the text that a deletion here relied on. */
#pragma once

#include "git/repo.h"

/* Fills `out` with each path of the wiki that such work touches -> its name for a message, as in
 * "origin/main" or "stash@{1}". The commits are those that `tip` lacks, on the branch's upstream,
 * on any remote's branch of the same name, and on the remote's default branch. A NULL `branch` is
 * a detached HEAD. Fetches nothing. */
MUST_USE bool unmerged_find(struct arena *arena, struct repo *repo, const char *branch,
                            const char *tip, struct map *out, struct error *err);
