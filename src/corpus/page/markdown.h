/* A page's body as a cmark tree, with marks (see marks.h) in its text.
 *
 * The only user of cmark's parser. Safe on many threads, because of all
 * extensions it attaches only tables. */
#pragma once

#include "corpus/page/link_marks.h"

#include <cmark-gfm.h>

struct markdown {
    struct arena *arena;
    cmark_node *root;       /* NULL past a limit */
    const char *past_limit; /* which one, as a message */
    struct link_marks marks;
    int lines_before; /* of the file, before the body */
};

/* The tree lives in the arena and must not be changed. Needs the page's path, bytes and body_*. */
struct markdown markdown_parse(struct arena *arena, const struct page *page);

/* The node after `node` in reading order, going into it or over it, and staying below `top`. */
cmark_node *markdown_next(cmark_node *node, const cmark_node *top);
cmark_node *markdown_skip(cmark_node *node, const cmark_node *top);

/* The first and the last line of a block, in the file. */
int markdown_line(const struct markdown *markdown, cmark_node *block);
int markdown_last_line(const struct markdown *markdown, cmark_node *block);

/* The marked text of a text, code or HTML node. */
struct str markdown_literal(cmark_node *node);

/* What a reader sees of a node's children, on one line. */
const char *markdown_text(struct arena *arena, const struct markdown *markdown, cmark_node *node);

/* Describes a link or image node, but for its label. `line` is where the node is thought to be.
 * False for what only looks like a link, in a formula. */
bool markdown_link(struct arena *arena, const struct markdown *markdown, cmark_node *node, int line,
                   struct link *out);

/* The same for the mark of a wikilink or a Hugo reference. False for any other mark. */
bool markdown_marked_link(struct arena *arena, struct str bytes, const struct link_mark *mark,
                          struct link *out);
