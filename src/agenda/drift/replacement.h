/* What took the place of a lost name or path. */
#pragma once

#include "agenda/drift/witness.h"

/* The new name or path, written as the page wrote the old one; NULL unless git shows exactly one,
 * and the code still has it. */
const char *replacement_of(struct witness *witness, const char *page,
                           const struct suspect_term *suspect);
