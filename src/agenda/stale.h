/* What has changed under a page that declares its sources. Private to agenda/. */
#pragma once

#include "agenda/cited.h"
#include "agenda/depends.h"

struct staleness {
    const char *since; /* the commit that `files` are compared with */
    struct deltas files;
    struct url_changes urls;
    const char *expired; /* the `stale_after` date, when it has passed */
};

struct staleness stale_examine(struct survey *survey, struct watch *watch, const struct page *page,
                               const struct depends *depends);

/* Today's name, from the wiki's root, of a source file that is gone; or NULL. */
const char *stale_new_name(struct survey *survey, const struct delta *file);

const char *stale_describe_file(struct survey *survey, const struct delta *file);
const char *stale_describe_url(struct arena *arena, const struct url_change *change);

/* A NULL `ptr` when the commit has no such file. */
struct str stale_file_text(struct survey *survey, const char *commit, const char *path);
