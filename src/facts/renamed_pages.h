/* Succession: which new page each deleted page was renamed to, judged by their text. */
#pragma once

#include "corpus/change.h"

struct succession {
    struct map renamed; /* old path -> the const struct page that it became */
    struct map origin;  /* new path -> the const struct page that it was */
};

struct succession succession_of(struct arena *arena, const struct change *change);
