/* Finds branches and past runs. Takes no lock and changes nothing. */
#pragma once

#include "git/repo.h"
#include "run/record/run_record.h"

MUST_USE bool branch_tip(struct arena *arena, struct repo *repo, const char *branch,
                         const char **commit, struct error *err);

/* The branch that background runs groom: the policy's, else the remote's default, else the one
 * that was current at `groom init`, else the current one. NULL when there is none. */
const char *wiki_branch(struct arena *arena, const struct wiki *wiki, const struct policy *policy,
                        struct repo *repo);

/* The commit before `tip` that added the run's journal entry; NULL when `tip` has no such entry. */
const char *run_landed(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                       const char *tip, const char *id);

/* Marks a killed run as committed if its commit reached the branch after all. */
void run_reconcile(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                   struct run *run);

/* The run log with killed runs reconciled, newest first. */
MUST_USE bool runs_recent(struct arena *arena, const struct wiki *wiki, struct runs *out,
                          struct error *err);

/* The run that `name` means: an id, the start or end of one, or the start of its commit. Looks
 * at held changes, the log, and then the journal, which also has the runs of other clones. */
MUST_USE bool run_lookup(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                         const char *name, struct run *out, struct error *err);

/* What a run changed, proposed or was refused. Empty when there was none, or it is gone. */
struct str run_diff(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                    const struct run *run);
