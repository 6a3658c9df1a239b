/* Lexemes: text cut so that a line of code and a sentence about it can be compared.
 *
 * It knows no language. "30s" gives "30" and "s", and "1,048,576" gives "1048576". */
#pragma once

#include "base/map.h"

enum lexeme_kind {
    LEXEME_SIGN,
    LEXEME_WORD,
    LEXEME_FIGURE, /* 48, 16.4, 2026-03-12 */
    LEXEME_NAME,   /* --force, max_body, north-1 */
};

struct lexeme {
    enum lexeme_kind kind;
    const char *text;
};

struct lexemes {
    VEC(struct lexeme);
};

/* In order, without white space. */
struct lexemes lexemes_of(struct arena *arena, struct str text);

bool lexemes_have(const struct lexemes *lexemes, const char *text);

enum {
    TOPIC_LETTERS = 4
};

/* What a text is about, as a set: the first letters of each word, in folded case. So "retries",
 * "MAX_RETRY" and "maxRetries" share a topic. A figure is a topic as a whole. */
struct map topics_of(struct arena *arena, struct str text);
