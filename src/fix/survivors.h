/* Survivors: the pages that keep what a removed page said, and so what its removal relies on. */
#pragma once

#include "corpus/snapshot.h"

struct survivors {
    const struct page *removed;
    struct strings paths; /* few pages that hold its statements; the one with the most first */
    bool whole;           /* they hold all of them */
};

struct survivors_list {
    VEC(struct survivors);
};

/* Fills in the rest of each item from its `removed`. This reads every page of the wiki, once. */
void survivors_find(struct arena *arena, const struct snapshot *wiki, struct survivors_list *list);

/* True when removing the page would end an address that outsiders may use. A stray copy such as
 * "boiler-copy.md" was never meant as one, and a path that the site redirects lives on. */
bool removal_ends_address(const struct snapshot *wiki, const struct page *page,
                          const struct page *survivor);
