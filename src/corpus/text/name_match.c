#include "corpus/text/name_match.h"

#include "base/unicode.h"
#include "corpus/text/split.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    SLIP_LETTERS = 5, /* in the longer of the two words */
    EVIDENT_SLIP_LETTERS = 6,
    EVIDENT_CHANGE_LETTERS = 7,
};

/* "C++" and "C#" are words, and so is a run of Chinese. */
static bool goes_into_word(struct unit unit, struct str word)
{
    return unit.kind == UNIT_WORD || unit.kind == UNIT_CHARACTER ||
           (word.len && (str_is(unit.text, "+") || str_is(unit.text, "#")));
}

struct strings name_words(struct arena *arena, struct str name)
{
    struct str rest = str_of(unicode_fold(arena, name));
    struct strings words = {0};
    struct str word = {0};

    while (rest.len || word.len) {
        struct unit unit;

        if (split_next(&rest, &unit) && goes_into_word(unit, word)) {
            word.ptr = word.len ? word.ptr : unit.text.ptr;
            word.len += unit.text.len;
        } else if (word.len) {
            PUSH(arena, &words, str_copy(arena, word));
            word.len = 0;
        }
    }
    return words;
}

const char *name_key(struct arena *arena, const char *name)
{
    struct strings words = name_words(arena, str_of(name));
    struct buf key = {.arena = arena};

    EACH (word, &words) {
        /* Version 1.2 is not version 12. */
        if (key.len && isdigit((unsigned char)key.ptr[key.len - 1]) &&
            isdigit((unsigned char)**word))
            buf_char(&key, '-');
        buf_text(&key, *word);
    }
    return buf_str(&key).ptr;
}

bool name_is_generic(struct arena *arena, const char *name)
{
    return word_among(name_key(arena, name), "overview introduction intro summary home about notes "
                                             "tasks todo ideas log changelog");
}

/* True for a word of letters only, in an alphabet, that is no Roman numeral. */
static bool is_spelt(const char *word)
{
    struct str rest = str_of(word);

    while (rest.len) {
        int32_t character = utf8_next(&rest);

        /* Past Cyrillic, one character can be a syllable or a whole word. */
        if (character > 0x52f || utf8proc_category(character) != UTF8PROC_CATEGORY_LL)
            return false;
    }
    return word[strspn(word, "ivxl")] != '\0';
}

const char *name_slip_key(struct arena *arena, const char *name)
{
    struct strings words = name_words(arena, str_of(name));
    struct buf key = {.arena = arena};

    EACH (word, &words) {
        if (is_spelt(*word))
            buf_format(&key, "%c ", **word);
        else
            buf_format(&key, "%s ", *word);
    }
    return buf_str(&key).ptr;
}

/* `at` is where the words part. */
static bool is_evident(const char *written, const char *right, size_t at, size_t letters)
{
    /* A letter more at the end makes a plural or another name, unless a key was struck twice. */
    if (!right[at] && written[at] != written[at - 1])
        return false;
    if (strlen(written) != strlen(right) || !text_equal(written + at + 1, right + at + 1))
        return letters >= EVIDENT_SLIP_LETTERS;

    /* One letter for another makes a new word too easily, unless the two sound alike. */
    bool vowels = strchr("aeiouy", written[at]) && strchr("aeiouy", right[at]) && written[at + 1];
    bool sibilants = strchr("sz", written[at]) && strchr("sz", right[at]);

    return letters >= EVIDENT_CHANGE_LETTERS && (vowels || sibilants);
}

bool name_slip(struct arena *arena, const char *written, const char *right, struct slip *out)
{
    struct strings ours = name_words(arena, str_of(written));
    struct strings theirs = name_words(arena, str_of(right));
    size_t differing = 0;
    size_t at = 0;

    if (ours.count != theirs.count)
        return false;
    for (size_t i = 0; i < ours.count; i++) {
        if (!text_equal(ours.items[i], theirs.items[i])) {
            differing++;
            at = i;
        }
    }
    if (differing != 1)
        return false;

    const char *word = ours.items[at];
    const char *other = theirs.items[at];
    size_t letters = size_max(utf8_width(str_of(word)), utf8_width(str_of(other)));

    /* The first letter is seldom mistyped, and often tells words apart: sync, async. */
    if (letters < SLIP_LETTERS || *word != *other || !is_spelt(word) || !is_spelt(other) ||
        edit_distance(word, other, 1) != 1)
        return false;

    size_t same = 0;

    while (word[same] == other[same])
        same++;
    *out = (struct slip){word, is_evident(word, other, same, letters),
                         word[strlen(word) - 1] != other[strlen(other) - 1]};
    return true;
}
