/* What became of the files that git once had.
 *
 * Git records no renames. It pairs a file that went with a like one that came, and two notes made
 * from one template are alike, so each pair is checked before it is believed. */
#pragma once

#include "corpus/past.h"

struct file_history;

/* `past` may be NULL. */
struct file_history *file_history_new(struct arena *arena, const struct snapshot *snapshot,
                                      const struct past *past);

/* Every path that a commit removed. */
struct strings file_history_removed(const struct file_history *renames);

/* The wiki with its removed files put back, in which a link leads where it once did. */
const struct snapshot *file_history_restored(struct file_history *renames);

/* The file that git pairs with one of those, or NULL. */
const char *file_history_guess(const struct file_history *renames, const char *gone);

/* The same, but only if the file kept its name or some text of its own. */
const char *file_history_follow(struct file_history *renames, const char *gone);

/* True when `path` stood beside `gone` as another file, and has not taken over its text. */
bool file_history_rules_out(struct file_history *renames, const char *gone, const char *path);
