/* Prints diffs. groom-maintain only. */
#pragma once

#include "base/str.h"

/* Prints a unified diff as it is or, with `words`, with the changed words marked in place: by
 * colour where there is any, else as [-removed-]{+added+}. */
void print_diff(struct arena *arena, struct str diff, bool words);
