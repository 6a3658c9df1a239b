/* The gate's view of a person's own change. It needs no model, and writes nothing but caches. */
#pragma once

#include "agenda/affected/affected.h"
#include "corpus/finding.h"
#include "git/changeset.h"

struct own_check {
    /* New errors are errors. All else is a warning, since people may change facts. */
    struct findings findings;
    struct affected_pages affected;
};

MUST_USE bool own_check_run(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                            const struct changeset *change, struct own_check *out,
                            struct error *err);
