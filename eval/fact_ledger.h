/* A ledger of what a wiki says, to count afterwards how much of it is left.
 *
 * It compares exact text and asks the gate nothing, so that it can catch the gate out. */
#pragma once

#include "corpus/snapshot.h"

/* The distinct sentences, table rows and code blocks of the pages, as a set. */
struct map ledger_of(struct arena *arena, const struct snapshot *snapshot);

/* How many of the ledger's facts the wiki still states. */
size_t ledger_surviving(const struct map *ledger, const struct snapshot *snapshot);
