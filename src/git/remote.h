/* The team's remote, reached through the user's own git and credentials.
 *
 * Nothing here prompts, runs a hook, or changes a ref that the user works with: what is fetched
 * lands under refs/groom/remote/. The caller has the user's consent, and holds the run lock. */
#pragma once

#include "git/repo.h"

#define UPKEEP_BRANCH "groom/upkeep"
#define UPKEEP_REF "refs/heads/" UPKEEP_BRANCH
#define LEASE_REF "refs/groom/lease"

struct remote {
    const char *name;
    const char *url; /* as it is written in git's config */
};

/* `origin`, or else the only remote. False when there is neither. */
bool remote_find(struct arena *arena, struct repo *repo, struct remote *out);

/* Commits; NULL for a ref that the remote lacks. */
struct remote_tips {
    const char *base_name; /* the branch that upkeep builds on */
    const char *base;
    const char *upkeep;
    const char *lease;
};

/* Fetches the three refs as they stood at one moment; the code EAGAIN says that there was none.
 * With no `base_name`, the base is the remote's default branch, or `usual_base` where it has none.
 */
MUST_USE bool remote_fetch(struct arena *arena, struct repo *repo, const struct remote *remote,
                           const char *base_name, const char *usual_base, struct remote_tips *out,
                           struct error *err);

/* The same without asking: the latest that groom or the user has fetched. */
struct remote_tips remote_last_seen(struct arena *arena, struct repo *repo,
                                    const struct remote *remote, const char *base_name,
                                    bool groom_fetches);

/* Moves the remote's `ref` from `expected` to `commit` in one atomic step, or fails. NULL stands
 * for no such ref. */
MUST_USE bool remote_push(struct arena *arena, struct repo *repo, const struct remote *remote,
                          const char *ref, const char *expected, const char *commit,
                          struct error *err);
