/* Finds the notes that bear on a query. They are few, so they need no index, and a wiki that has
 * none pays for one file that is not there. */
#pragma once

#include "read/demand/notes.h"
#include "search/search.h"

/* The words of a text that tell its subject, folded as search folds them. */
struct strings keywords_of(struct arena *arena, const char *text);

/* How many of those stand in `text`, with the same ending or another. */
size_t keywords_found(const struct strings *keywords, struct str text);

/* The best few. A note has no tag, and lies at the path of its page. */
struct note_list notes_search(struct arena *arena, const struct wiki *wiki,
                              const struct search_query *query);

/* A line for each. NULL has none. */
struct str notes_describe(struct arena *arena, const struct note_list *notes);

/* One line that marks the note as unverified, and quotes at most `limit` bytes of it. */
const char *note_describe(struct arena *arena, const struct note *note, size_t limit);
