/* Suspects: the terms of a page that the census says are gone, and how sure that makes us. */
#pragma once

#include "agenda/drift/census.h"
#include "agenda/drift/taught.h"

struct suspect_term {
    const char *subject; /* as the page has it */
    const char *name;    /* as the code had it; for a path, from the repository's root */
    enum term_kind kind; /* a file's bare name is a path here */
    const struct loss *loss;
    bool certain;
    bool traceless;  /* it was the project's own, and nothing in the repository has it now */
    bool in_example; /* at least once */
    struct {
        VEC(int);
    } lines; /* each that teaches it, in order */
};

struct suspect_terms {
    VEC(struct suspect_term);
    bool incomplete; /* see `forgotten` in census.h */
};

/* One for each subject. `folder` is the page's, from the repository's root. May run on many
 * threads. */
struct suspect_terms suspects_find(struct arena *arena, const struct census *census,
                                   const struct page *page, const char *folder);
