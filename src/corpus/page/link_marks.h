/* Marks: how a link is traced from the parsed tree back to its bytes.
 *
 * cmark's inline positions are not exact, and it knows neither wikilinks nor
 * Hugo's shortcodes. So before parsing, everything that may be a link target
 * gets a numbered mark. cmark then decides what is a link and what is code, and
 * the marks that it leaves in each node say where that node was written. */
#pragma once

#include "corpus/page/syntax.h"

enum link_mark_kind {
    MARK_DESTINATION, /* these three stand before a target */
    MARK_DEFINITION,
    MARK_ATTRIBUTE,
    MARK_WIKILINK, /* the others stand in place of the text that they cover */
    MARK_HUGO,
    MARK_FOOTNOTE,
    MARK_LITERAL,
};

struct link_mark {
    enum link_mark_kind kind;
    struct span covered;
    struct span target;
    struct span label; /* of a wikilink or a definition */
    int line;
    bool embed;
    bool in_math;
};

struct link_marks {
    struct str bytes; /* the file that the spans refer to */
    VEC(struct link_mark);
};

static inline struct str span_text(struct str bytes, struct span span)
{
    return (struct str){bytes.ptr + span.start, span.end - span.start};
}

bool path_is_mdx(const char *path);

/* The page's body with marks in it. It has the same lines. */
struct str marks_insert(struct arena *arena, const struct page *page, struct link_marks *out);

/* Takes the text up to the next mark, and that mark, off `rest`. NULL takes all that is left. */
const struct link_mark *marks_next(const struct link_marks *marks, struct str *rest,
                                   struct str *before);

/* Adds marked text as it was written. */
void marks_restore(const struct link_marks *marks, struct str text, struct buf *out);

struct link_mark mark_of(enum link_mark_kind kind, const struct written_link *link);

/* What a reader sees of a wikilink: its label, or else its target. */
struct str wikilink_text(struct str bytes, const struct link_mark *mark);
