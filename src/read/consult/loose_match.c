#include "read/consult/loose_match.h"

#include "base/unicode.h"
#include "corpus/links/address.h"
#include "search/words.h"

enum {
    MOST_SUGGESTIONS = 5,
    SHORTEST_PART = 3,
    PART_DISTANCE = 3,
};

static void add_word(const struct word *word, void *context)
{
    if (word_takes_position(word))
        buf_add(context, word->text);
}

const char *name_squash(struct arena *arena, struct str name)
{
    struct buf squashed = {.arena = arena};

    words_scan(name, add_word, &squashed);
    return buf_str(&squashed).ptr;
}

const char *name_decode(struct arena *arena, const char *name)
{
    struct link link = {.form = LINK_INLINE, .target = text_format(arena, "#%s", name)};
    const char *decoded = address_of(arena, &link).fragment;

    return decoded ? decoded : name;
}

size_t name_distance(const char *typed, const char *known)
{
    size_t length = size_min(strlen(typed), strlen(known));
    size_t limit = 1 + size_min(length / 5, 2);
    size_t distance = edit_distance(typed, known, limit);

    if (distance <= limit && distance < length)
        return distance;
    if (length >= SHORTEST_PART && (strstr(known, typed) || strstr(typed, known)))
        return PART_DISTANCE + size_max(strlen(typed), strlen(known)) - length;
    return SIZE_MAX;
}

static int by_distance(const void *left, const void *right)
{
    const struct suggestion *a = left;
    const struct suggestion *b = right;

    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return strcmp(a->name, b->name);
}

const char *suggestions_list(struct arena *arena, struct suggestions *suggestions)
{
    struct strings names = {0};

    SORT(suggestions, by_distance);
    EACH (suggestion, suggestions) {
        if (suggestion->distance == SIZE_MAX || names.count == MOST_SUGGESTIONS)
            break;
        if (!strings_has(&names, suggestion->name))
            PUSH(arena, &names, suggestion->name);
    }
    return strings_join(arena, &names, ", ");
}
