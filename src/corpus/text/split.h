/* Where words begin and end, for all of groom.
 *
 * A word is a run of letters and digits, with their accents. In a script that is written without
 * spaces each character stands alone. Every byte of a text belongs to exactly one unit, and bad
 * UTF-8 is a sign. Callers that need more, such as "4.2" or "--force", join units. */
#pragma once

#include "base/str.h"

enum unit_kind {
    UNIT_WORD,
    UNIT_CHARACTER, /* one of Chinese, Japanese, Korean, Thai, Lao, Burmese or Khmer */
    UNIT_SPACE,     /* one character of white space */
    UNIT_SIGN,      /* one character of any other kind; outside ASCII, with its marks */
};

struct unit {
    enum unit_kind kind;
    struct str text;
};

/* True in Chinese and Japanese, where adding or dropping a space never changes the words. */
bool split_is_ideograph(int32_t codepoint);

/* Takes the next unit off `rest`. False when nothing is left. */
bool split_next(struct str *rest, struct unit *out);

/* The kind of the first unit; UNIT_SPACE for an empty text. */
enum unit_kind split_peek(struct str text);

/* The words and characters of a text, with letter case folded. */
struct strings split_words(struct arena *arena, struct str text);

/* How many of those it has. */
size_t split_count(struct str text);
