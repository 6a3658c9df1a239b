/* Leads: the changes to the code that may have made a page wrong, though it declares no source.
 *
 * One comes from drift, or from a recent commit whose diff a section of the page matches. Both go
 * when the page is confirmed. */
#pragma once

#include "agenda/survey.h"
#include "read/demand/marks.h"

struct lead {
    const char *reason;
    const char *cause; /* stays the same for as long as the lead does */
    int line;
    bool certain;        /* sure enough to warn readers */
    const char *subject; /* the name that the code has lost, or NULL */
    const char *renamed; /* the new name of a path, or NULL */
    const char *since;   /* the commit before the change */
    const char *commit;  /* and the one that made it */
    const char *file;    /* that lost the name; NULL when the diff must tell which files count */
};

struct page_leads {
    VEC(struct lead); /* the certain ones first */
};

/* An empty store, which is filled at the first question. */
struct leads *leads_new(struct arena *arena);

/* NULL for a page with none. */
const struct page_leads *leads_of(struct survey *survey, const char *path);

/* The changed files behind a lead, from the wiki's root. */
struct strings lead_files(struct survey *survey, const struct page *page, const struct lead *lead);

/* The other pages that teach `subject`, as "path:line". */
struct strings leads_elsewhere(struct survey *survey, const char *path, const char *subject);
