/* A page's standing: the point in history at which it was last known to be right.
 *
 * That is its last edit by a person or, when later, its last confirmation in the
 * journal. groom's other edits do not count: a repaired link checks no fact. */
#pragma once

#include "agenda/survey.h"

enum {
    OLD_SECONDS = 180 * SECONDS_PER_DAY /* a standing of this age is work for the agenda */
};

struct standing {
    struct strings commits;                   /* the page is right for its sources in any one */
    int64_t time;                             /* only for ranking and for people */
    const char *name;                         /* changes exactly when the standing does */
    const struct journal_entry *confirmation; /* NULL when it rests on an edit */
    const struct lineage *lineage;            /* NULL for a page that is not in git */
};

/* Works out the standing of these pages, in one walk of history. */
void standings_load(struct survey *survey, const struct strings *paths);

/* NULL until it is loaded. */
const struct standing *standing_of(const struct survey *survey, const char *path);
