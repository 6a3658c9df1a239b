/* .gitignore rules, for the reading commands, which do not load libgit2. */
#pragma once

#include "base/str.h"

enum {
    GITIGNORE_MAX_BYTES = 1 << 20
};

/* The rules in force in one folder. NULL has none. */
struct gitignore;

/* `outer` with the rules of `file` on top; `outer` itself when that file is missing. The rules
 * apply below `folder`, which like every path here counts from the repository's root. */
const struct gitignore *gitignore_add(struct arena *arena, const struct gitignore *outer,
                                      const char *file, const char *folder);

/* The same for the text of such a file. */
const struct gitignore *gitignore_parse(struct arena *arena, const struct gitignore *outer,
                                        struct str text, const char *folder);

/* Judges the last name of the path only: the caller does not enter ignored folders. */
bool gitignore_matches(const struct gitignore *rules, const char *path, bool is_folder);
