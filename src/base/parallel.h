/* Runs independent pieces of work on all cores. */
#pragma once

#include "base/arena.h"

/* Calls `work` once for each index below `count`, and returns when all are done. Each thread
 * gets its own arena, which lives as long as `arena`. Small counts stay on the calling thread. */
void parallel_for(struct arena *arena, size_t count,
                  void (*work)(struct arena *arena, size_t index, void *context), void *context);

/* Calls `aside(context)` on another thread and `here(context)` on this one, and waits for both.
 * They must not share an arena. */
void parallel_pair(void (*aside)(void *context), void (*here)(void *context), void *context);
