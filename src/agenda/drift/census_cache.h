/* The census on disk. The file is safe to delete, and one that is damaged or of another version is
 * ignored. */
#pragma once

#include "agenda/drift/census.h"

/* Fills an empty census. False leaves it empty. */
bool census_load(struct census *census, const struct wiki *wiki);

/* A cache that cannot be written only costs time. */
void census_save(const struct census *census, const struct wiki *wiki);
