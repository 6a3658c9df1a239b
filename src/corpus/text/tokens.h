/* Tokens: text cut into words, figures, literals and marks, each with a normal form that
 * wrapping, emphasis, typography and a capital first letter do not change. */
#pragma once

#include "corpus/page/blocks.h"

enum token_kind {
    TOKEN_WORD,      /* letters, with inner hyphens and apostrophes */
    TOKEN_IDEOGRAPH, /* one character of a script that is written without spaces */
    TOKEN_FIGURE,    /* holds a digit: 48, 16.4, 2026-03-12, north-1 */
    TOKEN_LITERAL,   /* code, a URL, a path, a flag or a tag */
    TOKEN_SYMBOL,    /* % $ < = and others that carry meaning */
    TOKEN_MARK,      /* punctuation, and "|" between cells */
};

struct token {
    enum token_kind kind;
    struct str text; /* as written */
    const char *normal;
    bool spaced;              /* white space stands before it */
    const struct piece *link; /* the first piece of the link that it labels, or NULL */
    bool in_code;             /* written as code, and not only shaped like it */
};

struct tokens {
    VEC(struct token);
};

struct tokens tokens_of_text(struct arena *arena, struct str text);

/* A literal for each run of characters between spaces. */
struct tokens tokens_of_code(struct arena *arena, struct str code);

/* Of a heading, paragraph or row. The URL of a link follows its label, as if written out. */
struct tokens tokens_of_block(struct arena *arena, const struct block *block);

/* True for a mark whose normal form is one of the characters in `marks`. */
bool token_is_mark(const struct token *token, const char *marks);

/* Tokens [from, to) as a view, and as the text that they came from. */
struct tokens tokens_slice(const struct tokens *tokens, size_t from, size_t to);
struct str tokens_text(struct arena *arena, const struct tokens *tokens);

/* True for a target that starts with a scheme or with "//". */
bool target_is_url(const char *target);

/* True when `word` is one of the space-separated `words`. */
bool word_among(const char *word, const char *words);
