/* What a page says, as parsed text: the view that fact checks and fixers compare.
 *
 * Blocks are computed on request, because validation and search do not need them. */
#pragma once

#include "corpus/page/page.h"

enum block_kind {
    BLOCK_HEADING,
    BLOCK_PARAGRAPH, /* also the text of a list item */
    BLOCK_TABLE_HEAD,
    BLOCK_TABLE_ROW,
    BLOCK_CODE,
    BLOCK_HTML,
};

enum piece_kind {
    PIECE_TEXT, /* emphasis is dropped, and a line break is a space */
    PIECE_CODE,
    PIECE_HTML, /* one inline tag or comment, as written */
    PIECE_CELL, /* starts a table cell; no text */
};

struct piece {
    enum piece_kind kind;
    struct str text;
    const char *target; /* as in link.target when this is (part of) a link's label; else NULL */
    enum link_form form;
    bool embed;
};

struct block {
    enum block_kind kind;
    int line;
    int last_line;
    int level;        /* of a heading; else the depth of list nesting */
    int group;        /* from 1, the same for all blocks of one (innermost) list or table; else 0 */
    int step;         /* from 1, the item's place in a numbered list; else 0 */
    bool quoted;      /* inside a block quote */
    const char *info; /* a code fence's info string; else "" */
    struct str text;  /* the pieces joined, cells by " | "; code and HTML as written, with LF */
    struct {
        VEC(struct piece);
    } pieces;
};

struct blocks {
    VEC(struct block);
};

/* In reading order, footnotes included. None for a page past a limit. */
struct blocks page_blocks(struct arena *arena, const struct page *page);
