/* Drift as of a commit, which on a large wiki is kept until the next one. */
#pragma once

#include "agenda/drift/drift.h"

/* Like drift_find() for a snapshot of `input->commit`, but gives each finding's first line only. */
MUST_USE bool drifts_of_commit(struct arena *arena, const struct drift_input *input,
                               struct drifts *out, struct error *err);
