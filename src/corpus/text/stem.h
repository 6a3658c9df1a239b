/* English stems, through libstemmer: "deploys" and "deploying" both give "deploy".
 *
 * Stems find text that may be related. They never prove that two texts say the same. Linking this
 * file brings in the tables of every language, which cost each start of a program, so bin/groom
 * does without it. */
#pragma once

#include "base/str.h"

/* `word` is in folded case. One in another script comes back as it is. Safe on many threads. */
const char *word_stem(struct arena *arena, struct str word);

/* The stems of split_words(), in order. */
struct strings text_stems(struct arena *arena, struct str text);
