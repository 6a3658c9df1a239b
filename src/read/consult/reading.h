/* A page, or one section of it with its subsections, as it stands on disk. */
#pragma once

#include "config/wiki.h"

struct place {
    const char *path;    /* of a page */
    const char *section; /* a heading's text, slug or id, or an anchor; or NULL */
    size_t line;         /* or 0; means the section that holds it */
};

struct reading {
    const char *path;
    const char *section;      /* the heading; NULL for the whole page */
    struct str text;          /* as written, without a BOM */
    int line;                 /* where that starts */
    const char *stale;        /* why, or NULL */
    bool has_backlinks;       /* they were asked for */
    struct strings backlinks; /* "path:line" */
};

/* An unknown section fails with near headings in the hint. */
MUST_USE bool reading_load(struct arena *arena, const struct wiki *wiki, const struct place *place,
                           struct reading *out, struct error *err);

/* The links from other pages to this page. */
MUST_USE bool reading_add_backlinks(struct arena *arena, const struct wiki *wiki,
                                    struct reading *reading, struct error *err);
