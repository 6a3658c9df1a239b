/* Which pages share much of their wording, found in time linear in the wiki's size.
 *
 * Each page samples a few of its phrases, and one pass over the wiki finds who else has them. The
 * result is an estimate, for choosing which pairs to compare in earnest. */
#pragma once

#include "corpus/page/page.h"

struct overlap {
    size_t other; /* index of the page */
    double share; /* of this page's phrases that the other has too; a half or more */
};

struct overlaps {
    VEC(struct overlap);
};

/* A list for each page, by falling share. Among equals, and when very many pages share a phrase,
 * the earlier ones in `pages` come first. */
struct overlaps *overlaps_find(struct arena *arena, const struct page *const *pages, size_t count);
