/* Whether a file whose links groom cannot follow may refer to another. */
#pragma once

#include "base/str.h"

/* False only when `bytes` show that they do not name `path`. Empty bytes stand for a file that
 * could not be read, and show nothing. */
bool unread_may_name(struct arena *arena, struct str bytes, const char *path);
