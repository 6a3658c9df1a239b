/* From a change to the code, to the sections of the wiki that it may have made wrong.
 *
 * Two signs are added up: how well a page matches the terms of the diff, and how often it has
 * changed together with these files. The result says where to look, and proves nothing. A change
 * that touches only pages costs nothing here: neither the index nor history is read. */
#pragma once

#include "base/json.h"
#include "git/changeset.h"
#include "search/search.h"

enum {
    AFFECTED_SHOWN = 5
};

struct affected_page {
    const char *path;
    int line;
    const char *section; /* the heading of the likeliest one; "" before the first */
    struct str text;     /* of that section */
    const char *reason;
    struct strings names; /* of the change, that the section has; strongest first */
    double score;
    bool likely; /* worth a reader's time; never when the change has itself edited the section */
};

struct affected_pages {
    VEC(struct affected_page); /* best first */
};

struct affected_query {
    struct repo *repo;
    struct search_index *index;
    const struct changeset *change;
    size_t limit;
};

MUST_USE bool affected_rank(struct arena *arena, const struct affected_query *query,
                            struct affected_pages *out, struct error *err);

/* [{"path", "line", "section", "reason", "likely"}] */
json_t *affected_to_json(const struct affected_pages *pages);
