/* Passages: the sections of pages, cut to a size that small embedding models read whole. */
#pragma once

#include "search/search.h"

struct passage {
    size_t entry; /* the indexes of its page and section */
    size_t section;
    size_t start;     /* in the file */
    const char *text; /* what is embedded: the title, the heading and the words */
    const float *vector;
};

struct passages {
    VEC(struct passage);
};

/* In the order of the entries, and at least one for each. No vectors yet. */
struct passages passages_of(struct arena *arena, const struct entries *entries);
