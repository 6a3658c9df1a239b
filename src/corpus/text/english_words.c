#include "corpus/text/english_words.h"

#include "base/str.h"

#include <string.h>

/* From embed_words.sh: in lower case, sorted by bytes, and each followed by a newline. */
extern const char word_list[];
extern const size_t word_list_length;

bool is_english_word(const char *word)
{
    size_t length = strlen(word);
    size_t low = 0;
    size_t high = word_list_length;

    while (low < high) {
        size_t at = low + (high - low) / 2;

        while (at > low && word_list[at - 1] != '\n')
            at--;

        size_t listed = strcspn(word_list + at, "\n");
        int order = memcmp(word_list + at, word, size_min(listed, length));

        if (!order && listed == length)
            return true;
        if (order < 0 || (!order && listed < length))
            low = at + listed + 1;
        else
            high = at;
    }
    return false;
}
