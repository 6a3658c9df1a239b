/* Whether text that groom cannot read as links may refer to a file. */
#pragma once

#include "corpus/snapshot.h"

/* False only when `bytes` show that they do not name `path`. Empty bytes stand for a file that
 * could not be read, and show nothing. */
bool unread_may_name(struct arena *arena, struct str bytes, const char *path);

/* True when the page's frontmatter, or a tag that groom does not know, holds a path to the file. */
bool unread_tags_name(const struct snapshot *snapshot, const struct page *page, const char *path);
