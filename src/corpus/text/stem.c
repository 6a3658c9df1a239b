#include "corpus/text/stem.h"

#include "corpus/text/split.h"

#include <libstemmer.h>
#include <stdlib.h>

enum {
    LONGEST_WORD = 64
};

static void stemmer_cleanup(struct sb_stemmer **stemmer)
{
    sb_stemmer_delete(*stemmer);
}

/* libstemmer fails only when memory runs out. */
static struct sb_stemmer *english_stemmer(void)
{
    struct sb_stemmer *stemmer = sb_stemmer_new("english", "UTF_8");

    if (!stemmer)
        abort();
    return stemmer;
}

static const char *stem_with(struct arena *arena, struct sb_stemmer *stemmer, struct str word)
{
    if (word.len > LONGEST_WORD)
        return str_copy(arena, word);

    const sb_symbol *stem = sb_stemmer_stem(stemmer, (const sb_symbol *)word.ptr, (int)word.len);

    if (!stem)
        abort();
    return str_copy(arena, (struct str){(const char *)stem, (size_t)sb_stemmer_length(stemmer)});
}

const char *word_stem(struct arena *arena, struct str word)
{
    CLEANUP(stemmer_cleanup) struct sb_stemmer *stemmer = english_stemmer();

    return stem_with(arena, stemmer, word);
}

struct strings text_stems(struct arena *arena, struct str text)
{
    CLEANUP(stemmer_cleanup) struct sb_stemmer *stemmer = english_stemmer();
    struct strings words = split_words(arena, text);

    EACH (word, &words)
        *word = stem_with(arena, stemmer, str_of(*word));
    return words;
}
