/* The files of corpus-template/, filled in for one wiki. */
#pragma once

#include "corpus/snapshot.h"

struct template_values {
    const char *title;      /* any text; it stays text in YAML and in markdown */
    const char *profile;    /* NULL leaves the choice to the marker files */
    struct strings include; /* plain paths, which need no quoting */
};

/* Every file of a new wiki, by its path there. */
struct edits template_files(struct arena *arena, const struct template_values *values);
