/* States of the repository in which nothing may be published. See also publish_ready(). */
#pragma once

#include "git/internal.h"

/* Fails with the cause during a merge, a rebase or their like, and on a detached HEAD. */
MUST_USE bool head_ready(struct arena *arena, struct repo *repo, const char **branch,
                         struct error *err);
