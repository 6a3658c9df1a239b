/* A change: two snapshots and their difference. Computed by groom, never reported to it. */
#pragma once

#include "corpus/draft.h"

struct file_change {
    struct edit edit;
    bool added;
    const struct page *before; /* NULL when the file is new or is not a page */
    const struct page *after;  /* NULL when the file is deleted or is not a page */
};

struct change {
    const struct snapshot *before;
    const struct snapshot *after;
    struct {
        VEC(struct file_change);
    } files; /* sorted by path */
};

const struct change *change_of(struct arena *arena, struct draft *draft);
struct strings change_paths(struct arena *arena, const struct change *change);
