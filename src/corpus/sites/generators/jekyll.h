/* The parts of the Jekyll profile. */
#pragma once

#include "corpus/sites/generators/jekyll_urls.h"
#include "corpus/sites/generators/site_files.h"

/* jekyll_links.c */

/* NULL when the page is not rendered. */
const char *jekyll_own_url(struct arena *arena, const struct site *site, const struct page *page);

const void *jekyll_build_table(struct arena *arena, const struct snapshot *snapshot);
bool jekyll_resolve(const struct query *query, const struct link *link, struct target *out);
bool jekyll_spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out);
const char *jekyll_url_folder(struct arena *arena, const struct site *site,
                              const struct page *page);

/* kramdown.c */
struct strings kramdown_slugs(struct arena *arena, const struct site *site,
                              const struct page *page);
struct strings kramdown_more_anchors(struct arena *arena, const struct site *site,
                                     const struct page *page);

/* Adds the value of each `id="..."` in the text. */
void kramdown_add_ids(struct arena *arena, struct str text, struct strings *ids);
