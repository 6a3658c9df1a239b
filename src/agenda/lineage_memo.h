/* The lineages of a large wiki's pages, kept so that history is walked only for those that changed.
 */
#pragma once

#include "agenda/survey.h"
#include "git/lineage.h"

/* By path in the repository: the kept ones that are still true of the survey's commit. */
struct map lineages_recall(struct survey *survey);

void lineages_keep(struct survey *survey, const struct map *lineages);
