/* Text that is right to name what is gone: pages that record the past or a plan, and passages
 * that say that a thing was removed.
 *
 * The signs are English words, versions and dates. A page in another language is judged by its
 * path alone. */
#pragma once

#include "agenda/drift/taught.h"

/* Changelogs, migration guides, decision records, plans, audits, posts, archives and copies for an
 * older version. */
bool page_is_history(const struct page *page);

/* The same, as far as its path tells. */
bool path_is_history(const char *path);

/* True when the term's sentence, the one that leads to its example, or a heading above it speaks
 * of removal or of an earlier version. */
bool term_is_history(const struct blocks *blocks, const struct term *term);

/* True for a page that may record an intention or an investigation as well as describe the code. */
bool page_may_be_record(const struct page *page);
