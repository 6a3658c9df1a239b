#include "search/languages.h"

#include "base/unicode.h"

#include <ctype.h>
#include <libstemmer.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    SAMPLE_BYTES = 3000,
    LONGEST_SIGN = 5
};

static const char ENGLISH_SIGNS[] = " the and of to is with that for this you are it ";

static const struct language {
    const char *name; /* libstemmer's */
    const char *signs;
    int32_t first, last; /* its script, when it has no signs */
} languages[] = {
    {"german", " der die das und ist nicht mit ein eine den wird werden sind im auf von "},
    {"french", " le la les et est des une dans pour pas sont du qui avec "},
    {"spanish", " el la los las y es una para con por del que se son "},
    {"portuguese", " os uma para com que são não da em é dos se "},
    {"italian", " il gli che di una sono della è non con le la "},
    {"dutch", " het een en van niet voor zijn wordt met op "},
    {"swedish", " och att är för inte som med på det "},
    {"danish", " og er ikke til på af det som med "},
    {"finnish", " ja ei että ovat tai kun myös "},
    {"turkish", " ve bir bu için ile olarak "},
    {"russian", NULL, 0x400, 0x4FF},
    {"arabic", NULL, 0x620, 0x6FF},
    {"greek", NULL, 0x370, 0x3FF},
    {"hindi", NULL, 0x900, 0x97F},
};

languages_t language_of(struct str text)
{
    size_t counts[COUNT_OF(languages)] = {0};
    size_t english = 0, best = 0;

    text.len = size_min(text.len, SAMPLE_BYTES);
    for (struct str line, word; str_next_line(&text, &line);) {
        while (str_next(&line, ' ', &word)) {
            char spaced[LONGEST_SIGN + 4] = " ";

            if (word.len == 0 || word.len > LONGEST_SIGN + 1)
                continue;
            memcpy(spaced + 1, word.ptr, word.len);
            spaced[1] = (char)tolower((unsigned char)spaced[1]);
            spaced[word.len + 1] = ' ';
            english += strstr(ENGLISH_SIGNS, spaced) != NULL;
            for (size_t i = 0; languages[i].signs; i++)
                counts[i] += strstr(languages[i].signs, spaced) != NULL;
        }
        /* That is enough to know English, which most pages are in. */
        if (english > 3 && counts[0] + counts[1] + counts[2] == 0)
            break;
    }
    for (size_t i = 0; languages[i].signs; i++)
        best = counts[i] > counts[best] ? i : best;
    return counts[best] > 2 * english ? 1U << best : 0;
}

static pthread_key_t stemmers_key;

static void free_stemmers(void *stemmers)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        sb_stemmer_delete(((struct sb_stemmer **)stemmers)[i]);
    free(stemmers);
}

static void make_key(void)
{
    pthread_key_create(&stemmers_key, free_stemmers);
}

/* This thread's own. NULL when memory has run out. */
static struct sb_stemmer *stemmer_of(size_t language)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, make_key);

    struct sb_stemmer **stemmers = pthread_getspecific(stemmers_key);

    if (!stemmers && (stemmers = calloc(COUNT_OF(languages), sizeof(struct sb_stemmer *))))
        pthread_setspecific(stemmers_key, stemmers);
    if (stemmers && !stemmers[language])
        stemmers[language] = sb_stemmer_new(languages[language].name, "UTF_8");
    return stemmers ? stemmers[language] : NULL;
}

static struct sb_stemmer *stemmer_for(languages_t language, struct str word)
{
    enum {
        LATIN_END = 0x250
    };
    int32_t first = utf8_next(&word);

    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (languages[i].signs ? language == 1U << i && first < LATIN_END && first > '9'
                               : first >= languages[i].first && first <= languages[i].last)
            return stemmer_of(i);
    return NULL;
}

size_t language_stem(languages_t language, struct str word, char stem[STEM_BYTES])
{
    struct sb_stemmer *stemmer =
        word.len && word.len < STEM_BYTES / 2 ? stemmer_for(language, word) : NULL;
    size_t length = 0;

    if (!stemmer)
        return 0;
    while (word.len)
        length += (size_t)utf8proc_encode_char(utf8proc_tolower(utf8_next(&word)),
                                               (utf8proc_uint8_t *)stem + length);

    const sb_symbol *found = sb_stemmer_stem(stemmer, (const sb_symbol *)stem, (int)length);

    length = found ? size_min((size_t)sb_stemmer_length(stemmer), STEM_BYTES) : 0;
    if (length)
        memcpy(stem, found, length);
    return length;
}
