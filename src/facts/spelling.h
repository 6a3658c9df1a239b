/* Spelling: tells a corrected misspelling from one word exchanged for another, by the word list
 * that is built in. */
#pragma once

#include "corpus/snapshot.h"
#include "corpus/text/tokens.h"

/* True when the two differ only in words that are in no list, each one slip away from a single
 * listed word, which took its place. A word that `wiki` still uses is taken for its vocabulary. */
bool same_but_for_spelling(const struct snapshot *wiki, const struct tokens *old,
                           const struct tokens *new, bool is_title);
