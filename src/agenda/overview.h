/* The whole agenda of a wiki, for its owner to look at. */
#pragma once

#include "agenda/agenda.h"

struct page_health {
    double reads;    /* decayed */
    int64_t checked; /* when it was last edited by a person, or confirmed */
    bool old;
    size_t findings;
    const char *stale; /* these two say why, or are NULL */
    const char *flagged;
};

struct overview {
    struct agenda_input input; /* the wiki as it was surveyed */
    struct tasks tasks;        /* those that wait included */
    struct strings notes;      /* what could not be checked */
    struct page_health *pages; /* one for each of the snapshot's nodes */
    bool reads_counted;
};

/* Surveys the commit at HEAD, which is what a run works on. For a wiki that is not initialised
 * it surveys the files on disk, with their history if git has one. */
MUST_USE bool overview_build(struct arena *arena, const struct wiki *wiki,
                             const struct settings *settings, bool check_urls, struct overview *out,
                             struct error *err);

/* [{"op", "path", "reason", "kind", "waits"}] */
json_t *agenda_to_json(const struct tasks *tasks, size_t limit);

/* Works out again which pages readers are warned of, from the last commit and without the web. */
MUST_USE bool overview_update_marks(struct arena *arena, const struct wiki *wiki,
                                    struct error *err);
