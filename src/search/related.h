/* Ranks pages against many weighted terms at once, such as those of a diff or of a passage. */
#pragma once

#include "search/database.h"
#include "search/search.h"

/* Check the store for a failure afterwards. */
struct related_pages rank_related(struct arena *arena, struct database *store,
                                  const struct related_query *query);
