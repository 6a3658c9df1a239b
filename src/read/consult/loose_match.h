/* Compares names however they are spelled. */
#pragma once

#include "base/str.h"

/* Only the letters and digits, folded: "Save & Load", "save--load" and "save_load" are equal. */
const char *name_squash(struct arena *arena, struct str name);

/* %20 and its kind decoded. */
const char *name_decode(struct arena *arena, const char *name);

/* For two squashed names: 0 when equal, small when one misspells or contains the other, and
 * SIZE_MAX when they are unlike. */
size_t name_distance(const char *typed, const char *known);

struct suggestion {
    const char *name;
    size_t distance;
};

struct suggestions {
    VEC(struct suggestion);
};

/* The nearest few, parted by commas; "" when none is near. */
const char *suggestions_list(struct arena *arena, struct suggestions *suggestions);
