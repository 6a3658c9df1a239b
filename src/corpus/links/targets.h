/* A page without its link targets, for telling an edit of its text from one that repoints links. */
#pragma once

#include "corpus/page/page.h"

/* What to put in the place of one link's target. */
typedef const char *target_stand_in(struct arena *arena, const struct page *page,
                                    const struct link *link);

/* The page's bytes with each target replaced. A NULL `stand_in` removes them all. */
struct str page_without_targets(struct arena *arena, const struct page *page,
                                target_stand_in *stand_in);
