/* Rest: work that a run has tried is not offered again for a while, unless its cause changes.
 * Each further try doubles the rest. Local state, bounded in size. */
#pragma once

#include "agenda/survey.h"

MUST_USE bool cooldown_begin(const struct wiki *wiki, const struct tasks *tasks, struct error *err);

/* Makes the tasks wait that are resting. */
void cooldown_apply(struct survey *survey, struct tasks *tasks);
