/* The URL that Jekyll gives each file: permalinks, collections, posts and what it leaves out.
 *
 * A name counts from the site's source folder. A URL starts with "/", is not encoded, and leaves
 * out `baseurl`. */
#pragma once

#include "corpus/page/page.h"

struct jekyll {
    const struct yaml *config; /* NULL when it could not be read */
    const char *prefix;        /* the wiki's path in its repository */
    struct strings generated;  /* how the URLs start that its plugins add */
    struct strings excluded;
    struct strings included;
    const char *collections_dir;
    bool relative_links; /* a link to a source file is turned into its URL */
    bool bare_pages;     /* markdown without frontmatter is rendered too */
    bool readme_index;
    bool redirects;
    bool has_theme;   /* it brings files of its own under assets/ */
    bool classic_ids; /* kramdown's own heading ids, and not GitHub's */
};

/* Where a file without frontmatter is copied to; NULL when it is left out. */
const char *jekyll_static_url(struct arena *arena, const struct jekyll *jekyll, const char *name);

/* Where a file is rendered; NULL when it is not. `page` needs only its frontmatter. A placeholder
 * whose value only a build knows stays in the URL. */
const char *jekyll_page_url(struct arena *arena, const struct jekyll *jekyll, const char *name,
                            const struct page *page);

/* The file that a build writes for a rendered file's URL. */
const char *jekyll_output(struct arena *arena, const char *name, const char *url);
