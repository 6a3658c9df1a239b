/* What an agent should hear after a read, after an edit, and before it stops. */
#pragma once

#include "config/wiki.h"

struct advice {
    struct arena *arena;
    const char *conversation; /* each thing is said once in it */
    struct strings lines;
};

void advise_on_read(struct advice *advice, const struct wiki *wiki, const char *page);
void advise_on_edit(struct advice *advice, const struct wiki *wiki, const char *page);
void advise_on_stop(struct advice *advice, const struct wiki *wiki);

/* NULL when all is well. */
const char *advice_text(const struct advice *advice);
