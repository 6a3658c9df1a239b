/* Limits on a page's shape, checked in one pass before it is parsed.
 *
 * cmark takes quadratic time or memory on some input. The limits refuse that
 * input at once, and stand far above anything that people write. Fenced code is
 * exempt. What slips through meets the parser's own budget, in markdown.c. */
#pragma once

#include "base/str.h"

/* A message that names the first limit that the markdown passes, or NULL. A NUL follows `body`. */
const char *limit_passed(struct str body);
