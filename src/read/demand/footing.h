/* A footing: the part of a page that a mark is about. The mark stands until that part is edited.
 *
 * It is the page's `updated` date and, where one is known, a section. It is stored as text. */
#pragma once

#include "corpus/page/page.h"

/* A short name for exactly this text, in either style of line end. */
const char *text_version(struct arena *arena, struct str text);

/* For the section that has `line`; with 0, for no section in particular. */
const char *footing_at(struct arena *arena, const struct page *page, int line);

bool footing_holds(const char *footing, const struct page *page);

/* The first line of its section; 0 when it names none that the page has. */
int footing_line(const char *footing, const struct page *page);

/* The footing that `after` has in place of one that held on `before`. */
const char *footing_follow(struct arena *arena, const char *footing, const struct page *before,
                           const struct page *after);

/* The first line of the section that has most of these folded words, the rarer the better; or 0.
 * A page of one section has no other to choose. */
int section_with_words(const struct page *page, const struct strings *words);

/* The section that has `line`, with its heading and without its subsections. */
struct str section_text(const struct page *page, int line);
