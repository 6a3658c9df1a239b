/* The git program, for the few things that libgit2 cannot do or does not know. */
#pragma once

#include "git/internal.h"

/* Runs `process`, whose argv holds git's arguments only, in the repository. It has no
 * terminal to ask on. Fails with git's own words unless git exits with 0. */
MUST_USE bool program_git(struct arena *arena, const struct wiki *wiki, struct process process,
                          struct str *out, struct error *err);

/* A setting as git itself reads it, with every kind of include; NULL when it is unset. `key` is
 * in lower case. */
const char *setting_text(struct repo *repo, const char *key);
bool setting_is_on(struct repo *repo, const char *key);
