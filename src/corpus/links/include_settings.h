/* What a site's settings say about includes. */
#pragma once

#include "corpus/snapshot.h"

struct include_settings {
    struct str text;              /* of the marker file; empty when there is none */
    const struct yaml *values;    /* the same as a tree, or NULL */
    struct strings snippet_bases; /* the folders in pymdownx's `base_path` */
    struct strings snippet_files; /* and the files */
    struct strings appended;      /* the files of its `auto_append` that exist */
    bool snippet_bases_known;
};

struct include_settings include_settings_read(struct arena *arena, const struct snapshot *snapshot);
