/* Whether upkeep is working, for `groom status`. Takes no lock and changes nothing. */
#pragma once

#include "agenda/lost.h"
#include "run/budget.h"

struct health {
    const struct snapshot *snapshot; /* of the work tree */
    size_t errors;
    size_t warnings;
    struct settings settings;
    const char *branch; /* that background runs groom; NULL outside git */
    json_t *delivery;   /* to the team, as the last run left it; NULL when runs commit directly */
    bool running;
    int64_t due;            /* when a read may next start a run */
    const char *off;        /* why no read can start one in this clone, or NULL */
    const char *unconfined; /* why an external maintainer could write anywhere, or NULL */
    struct {
        VEC(struct error);
    } stalls;         /* why the next background run would get nowhere */
    struct runs runs; /* newest first */
    struct runs held;
    struct lost_pages lost;
    struct spending day; /* the last 24 hours */
    struct spending month;
};

/* Fails only when the wiki itself cannot be read. */
MUST_USE bool health_check(struct arena *arena, const struct wiki *wiki, struct health *out,
                           struct error *err);
