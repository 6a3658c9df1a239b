/* Text and file names that are not UTF-8.
 *
 * Their encoding is never guessed. Such a page still has its links, so that what it links to stays
 * in use, but it counts as past a limit: it is not checked, edited or compared. */
#pragma once

#include "base/str.h"

/* Each gives the cause as a message, or NULL for UTF-8. */
const char *encoding_problem_of_text(struct arena *arena, struct str bytes);
const char *encoding_problem_of_name(struct arena *arena, const char *path);

/* Either of the two. */
const char *encoding_problem(struct arena *arena, const char *path, struct str bytes);
