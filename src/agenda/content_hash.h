/* A page's gist: a hash of what it says, which moving it or the pages that it links to leaves as
 * it was. Neither such an edit nor a change of line ends checks any fact. */
#pragma once

#include "base/str.h"

/* `path` is from the wiki's root, and `text` is followed by a NUL. */
uint64_t page_gist(const char *path, struct str text);
