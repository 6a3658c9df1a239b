/* The wiki's past, as git/ tells it to the layers that do not load git.
 *
 * A history that is shallow or cannot be read only gives less to go on. */
#pragma once

#include "corpus/snapshot.h"

struct past_changes {
    struct map renamed; /* old path -> today's, as git guesses by likeness */
    struct map removed; /* old path -> the last commit that held it */
    struct map edited;  /* a page's path -> struct strings * of commits with other versions of it */
};

struct past {
    void *context;
    const char *commit; /* the latest */
    /* Slow the first time. */
    const struct past_changes *(*changes)(void *context);
    bool (*read)(void *context, const char *commit, const char *path, struct str *out);
};
