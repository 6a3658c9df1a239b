/* Statements: what a page says, cut into the units that are compared across a change. */
#pragma once

#include "corpus/text/tokens.h"

enum statement_kind {
    STATEMENT_SENTENCE, /* ends at a full stop or a semicolon, or with its block */
    STATEMENT_HEADING,
    STATEMENT_COLUMNS, /* a table's head */
    STATEMENT_ROW,
    STATEMENT_CODE, /* a whole block */
    STATEMENT_HTML, /* a whole block */
};

struct written_links {
    VEC(struct link);
};

struct statement {
    enum statement_kind kind;
    const struct block *block;
    int line;
    struct str text; /* as a reader sees it */
    struct tokens tokens;
    /* The same for two statements that differ only in wrapping, markup, typography, capitals that
     * their place asks for, or where a link within the wiki leads. Code keeps its inner spacing. */
    const char *normal;
    struct written_links links; /* those that are not URLs, in order */
};

struct statements {
    VEC(struct statement);
};

/* In reading order, without the frontmatter. */
struct statements page_statements(struct arena *arena, const struct page *page);

/* What the line of a table row holds past the table's last column. */
struct str row_surplus(const struct block *row, struct str line);

/* The normal form of some tokens. In a title, any word may start with a capital. */
const char *tokens_normal(struct arena *arena, const struct tokens *tokens, bool is_title);

/* A quick test on the page's bytes: false when it lacks one of the statement's words. */
bool statement_may_stand_in(const struct statement *statement, const struct page *page);

/* Source text that starts at `line`, less the targets of the links that are written in it and
 * are not URLs. Those are added to `links`, unless it is NULL. */
struct str text_without_targets(struct arena *arena, const struct page *page, struct str text,
                                int line, struct written_links *links);

/* True when every statement of `page` stands in `other`. A repeat counts, and so does a tail that
 * was cut off in the middle of a sentence. */
bool page_contained_in(const struct page *page, const struct page *other);
