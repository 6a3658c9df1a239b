/* The parts of the profile for Sphinx with MyST. */
#pragma once

#include "corpus/sites/generators/site_files.h"

struct sphinx {
    const char *prefix; /* the wiki's path in its repository */
    struct strings excluded;
    struct strings built; /* the names of folders in which a build writes pages */
    long heading_anchors; /* the deepest heading that also has GitHub's slug */
    bool has_objects;     /* a build finds more names, in code or in other projects */
    bool folder_urls;     /* it is known to be built with `dirhtml` */
    bool plain_links;     /* links are left as they are written */
};

/* sphinx_labels.c */

/* The labels that a source defines, whether it is markdown, reStructuredText or a notebook. */
struct strings sphinx_labels(struct arena *arena, const char *path, struct str text);

/* The files that it includes, as written. */
struct strings sphinx_includes(struct arena *arena, struct str text);

struct strings sphinx_slugs(struct arena *arena, const struct site *site, const struct page *page);
struct strings sphinx_more_anchors(struct arena *arena, const struct site *site,
                                   const struct page *page);

/* sphinx_links.c */

/* The file's name if Sphinx builds it as a page; else NULL. */
const char *sphinx_document(struct arena *arena, const struct site *site, const char *path);

const void *sphinx_build_table(struct arena *arena, const struct snapshot *snapshot);
bool sphinx_resolve(const struct query *query, const struct link *link, struct target *out);
bool sphinx_spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out);
