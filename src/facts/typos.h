/* Spelling: tells a corrected typo from one word exchanged for another, with no dictionary but
 * the lexicon and the wiki's own text. */
#pragma once

#include "corpus/change.h"
#include "facts/terms.h"

struct speller {
    struct arena *arena;
    const struct lexicon *lexicon;
    const struct change *change;
    struct map verdicts;
};

/* True when `old` is no word, and a slip of the hand for `new`. Never for a name or a figure. */
bool is_typo_fix(struct speller *speller, const struct term *old, const struct term *new);
