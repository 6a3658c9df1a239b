#include "agenda/changed_words.h"

#include "base/map.h"
#include "corpus/text/split.h"

#include <string.h>

enum {
    MOST_WORDS = 5000
};

/* Adds the words of the lines of `text` that `other` lacks. Indenting a line does not change it. */
static void add_own_lines(struct strings *words, struct map *known, struct str text,
                          struct str other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map lines = {.arena = scratch};
    struct str line;

    while (other.ptr && str_next_line(&other, &line))
        map_add(&lines, str_trim(line));
    while (text.ptr && words->count < MOST_WORDS && str_next_line(&text, &line)) {
        if (map_has(&lines, str_trim(line)))
            continue;

        struct strings own = split_words(known->arena, line);

        EACH (word, &own)
            if (map_add(known, str_of(*word)))
                PUSH(known->arena, words, *word);
    }
}

struct strings changed_words(struct arena *arena, struct str before, struct str after)
{
    struct map known = {.arena = arena};
    struct strings words = {0};

    add_own_lines(&words, &known, before, after);
    add_own_lines(&words, &known, after, before);
    return words;
}

size_t words_shared(const struct strings *words, struct str text)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings own = split_words(scratch, text);
    struct map has = {.arena = scratch};
    size_t shared = 0;

    EACH (word, &own)
        map_add(&has, str_of(*word));
    EACH (word, words)
        shared +=
            (strlen(*word) > 3 || strpbrk(*word, "0123456789")) && map_has(&has, str_of(*word));
    return shared;
}
