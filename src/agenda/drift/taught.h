/* What a page teaches: the paths, names, flags and keys in its code spans and code blocks.
 *
 * This only reads the page. Whether the code has or had them is for the census to say. */
#pragma once

#include "agenda/drift/name_roles.h"
#include "corpus/page/blocks.h"

enum term_kind {
    TERM_NAME,
    TERM_FLAG,    /* "--force" */
    TERM_KEY,     /* "a.b", which may also be a file's name or a member */
    TERM_PATH,    /* with a slash */
    TERM_COMMAND, /* "tool verb" */
};

struct term {
    enum term_kind kind;
    struct str text;
    struct str code; /* the span, or the line of a block, that `text` lies in */
    size_t block;    /* its index */
    bool in_example; /* in a code block */
    bool as_api;     /* written as a call, a member or a named argument */
};

/* In reading order. */
void terms_visit(const struct blocks *blocks, void (*visit)(void *context, const struct term *term),
                 void *context);

/* The term's line in the file. */
int term_line(const struct page *page, const struct blocks *blocks, const struct term *term);

/* Where `text` next has `name` as a whole, and not as a part of a longer word; or NULL. */
const char *find_whole(struct str text, struct str name);
