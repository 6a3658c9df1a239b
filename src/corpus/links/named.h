/* What the profiles share whose links give a page's name, title or id. Private to corpus/. */
#pragma once

#include "corpus/links/address.h"
#include "corpus/links/resolver.h"

/* Names, in any letter case, to places. A name stays with the first place that takes it. */
void names_add(struct map *names, const char *name, struct place place);
struct place names_find(struct arena *arena, const struct map *names, const char *name);

/* The place of one of the snapshot's pages. */
struct place place_of_page(const struct page *page);

/* The verdict on a link that leads to `place`, which must exist, with its fragment checked. */
struct target target_at(const struct query *query, const struct link *link, struct place place);

/* `path` without its extension. */
const char *path_without_extension(struct arena *arena, const char *path);

/* `text` with a hyphen for each of `signs`. */
const char *text_hyphenated(struct arena *arena, const char *text, const char *signs);
