/* Which new page each deleted page was renamed to, judged by the statements that they share.
 *
 * It needs no git, so the gate can use it. For a rename in the wiki's history, see past.h. */
#pragma once

#include "corpus/change.h"

struct renames {
    struct map renamed; /* old path -> the const struct page that it became */
    struct map origin;  /* new path -> the const struct page that it was */
};

struct renames renames_in_change(struct arena *arena, const struct change *change);
struct renames renames_between(struct arena *arena, const struct snapshot *then,
                               const struct snapshot *now);
