/* Replaced values: where the diff of a source put one value for another in an otherwise equal line.
 *
 * That is the only correction that code can prove. A passage is taken to speak of such a line when
 * it is closer to it, by the words that they share, than to any line that kept the old value. */
#pragma once

#include "facts/evidence.h"

struct replacements;

/* `evidence` must outlive them. */
const struct replacements *replacements_of(struct arena *arena, const struct evidence *evidence);

/* True when `after` is `before` with some values replaced, each just as a source replaced it. */
bool replacements_prove(const struct replacements *replacements, const char *before,
                        const char *after);

/* A value that the page still gives, although one of its own sources replaced it; or
 * NULL. A line that gives the new value too does not count. */
const char *replacements_missed(const struct replacements *replacements, const struct page *page);
