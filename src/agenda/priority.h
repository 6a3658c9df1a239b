/* The ranking of pages that need the same kind of work. Pure: the agenda and the staleness
 * experiment both call it. */
#pragma once

#include "base/compiler.h"

/* The square root of the read rate, times the age. `reads` is a decayed count, and `age` the
 * seconds since the page was last changed or confirmed. */
double rank_page(double reads, int64_t age);
