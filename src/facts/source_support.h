/* Backing: whether the text of a source bears out a new or changed statement. */
#pragma once

#include "facts/audit.h"

struct backing {
    struct arena *arena;
    const struct lexicon *lexicon;
    struct strings texts; /* of the sources */
    struct map keys;      /* backing_has_word()'s cache */
};

/* True when a source has the figure, whole: 80 is not in 8080, nor 1.2 in 1.2.3. Thousands
 * separators and the spelling of a date do not matter. */
bool backing_has_figure(const struct backing *backing, const char *figure);

bool backing_has_word(struct backing *backing, const struct term *term);

/* True when `term` stands in the part of a source that speaks of what the words around it in
 * `claim` speak of, and not merely somewhere else in it. */
bool backing_has_in_place(const struct backing *backing, const struct terms *claim,
                          const struct term *term);

/* The figures in a statement, those inside code included, but not those inside a URL. */
struct strings figures_of(struct arena *arena, const struct term *term);
