/* Cooldown: work that a run has tried is not offered again for a while, unless its cause changes.
 * Each further try doubles the wait. It is local state, and bounded in size. */
#pragma once

#include "agenda/survey.h"

MUST_USE bool cooldown_begin(const struct wiki *wiki, const struct tasks *tasks, struct error *err);

/* Marks as waiting each task whose cooldown has not ended. */
void cooldown_apply(struct survey *survey, struct tasks *tasks);
