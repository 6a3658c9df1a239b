/* Finds the page that a name means, as people and agents type names.
 *
 * The answer is always one of the wiki's own pages, whatever the name holds. */
#pragma once

#include "read/consult/consult.h"

/* A name that fits no page, or several equally, fails with the likely ones in the hint. */
MUST_USE bool place_find(struct arena *arena, struct reader *reader, const char *name,
                         struct place *out, struct error *err);
