/* Raw sources: the articles and notes that a wiki's pages were written from.
 *
 * They lie in a folder `raw/`: inside the wiki, beside it, or at the repository's root. Paths start
 * at the wiki's root, so those outside it start with "../". */
#pragma once

#include "corpus/snapshot.h"

/* Those that lie outside the wiki: "../raw", the root's, both or neither. */
struct strings raw_folders_outside(struct arena *arena, const struct snapshot *wiki);

/* Every file of them all, be it a page or not. */
struct strings raw_files(struct arena *arena, const struct snapshot *wiki);

/* False unless the clean `path` is a raw source, and is text. */
bool raw_read(struct arena *arena, const struct snapshot *wiki, const char *path, struct str *out);
