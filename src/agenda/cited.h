/* The URLs in pages' `sources:`, and which of them changed since each page was last right. */
#pragma once

#include "agenda/url_watch.h"

struct citer {
    const char *path;
    struct strings urls;
    bool still_marked; /* an edit since it was marked has left the marked part alone */
};

struct citers {
    VEC(struct citer);
};

/* Brings the watch up to date with all the pages that cite URLs, after last_verified_load().
 * It asks the web only if the survey may. */
void cited_update(struct survey *survey, struct watch *watch, const struct citers *citers);

struct url_change {
    const char *url;
    const char *before; /* versions; NULL when it was gone at first sight */
    const char *after;
};

struct url_changes {
    VEC(struct url_change);
};

struct url_changes cited_changes(struct watch *watch, const struct citer *citer);
