/* The link graph: where each link leads, and which pages a reader can reach. Private to corpus/. */
#pragma once

#include "corpus/snapshot.h"

/* Completes a snapshot whose files and pages are in place. `earlier`, if any, lent it pages. */
void graph_build(struct arena *arena, struct snapshot *snapshot, const struct snapshot *earlier);
