/* Carrying an intent out, and taking it back. Publishing and recovery share these.
 *
 * The files go first, then the index, and the branch last. Moving the branch is the one step
 * that is never undone, and there is no moment at which a commit by the user would revert it. */
#pragma once

#include "git/publish/intent.h"
#include "git/publish/publish.h"

/* Under the locks, with the slots filled. `index` is a copy at intent->next_index. Unless the
 * result is PUBLISH_DONE the branch has not moved, and intent_undo() is due. */
MUST_USE enum publish_result intent_apply(struct intent *intent, git_index *index,
                                          const char *commit, struct error *err);

/* Returns files and index entries to what they were, except where the user has edited or
 * committed them since. It does nothing if no file was swapped yet, or the branch has moved. */
MUST_USE bool intent_undo(struct intent *intent, struct error *err);

/* Releases the locks in any case. If `settled`, there is nothing left to undo and the record is
 * cleared; otherwise it stays for recovery. */
MUST_USE bool intent_end(struct intent *intent, bool settled, struct error *err);

/* Fills `err` for a file that the user is working on, and gives PUBLISH_BLOCKED. */
enum publish_result step_blocked(const struct intent *intent, const struct publish_step *step,
                                 const char *state, struct error *err);
