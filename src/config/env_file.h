/* The user's file of NAME=value lines, for runs that an agent or a scheduler starts without keys.
 */
#pragma once

#include "base/arena.h"

const char *env_file_path(struct arena *arena);

/* Sets each variable that has no value yet. A file that cannot be read sets none. */
void env_file_load(void);
