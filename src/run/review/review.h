/* What a person decides about a change: to accept it, drop it or undo it.
 *
 * Each takes the run lock and works on today's HEAD. One that fails has changed
 * nothing. `name` is as for run_lookup(). */
#pragma once

#include "config/settings.h"
#include "git/repo.h"
#include "run/record/run_record.h"

enum {
    MAX_DROP_REASON_BYTES = 500
};

struct decision {
    const char *name;
    struct strings edits; /* the ids of some of the run's edits; none means the whole run */
    bool force;           /* to accept: overrides new reasons to hold it, but never a rejection */
    const char *reason;   /* to drop: what later maintainers are told; may be NULL or empty */
};

/* The held run that `name` means. Takes no lock. */
MUST_USE bool review_find(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                          const char *name, struct run *out, struct error *err);

/* Publishes a held change on the current branch. If that has moved, or only some of the edits are
 * meant, the gate judges the result. Some edits become a run of their own, `out`, whose `rest` is
 * the run that still holds the others. */
MUST_USE bool review_accept(struct arena *arena, const struct wiki *wiki,
                            const struct settings *settings, const struct decision *decision,
                            struct run *out, struct error *err);

MUST_USE bool review_drop(struct arena *arena, const struct wiki *wiki,
                          const struct decision *decision, struct run *out, struct error *err);

/* Reverts a committed run in a new commit; with no name, this clone's latest one that still stands
 * on the current branch. `out` is the new run. */
MUST_USE bool review_undo(struct arena *arena, const struct wiki *wiki, const char *name,
                          struct run *out, struct error *err);

/* Commits a journal entry that says that the page is right today, and clears its marks. */
MUST_USE bool review_confirm(struct arena *arena, const struct wiki *wiki, const char *path,
                             struct run *out, struct error *err);
