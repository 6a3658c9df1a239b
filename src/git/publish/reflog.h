/* The reflog entries of a publish. libgit2 would rewrite each log under one more lock. */
#pragma once

#include "git/internal.h"

/* Records in the logs of the branch and of HEAD that the branch has moved to `commit` from its
 * parent, unless they end with that already. The caller holds both locks. A log is an aid only,
 * so a failure leaves it as it was. */
void reflog_record(struct repo *repo, const char *branch, const char *commit);
