/* Findings of drift that a person has said are false. They are kept in the wiki, so that the whole
 * team is spared them. */
#pragma once

#include "corpus/snapshot.h"

#define DISMISSED_FILE "_meta/dismissed.json"

struct dismissal {
    const char *subject;
    const char *page; /* NULL for every page */
};

struct dismissals {
    VEC(struct dismissal);
};

/* None when the snapshot has no such file. */
MUST_USE bool dismissals_read(struct arena *arena, const struct snapshot *snapshot,
                              struct dismissals *out, struct error *err);

/* A NULL `page` asks for every page. */
bool dismissals_cover(const struct dismissals *dismissals, const char *page, const char *subject);

/* Adds one to the file in the work tree, of which `snapshot` was taken. */
MUST_USE bool dismissals_add(const struct wiki *wiki, const struct snapshot *snapshot,
                             struct dismissal dismissal, struct error *err);
