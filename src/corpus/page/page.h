/* A page: one markdown file, parsed once and immutable.
 *
 * Parsing depends only on the path and the bytes, never fails, and may run on
 * many threads. Lines count from 1 in the file, frontmatter included. */
#pragma once

#include "base/yaml.h"

enum {
    PAGE_MAX_BYTES = 8 << 20
};

#define PAGE_TOO_LARGE "it is larger than 8 MB"

/* Bytes [start, end) of the file. */
struct span {
    size_t start;
    size_t end;
};

struct heading {
    const char *text; /* as rendered, without a trailing {#id} */
    const char *id;   /* from {#id}, or NULL */
    int level;
    int line;
};

enum link_form {
    LINK_INLINE,    /* [label](target), and images */
    LINK_REFERENCE, /* [label][name]; the target is written in the definition */
    LINK_WIKI,      /* [[target#heading|label]] */
    LINK_HTML,      /* href, src, srcset or poster */
    LINK_HUGO,      /* {{< ref "target" >}} */
    LINK_INCLUDE,   /* a generator's tag that names a file: see include.h */
};

struct link {
    enum link_form form;
    const char *target; /* as written, with its fragment and without its label */
    const char *label;  /* rendered text; "" when there is none */
    int line;
    bool embed; /* an image, `src` or ![[...]] */
    bool in_frontmatter;
    /* Where the target is written: safe to rewrite, or empty when that is not known. Reference
     * links share their definition's. */
    struct span span;
    const char *definition; /* of a wikilink: the target in Foam's `[name]: target`, or NULL */
    bool unrendered;        /* inside Obsidian's %% ... %%, or a wikilink in a block of HTML */
    bool placed;            /* resolve it on the given page, though others include that page */
    const struct include *include; /* of the form LINK_INCLUDE; else NULL */
};

struct page {
    const char *path; /* from the wiki's root */
    struct str bytes; /* the whole file, followed by a NUL */
    bool crlf;
    bool label_first; /* its wikilinks were read as [[label|target]] */

    const struct yaml *frontmatter;          /* a map; NULL when absent or invalid */
    struct yaml_problem frontmatter_problem; /* `message` is set when it is invalid */
    struct span frontmatter_span;            /* between the fences; empty when there are none */
    const struct yaml *fields; /* `frontmatter`, or the simple lines of TOML or invalid YAML */
    size_t body_start;         /* after the BOM and the closing fence */
    int body_line;

    const char *title;   /* frontmatter, else the first heading, else the file name */
    const char *summary; /* `summary`, else `description`, else NULL */
    bool locked;
    bool includes; /* it pulls in text from elsewhere, which may bring more headings */
    int lines;
    const char *past_limit; /* the limit that stopped parsing, as a message; else NULL */

    struct {
        VEC(struct heading);
    } headings;
    struct {
        VEC(struct link);
    } links;                /* in order, external ones included */
    struct strings anchors; /* HTML `id` and `name`, {#id} and ^block ids */
};

/* .md, .markdown and .mdx in any letter case, outside _meta/, node_modules/ and hidden folders. */
bool path_is_page(const char *path);

/* True when a name in the path starts with a dot or is node_modules. */
bool path_is_hidden(const char *path);

/* index, _index and README: the pages that stand for their folder. */
bool path_is_folder_page(const char *path);

/* `path` and `bytes` (followed by a NUL) must outlive the page. */
const struct page *page_parse(struct arena *arena, const char *path, struct str bytes);

/* The page as a wiki reads it whose wikilinks give the label first, or one whose do not. */
const struct page *page_in_order(struct arena *arena, const struct page *page, bool label_first);

/* A page whose text is not available, for the reason given. */
const struct page *page_unread(struct arena *arena, const char *path, const char *reason);

/* A frontmatter scalar, or NULL. */
const char *page_field(const struct page *page, const char *key);
