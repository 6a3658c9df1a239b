/* Carries out a move in the user's work tree. Git is not involved.
 *
 * Every new file is written beside its old one before anything is replaced, so a full disk or a
 * folder that cannot be written changes nothing. No file is overwritten that the move did not
 * read, or that was saved since. */
#pragma once

#include "corpus/draft.h"

/* `draft` lies over a snapshot of the folder `root`, and renames `from` to `to`. */
MUST_USE bool move_on_disk(const char *root, const struct draft *draft, const char *from,
                           const char *to, struct error *err);
