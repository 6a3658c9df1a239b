/* The edits of a held run, each of which can be shown, accepted or dropped by itself.
 *
 * They are worked out from the held commit, so a change that any release held has them. */
#pragma once

#include "git/repo.h"
#include "run/edits/lone_edits.h"
#include "run/record/run_record.h"

struct held_edits {
    const char *base;        /* the commit that edits.change->before holds */
    struct lone_edits edits; /* none for a run that only confirms pages */
};

/* Also gives each of the run's findings the id of its edit. `reuse` is as for repo_snapshot().
 * To have each edit in a commit of its own, choose one more at a time for lone_edits_make(). */
MUST_USE bool held_edits_open(struct arena *arena, struct repo *repo, struct run *run,
                              const struct snapshot *reuse, struct held_edits *out,
                              struct error *err);

/* The choice that `ids` name. Fails for an id that the run does not have. */
MUST_USE bool held_edits_choose(struct arena *arena, const struct held_edits *held,
                                const struct run *run, const struct strings *ids, bool **out,
                                struct error *err);

/* The run's findings about one edit; with a NULL id, those about none. */
struct findings held_edit_findings(struct arena *arena, const struct run *run, const char *id);

/* The chosen edits as a new run that has a `proposal`, but no ref. */
MUST_USE bool held_edits_take(struct arena *arena, struct repo *repo, const struct held_edits *held,
                              const struct run *run, const bool *chosen, struct run *out,
                              struct error *err);

/* Stores the run again without the chosen edits, which have `landed` or else were dropped. */
MUST_USE bool held_edits_remove(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                                const struct held_edits *held, struct run *run, const bool *chosen,
                                bool landed, struct error *err);
