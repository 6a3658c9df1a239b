/* Held changes, kept on git refs so that they outlast local state.
 *
 * refs/groom/held/ID is a commit of the change on top of the commit that it was
 * judged against, with the run's record in its message. refs/groom/dropped/ID is
 * what remains of a dropped one: the record, and no edits. */
#pragma once

#include "git/repo.h"
#include "run/record/run_record.h"

/* This wiki's held changes, oldest first. */
MUST_USE bool held_list(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                        struct runs *out, struct error *err);
MUST_USE bool dropped_list(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                           struct runs *out, struct error *err);

/* Keeps `edits`, which apply to the commit `base`, and sets run->proposal. These three also tell
 * the launcher whether a change is waiting. */
MUST_USE bool held_store(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                         struct run *run, const char *base, const struct edits *edits,
                         struct error *err);
MUST_USE bool held_remove(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                          const struct run *run, struct error *err);
MUST_USE bool held_drop(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                        struct run *run, struct error *err);

/* A commit of `edits` on `parent`, for some edits of a larger change to stand on. No branch has it,
 * so the gate judges those edits again, by themselves, before they are published. */
MUST_USE bool held_base(struct arena *arena, struct repo *repo, const char *parent,
                        const struct edits *edits, const char **base, struct error *err);

/* Brings the launcher's note of a waiting change into line with the refs. */
void held_announce(struct arena *arena, const struct wiki *wiki, struct repo *repo);

/* Fails with the cause when one of `held` waits for the branch. */
MUST_USE bool held_none_waiting(const struct runs *held, const char *branch, struct error *err);
