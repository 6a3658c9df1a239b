/* What became of the files that git once had.
 *
 * Git records no renames. It pairs a file that went with a like one that came, and two notes made
 * from one template are alike, so each pair is checked before it is believed. */
#pragma once

#include "corpus/past.h"

struct renames;

/* `past` may be NULL. */
struct renames *renames_new(struct arena *arena, const struct snapshot *snapshot,
                            const struct past *past);

/* Every path that a commit removed. */
struct strings renames_gone(const struct renames *renames);

/* The wiki with its removed files put back, in which a link leads where it once did. */
const struct snapshot *renames_undone(struct renames *renames);

/* The file that git pairs with one of those, or NULL. */
const char *renames_guess(const struct renames *renames, const char *gone);

/* The same, but only if the file kept its name or some text of its own. */
const char *renames_follow(struct renames *renames, const char *gone);

/* True when `path` stood beside `gone` as another file, and has not taken over its text. */
bool renames_rule_out(struct renames *renames, const char *gone, const char *path);
