/* Telling groom's edits from other work in the same commit, as after an amend or a squash.
 *
 * The record of an edit has hashes of the file before and after, and of the lines that went and
 * came. It has none of the text, so that no search of the repository finds an outdated fact there.
 */
#pragma once

#include "base/json.h"
#include "git/repo.h"

/* Path -> record, for edits that are to be committed on top of `base`. Lives in the arena. */
json_t *own_edits_record(struct arena *arena, struct repo *repo, const char *base,
                         const struct edits *edits);

/* The edits to `commit` that take the recorded ones out of it and leave the rest. Fails when they
 * cannot be told apart, as when both changed one line. */
MUST_USE bool own_edits_revert(struct arena *arena, struct repo *repo, const char *commit,
                               json_t *records, struct edits *out, struct error *err);
