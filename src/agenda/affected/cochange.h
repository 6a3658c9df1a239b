/* How often each page has changed together with some files of the code. */
#pragma once

#include "git/changeset.h"
#include "git/commit_files.h"

struct cochange {
    const char *page;
    double chance;    /* that a change to these files comes with one to the page, from 0 to 1 */
    const char *file; /* the one that it most surely follows; NULL when it has followed none */
    size_t together;  /* commits that changed that file and the page */
    size_t commits;   /* that changed that file */
};

struct cochanges {
    VEC(struct cochange); /* likeliest first */
};

/* Recent commits count most. */
struct cochanges cochanges_of(struct arena *arena, const struct commit_list *history,
                              const struct changeset *code);
