#include "facts/typos.h"

#include "base/unicode.h"

#include <ctype.h>

enum {
    SHORTEST_SLIP = 3,
    SHORTEST_GUESS = 6, /* below this, too many real words are one slip apart */
    LONG_WORD = 8,
    EDGE = 3,         /* prefixes and suffixes change meaning: hyper-, hypo-, -ite, -ate */
    MOST_REPEATS = 1, /* pages that the change leaves alone may share a typo, but not many */
};

/* How two words differ, once what they share at both ends is taken off. */
struct slip {
    struct str old;
    struct str new;
    size_t before; /* shared letters on each side */
    size_t after;
};

static struct slip slip_between(struct str old, struct str new)
{
    size_t shorter = size_min(old.len, new.len);
    size_t before = 0;
    size_t after = 0;

    while (before < shorter && old.ptr[before] == new.ptr[before])
        before++;
    while (before + after < shorter && old.ptr[old.len - 1 - after] == new.ptr[new.len - 1 - after])
        after++;
    return (struct slip){str_slice(old, before, old.len - after),
                         str_slice(new, before, new.len - after), before, after};
}

static bool is_transposition(const struct slip *slip)
{
    return slip->old.len == 2 && slip->new.len == 2 && slip->old.ptr[0] == slip->new.ptr[1] &&
           slip->old.ptr[1] == slip->new.ptr[0];
}

static bool is_one_letter(const struct slip *slip)
{
    return slip->old.len + slip->new.len == 1;
}

static bool is_doubling(const struct slip *slip)
{
    const char *letter = slip->old.len ? slip->old.ptr : slip->new.ptr;

    return is_one_letter(slip) && slip->before && letter[-1] == letter[0];
}

static bool is_vowel_slip(const struct slip *slip)
{
    return slip->old.len == 1 && slip->new.len == 1 && strchr("aeiou", slip->old.ptr[0]) &&
           strchr("aeiou", slip->new.ptr[0]);
}

static bool is_weak_ending(const struct slip *slip)
{
    return is_vowel_slip(slip) &&
           word_among(slip->new.ptr + 1, "ble bly nce ncy nces nt ntly bility");
}

static bool page_uses(const struct page *page, struct str word, bool lower_case_only)
{
    struct str rest = page->bytes;
    struct str tail = str_slice(word, 1, word.len);

    for (const char *at; (at = str_find(rest, tail));) {
        size_t offset = (size_t)(at - page->bytes.ptr);

        if (offset && (lower_case_only ? at[-1] : tolower((unsigned char)at[-1])) == word.ptr[0] &&
            (offset < 2 || !isalpha((unsigned char)at[-2])) &&
            !isalpha((unsigned char)at[tail.len]))
            return true;
        rest = str_slice(page->bytes, offset + 1, page->bytes.len);
    }
    return false;
}

static size_t pages_using(const struct snapshot *snapshot, const char *word, bool lower_case_only,
                          size_t enough)
{
    size_t count = 0;

    EACH (node, &snapshot->nodes)
        if (page_uses(node->page, str_of(word), lower_case_only) && ++count == enough)
            break;
    return count;
}

/* A typo is made once or twice; a word that a page keeps using is its vocabulary. */
static bool is_habit(const struct change *change, const char *word)
{
    size_t count = 0;

    EACH (file, &change->files) {
        struct str rest = file->before ? file->before->bytes : str_of("");

        for (const char *at; (at = str_find(rest, str_of(word))); count++)
            rest = str_slice(rest, (size_t)(at - rest.ptr) + 1, rest.len);
    }
    return count > 2;
}

/* The right spelling is listed, so the slip can be of any usual kind. */
static bool fits_listed(const struct slip *slip, const char *old, const char *new)
{
    size_t length = strlen(new);

    if (is_transposition(slip) || is_doubling(slip))
        return true;
    if (!slip->before || length < SHORTEST_GUESS - 1)
        return false;
    if (length < LONG_WORD - 1)
        return is_one_letter(slip) && !slip->old.len && slip->after;
    if (is_one_letter(slip) || is_vowel_slip(slip))
        return true;
    return length >= LONG_WORD && slip->before >= 2 && slip->after >= 1 &&
           edit_distance(old, new, 2) <= 2;
}

/* Nothing vouches for either spelling, so only slips that hardly ever make another word count. */
static bool fits_unlisted(const struct slip *slip, size_t length, bool wiki_uses_new)
{
    size_t shortest = wiki_uses_new ? SHORTEST_GUESS - 1 : SHORTEST_GUESS;

    if (!slip->before || length < shortest)
        return false;
    if (is_transposition(slip) || (is_doubling(slip) && length > shortest))
        return true;
    if (str_is(slip->new, "e") && !slip->old.len && text_equal(slip->new.ptr, "ed"))
        return !strchr("aeioulnrw", slip->new.ptr[-1]);
    if (is_one_letter(slip) && !slip->old.len && slip->after >= 1 && slip->before >= 2)
        return wiki_uses_new ? length >= SHORTEST_GUESS : length >= LONG_WORD && slip->after >= 2;
    if (length < LONG_WORD)
        return false;
    return is_weak_ending(slip) ||
           (is_vowel_slip(slip) && slip->before >= EDGE && slip->after > EDGE + 1);
}

static bool is_lower_ascii(const char *word)
{
    return !word[strspn(word, "abcdefghijklmnopqrstuvwxyz")];
}

static bool judge_slip(struct speller *speller, const char *old, const char *new, bool capital)
{
    const struct change *change = speller->change;
    struct slip slip = slip_between(str_of(old), str_of(new));

    if (word_among(old, MISSPELLINGS))
        return old[0] == new[0] &&
               (lexicon_spells(speller->lexicon, new) || edit_distance(old, new, 1) <= 1);
    if (lexicon_spells(speller->lexicon, old))
        return false;
    if (lexicon_spells(speller->lexicon, new))
        return fits_listed(&slip, old, new) &&
               pages_using(change->after, old, false, MOST_REPEATS + 1) <= MOST_REPEATS;
    if (!fits_unlisted(&slip, strlen(new), true) || is_habit(change, old))
        return false;

    /* At the start of a sentence the word may be a name, unless the wiki has it in lower case. */
    bool wiki_uses_new = pages_using(change->before, new, true, 1) > 0;

    return (wiki_uses_new || !capital) && fits_unlisted(&slip, strlen(new), wiki_uses_new) &&
           !pages_using(change->after, old, false, 1);
}

bool is_typo_fix(struct speller *speller, const struct term *old, const struct term *new)
{
    if (old->kind != TERM_WORD || (new->kind != TERM_WORD &&new->kind != TERM_LOGIC) ||
        strlen(old->word) < SHORTEST_SLIP || strlen(new->word) < SHORTEST_SLIP ||
        !is_lower_ascii(old->word) || !is_lower_ascii(new->word) ||
        edit_distance(old->word, new->word, 2) > 2)
        return false;

    bool capital = isupper((unsigned char)old->token->text.ptr[0]);
    const char *pair = text_format(speller->arena, "%s %s %d", old->word, new->word, capital);
    const char *verdict = map_get(&speller->verdicts, str_of(pair));

    if (!verdict) {
        verdict = judge_slip(speller, old->word, new->word, capital) ? "typo" : "";
        map_put(&speller->verdicts, str_of(pair), verdict);
    }
    return *verdict;
}
