#include "agenda/drift/word_list.h"

#include <ctype.h>

enum {
    MAX_LISTED_BYTES = 32
};

bool word_list_has(const char *list, struct str word)
{
    char lower[MAX_LISTED_BYTES + 1] = "";

    if (word.len == 0 || word.len > MAX_LISTED_BYTES || memchr(word.ptr, '\0', word.len))
        return false;
    for (size_t i = 0; i < word.len; i++)
        lower[i] = (char)tolower((unsigned char)word.ptr[i]);
    for (const char *at = list; (at = strstr(at, lower)); at++) {
        if ((at == list || at[-1] == ' ') && (at[word.len] == ' ' || !at[word.len]))
            return true;
    }
    return false;
}

bool word_list_meets(const char *list, struct str text)
{
    for (size_t from = 0, to = 0; from < text.len; from = ++to) {
        while (to < text.len && isalpha((unsigned char)text.ptr[to]))
            to++;
        if (word_list_has(list, str_slice(text, from, to)))
            return true;
    }
    return false;
}
