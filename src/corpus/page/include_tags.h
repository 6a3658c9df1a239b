/* The table of include syntaxes, and a reader for each. They look at the page's bytes in one pass,
 * and know nothing of its blocks. */
#pragma once

#include "corpus/page/include.h"

enum {
    INCLUDE_MAX_TAGS = 10000
};

/* One path in a tag. A toctree or a block of snippets has several. */
struct include_tag {
    struct span path;
    struct span part; /* empty when the whole file is taken */
    size_t start;     /* of the tag */
    enum include_kind kind;
    bool raw;            /* between {% raw %} and {% endraw %}, or in a Liquid comment */
    bool after_backtick; /* a code span is open where the tag starts */
};

struct include_tags {
    VEC(struct include_tag);
};

/* In the order of their paths. Escaped tags, URLs and computed paths are left out. It stops
 * at one more than INCLUDE_MAX_TAGS. */
struct include_tags include_tags_find(struct arena *arena, const struct page *page);
