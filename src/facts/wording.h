/* Wording: whether two runs of terms make the same claim. Every answer errs toward "no". */
#pragma once

#include "facts/typos.h"

/* True when `new` is `old` with typos fixed, padding cut, a clause brought forward or the voice
 * changed: the same terms, each in the same role. */
bool same_claim(struct speller *speller, const struct terms *old, const struct terms *new);

/* True when only spelling, or the case of a name, differs. */
bool same_but_for_typos(struct speller *speller, const struct tokens *old, const struct tokens *new,
                        bool is_title);

/* True when `new` holds all of `old`, unbroken, and what it adds limits none of it. */
bool extends_claim(const struct terms *old, const struct terms *new);

/* The share of terms in common, from 0 to 1. */
double terms_likeness(const struct terms *a, const struct terms *b);

/* True when the two are plainly one sentence with a figure, a name or its logic changed. */
bool contradicts_claim(const struct lexicon *lexicon, const struct terms *old,
                       const struct terms *new);
