/* The commits that brought one file from an earlier version to a later one. */
#pragma once

#include "git/repo.h"

/* Their ids, newest first, and at most `limit`. It looks back over a thousand commits, and gives
 * what it found when history cannot be read any further. */
struct strings file_commits(struct arena *arena, struct repo *repo, const char *since,
                            const char *tip, const char *path, size_t limit);
