/* What the parts of the MkDocs model share: its settings, and the anchors that they give. */
#pragma once

#include "corpus/sites/generators/generator.h"

enum slugify {
    SLUGIFY_ASCII, /* Python-Markdown's default */
    SLUGIFY_UNICODE,
    SLUGIFY_PYMDOWN,
};

struct slug_options {
    enum slugify function;
    const char *separator;
    bool keeps_case;
};

struct mkdocs {
    bool folder_urls;
    struct strings excluded; /* these three hold patterns as in .gitignore */
    struct strings drafts;
    struct strings unlisted;
    struct strings generated;  /* the URLs that plugins add */
    struct strings redirected; /* the old names of pages */
    const char *theme_folder;  /* or NULL */

    struct strings languages; /* of the i18n plugin, the default one first */
    bool language_folders;    /* fr/a.md, and not a.fr.md */

    struct slug_options headings;
    struct slug_options tabs;
    bool has_tabs;
    bool has_tab_slugs;
    bool has_attributes;
    const char *footnote_separator; /* NULL without footnotes */
    const char *symbols;            /* a pattern for what extensions turn into symbols, or NULL */
};

/* mkdocs_settings.c */
const char *mkdocs_content(const struct site_reader *reader, const char *marker);
void mkdocs_read(const struct site_reader *reader, struct site *site);

/* mkdocs_anchors.c */
struct strings mkdocs_slugs(struct arena *arena, const struct site *site, const struct page *page);
struct strings mkdocs_anchors(struct arena *arena, const struct site *site,
                              const struct page *page);
bool mkdocs_may_gain(const struct page *page, const char *fragment);

/* A page's name, from the pages' folder, in the language with that index. */
const char *mkdocs_translation(struct arena *arena, const struct mkdocs *mkdocs, const char *name,
                               size_t language);
