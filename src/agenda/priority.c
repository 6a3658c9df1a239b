#include "agenda/priority.h"

#include "base/date.h"

#include <math.h>

/* Checking each page at intervals of 1/sqrt(rate) gives the fewest stale reads for a fixed number
 * of checks, and always taking the largest sqrt(rate) * age settles into just those intervals.
 * One more read and one more hour keep unread and new pages in a useful order. */
double rank_page(double reads, int64_t age)
{
    double days = age > 0 ? (double)age / SECONDS_PER_DAY : 0;

    return sqrt(reads + 1) * (days + 1.0 / 24);
}
