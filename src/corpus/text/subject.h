/* What a page's title and file name say that it is about. Two pages with the same text are still
 * two pages when these differ. */
#pragma once

#include "corpus/snapshot.h"

/* The words of a title or file name, less those that only mark a copy, such as "old" or "dup2". */
struct strings subject_words(struct arena *arena, const char *name);

/* Those words as one name_key(). */
const char *subject_key(struct arena *arena, const char *name);

/* Adds the subject_words() of a text, which may be NULL, to a set. */
void subject_add(struct map *set, const char *text);
size_t count_absent(const struct strings *words, const struct map *set);

/* True when the page's path or title marks it as a copy. */
bool page_looks_copied(const struct page *page);

/* True for "boiler-copy.md" or "boiler (2).md" beside "boiler.md". */
bool name_marks_copy_of(const struct page *page, const struct page *other);

/* True when the file's name says what the page is about: it has no title, or a like one. */
bool page_name_tells(const struct page *page);

/* True when the title and the path of `page` say nothing that would be lost with it. */
bool subject_within(const struct snapshot *snapshot, const struct page *page,
                    const struct page *other);
