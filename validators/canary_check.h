/* Canaries in one snapshot: each pattern stands on its page. */
#pragma once

#include "corpus/finding.h"
#include "corpus/snapshot.h"

/* Adds canary.lost, canary.page and canary.slow. Fails when the canaries file is broken. */
MUST_USE bool check_canaries(struct arena *arena, const struct snapshot *snapshot,
                             struct findings *out, struct error *err);
