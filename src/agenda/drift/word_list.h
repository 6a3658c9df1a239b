/* Short fixed lists of words, written as one text with spaces between them. */
#pragma once

#include "base/str.h"

/* Letter case does not matter. The list is in lower case. */
bool word_list_has(const char *list, struct str word);

/* True when the list has any of the runs of letters in `text`. */
bool word_list_meets(const char *list, struct str text);
