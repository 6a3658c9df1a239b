/* Papers: what arXiv says that they are, and how often Semantic Scholar has seen them cited. */
#pragma once

#include "base/date.h"
#include "web/evidence/services.h"

struct paper {
    const char *id; /* without its version */
    const char *title;
    const char *text;    /* title, authors, date and abstract */
    long citations;      /* -1 when unknown, which is not zero */
    const char *problem; /* why they are unknown */
};

struct papers {
    VEC(struct paper);
};

/* The best matches of the last two years, for plain words or a query in arXiv's syntax. */
MUST_USE bool arxiv_search(const struct service_client *lookup, const char *query, day_t today,
                           struct papers *out, struct error *err);

/* Adds the papers that exist. An id that is left out does not. */
MUST_USE bool arxiv_find(const struct service_client *lookup, const struct strings *ids,
                         struct papers *out, struct error *err);

/* Fills `citations`, or `problem`. */
void scholar_count_citations(const struct service_client *lookup, struct papers *papers);
