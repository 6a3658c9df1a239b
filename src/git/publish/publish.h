/* Publishing: moves the current branch, the index and the work tree to a commit, wholly or not
 * at all, and never over the user's work. docs/publishing.md gives the protocol. */
#pragma once

#include "git/repo.h"

/* Fails with the cause when nothing could be published now: a merge or rebase under way, a
 * detached HEAD, someone's lock, a content filter on the pages. Call it before paying for an op. */
MUST_USE bool publish_ready(struct repo *repo, struct error *err);

enum publish_result {
    PUBLISH_DONE,
    PUBLISH_MOVED,   /* the branch is no longer at the commit's parent: rebuild and try again */
    PUBLISH_BLOCKED, /* not now (another branch, a lock, an edited file); `err` says why */
    PUBLISH_FAILED,  /* an error such as a full disk; the wiki is as it was */
};

/* The caller holds the run lock. When the user's git asks for signed commits, a signed copy is
 * published and `*commit` becomes its id; without a signature the result is PUBLISH_BLOCKED. */
MUST_USE enum publish_result publish(struct repo *repo, const char *branch, const char **commit,
                                     struct error *err);

/* Undoes a publish that was cut off before its branch moved, or finishes it if the user has
 * built on it since, and clears its locks. With no orphaned intent record it does nothing. */
MUST_USE bool publish_recover(struct repo *repo, struct error *err);
