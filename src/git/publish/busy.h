/* git holds no lock while a command waits for a hook, an editor or the network. Moving the branch
 * then would make it fail, and a hook may have set the user's unstaged edits aside, so that their
 * pages look clean. Internal to git/. */
#pragma once

#include "git/internal.h"

/* A git command that runs in this work tree and may move HEAD, such as "commit"; or NULL. One whose
 * hook waits for this process does not count. Always NULL on a system without Linux's /proc. */
const char *busy_command(const struct repo *repo);
