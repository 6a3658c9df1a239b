/* The assignment: what a paid maintainer is asked to work on, and what groom keeps of its remarks.
 * Internal to run/. */
#pragma once

#include "run/attempt.h"

/* Fills the job's tasks, findings and source files. They hold only what the prompt has room for, so
 * that nothing counts as tried which the maintainer did not see. */
void assignment_choose(struct attempt *attempt);

/* Remembers the maintainer's answers, and flags the pages that it reported. */
void assignment_keep_remarks(const struct attempt *attempt);
