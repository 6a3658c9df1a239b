/* The words by which a change to a source can be recognised in a page. */
#pragma once

#include "base/str.h"

/* In folded case: the words of the lines that only one side has. */
struct strings changed_words(struct arena *arena, struct str before, struct str after);

/* How many of the words the text has, short ones aside. */
size_t words_shared(const struct strings *words, struct str text);
