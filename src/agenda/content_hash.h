/* A hash of what a page says. It stays the same when the page moves, when the pages that it links
 * to move, and when its line ends change, because none of those edits checks a fact. */
#pragma once

#include "base/str.h"

/* `path` is from the wiki's root, and `text` is followed by a NUL. */
uint64_t page_content_hash(const char *path, struct str text);
