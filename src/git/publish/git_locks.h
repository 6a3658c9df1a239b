/* Git's locks on the index, on HEAD and on the branch. Together they keep the user's commit, add,
 * checkout, stash and reset out while a publish is under way.
 *
 * Each lock file holds a line that names the intent's commit, and has it from the instant it
 * exists. So groom can always tell its own lock from one that git is holding. */
#pragma once

#include "git/publish/intent.h"

/* Takes those that this intent does not hold yet, waiting briefly for other programs. When one
 * stays taken, this fails with the code EEXIST. */
MUST_USE bool locks_take(const struct intent *intent, struct error *err);

/* False when someone has removed one. */
bool locks_held(const struct intent *intent);

/* Removes those that are this intent's, and no others. */
MUST_USE bool locks_release(const struct intent *intent, struct error *err);

/* Fails as locks_take() would, without taking any. */
MUST_USE bool locks_available(struct repo *repo, const char *branch, struct error *err);
