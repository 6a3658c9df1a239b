/* Debian's lists of American and British words, built in so that every machine agrees. */
#pragma once

#include <stdbool.h>

/* `word` is in lower case. */
bool is_english_word(const char *word);
