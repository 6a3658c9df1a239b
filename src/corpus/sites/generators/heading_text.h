/* Headings as they are written, for generators whose slugs depend on more than the rendered text.
 */
#pragma once

#include "base/map.h"
#include "corpus/page/page.h"

struct written_heading {
    const char *text;   /* as rendered, without `braces` */
    const char *braces; /* the attributes at its end, such as " {#id .wide}"; or "" */
    const char *id;     /* from those, or NULL */
    struct str source;  /* its line, without the hashes */
    int line;
};

struct written_headings {
    VEC(struct written_heading);
};

struct written_headings written_headings(struct arena *arena, const struct page *page);

/* The heading's text without what the pattern, a part of the program, matches outside code. */
const char *heading_without(struct arena *arena, const struct written_heading *heading,
                            const char *pattern);

/* `slug`, or else the first of slug-1, slug-2 and so on that is not yet in `used`. Adds it there.
 */
const char *numbered_slug(struct map *used, const char *slug);

/* The page's lines, by number from 0. Those of frontmatter and fenced code are empty. */
struct strings prose_lines(struct arena *arena, const struct page *page);

/* The label of each footnote, and each term of a definition list, among those lines. */
struct strings footnote_labels(struct arena *arena, const struct strings *lines);
struct strings defined_terms(struct arena *arena, const struct strings *lines);

/* `text` without its HTML tags and the targets of its links. */
const char *without_markup(struct arena *arena, struct str text);
