/* The stat cache shows that the last listing still holds, for half the cost of a new one.
 *
 * It names each page, folder and .gitignore of that listing, with a sum of their stamps. Adding,
 * removing or renaming a file changes its folder's stamp, so no folder need be read. It is kept
 * only on file systems known to behave so. A torn or damaged stat cache does not add up. */
#pragma once

#include "search/listing.h"

/* Does nothing when a stamp is not settled, or the file cannot be written. */
void stat_cache_save(const struct listing *listing);

/* When true, `digest` is the one that a new listing would have. */
MUST_USE bool stat_cache_holds(const struct wiki *wiki, uint64_t *digest);
