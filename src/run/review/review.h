/* What a person decides about a change: to accept it, drop it or undo it.
 *
 * Each takes the run lock and works on today's HEAD. One that fails has changed
 * nothing. `name` is as for run_lookup(). */
#pragma once

#include "config/settings.h"
#include "run/record/run_record.h"

/* Publishes a held change on the current branch. If that has moved, the gate judges the combined
 * result; `force` then overrides new reasons to hold it, but never a rejection. */
MUST_USE bool review_accept(struct arena *arena, const struct wiki *wiki,
                            const struct settings *settings, const char *name, bool force,
                            struct run *out, struct error *err);

MUST_USE bool review_drop(struct arena *arena, const struct wiki *wiki, const char *name,
                          struct run *out, struct error *err);

/* Reverts a committed run in a new commit; with no name, this clone's latest one that still stands
 * on the current branch. `out` is the new run. */
MUST_USE bool review_undo(struct arena *arena, const struct wiki *wiki, const char *name,
                          struct run *out, struct error *err);
