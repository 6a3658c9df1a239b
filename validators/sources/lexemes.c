#include "validators/sources/lexemes.h"

#include "base/unicode.h"
#include "corpus/text/split.h"

#include <ctype.h>

static bool is_digit_at(struct str text, size_t index)
{
    return index < text.len && isdigit((unsigned char)text.ptr[index]);
}

static size_t digits_from(struct str text, size_t index)
{
    size_t end = index;

    while (is_digit_at(text, end))
        end++;
    return end - index;
}

static const char *take_figure(struct arena *arena, struct str *rest)
{
    struct buf figure = {.arena = arena};
    size_t at = 0;

    for (; at < rest->len; at++) {
        char next = rest->ptr[at];
        bool groups = (next == ',' || next == '_') && digits_from(*rest, at + 1) == 3;
        bool joins = (next == '.' || next == '-') && is_digit_at(*rest, at + 1);

        if (is_digit_at(*rest, at) || joins)
            buf_char(&figure, next);
        else if (!groups)
            break;
    }
    *rest = str_slice(*rest, at, rest->len);
    return figure.ptr;
}

/* The length of the dashes or underscores that start `text`, if a word follows them; else 0. */
static size_t joint_length(struct str text)
{
    size_t length = 0;

    while (length < size_min(text.len, 2) && (text.ptr[length] == '-' || text.ptr[length] == '_'))
        length++;
    return split_peek(str_slice(text, length, text.len)) == UNIT_WORD ? length : 0;
}

static struct lexeme take_word(struct arena *arena, struct str *rest)
{
    struct str start = *rest;
    struct unit unit;

    do {
        *rest = str_slice(*rest, joint_length(*rest), rest->len);
    } while (split_next(rest, &unit) && joint_length(*rest));

    const char *text = str_copy(arena, str_slice(start, 0, start.len - rest->len));

    return (struct lexeme){strpbrk(text, "-_0123456789") ? LEXEME_NAME : LEXEME_WORD, text};
}

struct lexemes lexemes_of(struct arena *arena, struct str text)
{
    struct lexemes lexemes = {0};
    struct unit unit;

    while (text.len) {
        if (*text.ptr == 'v' && is_digit_at(text, 1))
            text = str_slice(text, 1, text.len);
        if (is_digit_at(text, 0))
            PUSH(arena, &lexemes, (struct lexeme){LEXEME_FIGURE, take_figure(arena, &text)});
        else if (split_peek(text) == UNIT_WORD || joint_length(text))
            PUSH(arena, &lexemes, take_word(arena, &text));
        else if (split_next(&text, &unit) && unit.kind != UNIT_SPACE)
            PUSH(arena, &lexemes,
                 (struct lexeme){unit.kind == UNIT_SIGN ? LEXEME_SIGN : LEXEME_WORD,
                                 str_copy(arena, unit.text)});
    }
    return lexemes;
}

bool lexemes_have(const struct lexemes *lexemes, const char *text)
{
    EACH (lexeme, lexemes)
        if (text_equal(lexeme->text, text))
            return true;
    return false;
}

static void add_topic(struct map *topics, struct str word)
{
    struct str rest = word;

    for (int letters = 0; letters < TOPIC_LETTERS && rest.len; letters++)
        utf8_next(&rest);
    if (word.len)
        map_add(topics,
                str_of(unicode_fold(topics->arena, str_slice(word, 0, word.len - rest.len))));
}

static void add_parts(struct map *topics, const char *name)
{
    const char *start = name;

    for (const char *at = name;; at++) {
        bool is_hump = at > name && islower((unsigned char)at[-1]) && isupper((unsigned char)*at);

        if (!is_hump && !strchr("-_", *at))
            continue;
        add_topic(topics, (struct str){start, (size_t)(at - start)});
        if (!*at)
            return;
        start = is_hump ? at : at + 1;
    }
}

struct map topics_of(struct arena *arena, struct str text)
{
    struct lexemes lexemes = lexemes_of(arena, text);
    struct map topics = {.arena = arena};

    EACH (lexeme, &lexemes) {
        if (lexeme->kind == LEXEME_FIGURE)
            map_add(&topics, str_of(lexeme->text));
        else if (lexeme->kind != LEXEME_SIGN)
            add_parts(&topics, lexeme->text);
    }
    return topics;
}
