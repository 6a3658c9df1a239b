/* Stems for the languages other than English, which FTS5 stems itself.
 *
 * A word's script tells its language where it can. For the Latin script, each page's commonest
 * words do, so a wiki needs no setting and may mix languages. */
#pragma once

#include "base/str.h"

/* One bit for each language in the Latin script; 0 is English, or unknown. */
typedef unsigned languages_t;

languages_t language_of(struct str text);

enum {
    STEM_BYTES = 128
};

/* Writes the word's stem in `language`, or in that of its script. Returns its length, or 0 when no
 * stemmer applies. Safe on many threads. */
size_t language_stem(languages_t language, struct str word, char stem[STEM_BYTES]);
