/* Ties: which hunks make sense only together.
 *
 * The gate tells whether some hunks are harmful alone, but not whether they are half of
 * something: the new place of a moved passage does no harm while the old one stays. So a tie is
 * made on suspicion. One too many only keeps a sound edit waiting beside a doubtful one. */
#pragma once

#include "run/edits/hunks.h"

/* For each hunk, the index of the first hunk that it is tied to; its own when it is the first. */
const size_t *hunks_tie(struct arena *arena, const struct change *change,
                        const struct hunks *hunks);
