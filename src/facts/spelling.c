#include "facts/spelling.h"

#include "base/unicode.h"
#include "corpus/text/english_words.h"
#include "corpus/text/statements.h"

#include <ctype.h>
#include <string.h>

enum {
    SHORTEST_WORD = 6, /* shorter strings of letters are often names: "nats", "repo", "async" */
    LONGEST_WORD = 30,
};

/* True when `word`, with `cut` letters from `at` on replaced by `put`, is listed but not `meant`.
 */
static bool makes_other_word(const char *word, size_t at, size_t cut, const char *put,
                             const char *meant)
{
    char made[LONGEST_WORD + 3];

    (void)snprintf(made, sizeof made, "%.*s%s%s", (int)at, word, put, word + at + cut);
    return !text_equal(made, meant) && is_english_word(made);
}

static bool has_other_reading(const char *word, const char *meant)
{
    for (size_t at = 0; at <= strlen(word); at++) {
        for (char letter[] = "a"; *letter <= 'z'; ++*letter)
            if (makes_other_word(word, at, 0, letter, meant) ||
                (word[at] && makes_other_word(word, at, 1, letter, meant)))
                return true;
        if (word[at] && makes_other_word(word, at, 1, "", meant))
            return true;
        if (word[at] && word[at + 1] &&
            makes_other_word(word, at, 2, (char[]){word[at + 1], word[at], '\0'}, meant))
            return true;
    }
    return false;
}

/* A letter doubled or left single, or two that changed places. Other slips make the jargon that no
 * list has, as "mutex" and "mutes" or "performant" and "performed" show. */
static bool is_slip_of_the_hand(const char *old, const char *new)
{
    size_t at = 0;

    while (old[at] && old[at] == new[at])
        at++;
    if (at && old[at] == old[at - 1] && text_equal(old + at + 1, new + at))
        return true;
    if (at && new[at] == new[at - 1] && text_equal(old + at, new + at + 1))
        return true;
    return old[at] && new[at] && old[at] == new[at + 1] && old[at + 1] == new[at] &&
           text_equal(old + at + 2, new + at + 2);
}

/* One letter, and none of the first or last few, which tell "hypo" from "hyper". */
static bool is_inner_slip(const char *old, const char *new)
{
    size_t length = strlen(old);
    size_t edge = length == strlen(new) ? 3 : 2;

    return length > SHORTEST_WORD && edit_distance(old, new, 1) == 1 &&
           strncmp(old, new, edge) == 0 && text_ends(new, old + length - edge) &&
           !has_other_reading(old, new);
}

static bool is_in_use(const struct snapshot *wiki, const char *word)
{
    EACH (node, &wiki->nodes) {
        struct str rest = node->page->bytes;

        for (const char *at; (at = str_find(rest, str_of(word)));) {
            if (!isalpha((unsigned char)at[strlen(word)]))
                return true;
            rest = str_slice(rest, (size_t)(at - rest.ptr) + 1, rest.len);
        }
    }
    return false;
}

static bool is_correction(const struct snapshot *wiki, const struct token *old,
                          const struct token *new)
{
    const char *was = old->normal;
    const char *is = new->normal;
    size_t length = strlen(was);

    if (old->kind != TOKEN_WORD || new->kind != TOKEN_WORD || length > LONGEST_WORD ||
        strlen(is) < SHORTEST_WORD || was[strspn(was, "abcdefghijklmnopqrstuvwxyz")] ||
        *old->text.ptr != *new->text.ptr || edit_distance(was, is, 2) > 2)
        return false;

    /* A capital may make a name, and no list has all of those. */
    bool may_be_name = isupper((unsigned char)*old->text.ptr);

    return !may_be_name && !is_english_word(was) && is_english_word(is) &&
           (is_slip_of_the_hand(was, is) || is_inner_slip(was, is)) && !is_in_use(wiki, was);
}

bool same_but_for_spelling(const struct snapshot *wiki, const struct tokens *old,
                           const struct tokens *new, bool is_title)
{
    if (old->count != new->count)
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct tokens corrected = {0};

    for (size_t i = 0; i < old->count; i++) {
        bool differs = !text_equal(old->items[i].normal, new->items[i].normal);

        if (differs && !is_correction(wiki, &old->items[i], &new->items[i]))
            return false;
        PUSH(scratch, &corrected, differs ? new->items[i] : old->items[i]);
    }
    return text_equal(tokens_normal(scratch, &corrected, is_title),
                      tokens_normal(scratch, new, is_title));
}
