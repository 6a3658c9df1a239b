/* A path inside a generator's own notation: {{ site.baseurl }}/a/ and {{ '/a/' | relative_url }} in
 * Jekyll, project:a.md and path:a.txt in MyST. */
#pragma once

#include "base/str.h"

struct wrapped {
    const char *opening; /* what stands before the path; "" when the target is not wrapped */
    const char *inner;   /* the target without the notation */
    const char *closing; /* what follows the path, unless a query or a fragment comes first */
};

struct wrapped wrapped_of(struct arena *arena, const char *target);

/* The length of the Liquid that wraps a path at the start of `text`, or 0. It may hold spaces. */
size_t wrapped_liquid_length(struct arena *arena, struct str text);
