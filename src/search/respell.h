/* Corrects the words of a query that no page has, from the words that the pages do have. */
#pragma once

#include "search/score.h"

/* The query with such words replaced by ones that are a single slip away; NULL when none is. */
const char *query_respell(struct arena *arena, struct database *store, const char *query,
                          const struct scorer *scorer);
