/* What the user has staged, and what differs on disk. */
#pragma once

#include "git/tree.h"

/* Adds each path under `folder` at which the index differs from HEAD. */
MUST_USE bool status_staged(struct arena *arena, struct repo *repo, git_index *index,
                            const char *folder, struct strings *out, struct error *err);

/* The paths under `folder` that are staged, modified, deleted or untracked, sorted. */
MUST_USE bool status_dirty(struct arena *arena, struct repo *repo, const char *folder,
                           struct strings *out, struct error *err);
