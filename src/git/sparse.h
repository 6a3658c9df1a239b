/* The pages that a sparse checkout leaves out of the work tree. */
#pragma once

#include "git/repo.h"

/* Each with its bytes as the index has them. They are empty when a partial clone lacks them, and
 * a page that is itself empty is left out. */
struct edits sparse_files(struct arena *arena, struct repo *repo);
