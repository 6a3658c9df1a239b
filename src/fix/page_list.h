/* Reads an index as a list of pages, and writes entries in its manner. Nothing here edits. */
#pragma once

#include "fix/fixers.h"

#define OTHER_PAGES "Other pages"

/* An item of one of the index's bullet lists that starts with a link to a page. */
struct list_item {
    const struct link *link;
    const char *to;
    struct str bullet;
    int list;
    size_t end; /* after its last line, and after the items nested in it */
    bool among_others;
};

struct page_list {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct page *page;
    struct line_spans lines;
    struct {
        VEC(struct list_item);
    } items;
    const struct link *first_link; /* of its first entry, in a list or a table; or NULL */
    bool plain;                    /* it is little else than a list of pages, and is kept by hand */
};

/* The snapshot must have an entry page. */
struct page_list page_list_read(struct arena *arena, const struct snapshot *snapshot);

/* A line of the index, with its line end. */
struct str page_list_line(const struct page_list *index, int line);

/* A link to `page` in the form of `model`, or a plain one for NULL. NULL when that form cannot
 * lead there. */
const char *page_list_link(const struct page_list *index, const struct link *model,
                           const struct page *page);
