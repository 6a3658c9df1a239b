/* Anchors: the names by which a link can reach a place inside a page. */
#pragma once

#include "base/map.h"
#include "corpus/page/page.h"
#include "corpus/sites/site.h"

enum slug_style {
    SLUG_GITHUB,
    SLUG_MKDOCS,
};

/* The anchor of each heading, by index: its {#id}, or else its slug. */
struct strings page_slugs(struct arena *arena, const struct page *page, enum slug_style style);

/* The ways in which a fragment can name a place. */
enum anchor_kind {
    ANCHOR_EXPLICIT = 1 << 0, /* id, name, {#id} or ^block */
    ANCHOR_GITHUB = 1 << 1,
    ANCHOR_MKDOCS = 1 << 2,
    ANCHOR_TEXT = 1 << 3, /* a heading's words, as Obsidian links to them */
    ANCHOR_SITE = 1 << 4, /* a slug by the profile's own rule */
};

struct anchors {
    struct map kinds;
};

/* Nearly every link names a usual anchor, and those are far quicker to find than all. */
enum anchor_depth {
    ANCHORS_USUAL, /* the page's ids, and its headings' slugs by the site's rule */
    ANCHORS_ALL,
};

const struct anchors *anchors_of(struct arena *arena, const struct site *site,
                                 const struct page *page, enum anchor_depth depth);

/* The same anchors, without the memory that finding them took. */
const struct anchors *anchors_copy(struct arena *arena, const struct anchors *anchors);

/* True when a decoded fragment is an anchor of one of the kinds, in any letter case. */
bool anchors_have(struct arena *arena, const struct anchors *anchors, const char *fragment,
                  unsigned kinds);
