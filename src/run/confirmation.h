/* Which of a run's pages may be recorded as checked and right.
 *
 * A confirmation ends the warnings to readers, so a maintainer's silence is not enough. A page is
 * left out while a correction to it is held, or was dropped, undone or denied, and while it still
 * has a value that its source replaced. */
#pragma once

#include "run/attempt.h"

/* Fills attempt->run.confirmed, for the pages as `change` leaves them. Returns why the first page
 * that was left out is not confirmed; NULL when there is none. */
const char *confirmation_decide(struct attempt *attempt, const struct change *change);
