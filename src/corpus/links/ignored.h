/* Paths that git ignores. A build makes such files, so a link to one is not dead. */
#pragma once

#include "corpus/source.h"

struct ignored;

/* Reads each .gitignore of the source when it is first needed. Only those count, and no local
 * exclude file, so that every clone agrees. */
struct ignored *ignored_new(struct arena *arena, const struct source *source);

/* `path` counts from the wiki's root and need not exist. Safe on many threads. */
bool ignored_covers(struct ignored *ignored, const char *path, bool is_folder);
