/* Demand: which pages are read, and what was searched for in vain. Local, and bounded in size.
 *
 * Recording is on the read path: it is one append, never fails and never waits.
 * It does nothing when policy or settings turn it off, in a wiki that is not
 * initialised, or inside a maintainer. */
#pragma once

#include "base/map.h"
#include "config/wiki.h"

void demand_record_reads(const struct wiki *wiki, const struct strings *paths);
void demand_record_miss(const struct wiki *wiki, const char *query);

/* How often a page was read, or a query missed. */
struct tally {
    const char *text;
    size_t count;
    double weight; /* the count, with each event decayed by its age */
};

struct tallies {
    VEC(struct tally *); /* in the order first seen */
    struct map by_text;
};

struct demand {
    bool counted; /* false: turned off, so both are empty */
    struct tallies reads;
    struct tallies misses; /* by query, with letter case folded */
};

struct demand demand_load(struct arena *arena, const struct wiki *wiki, int64_t now);

/* A page's decayed count of reads. */
double demand_reads(const struct demand *demand, const char *path);

/* What one read still counts for, this long after it. */
double demand_decay(int64_t seconds);
