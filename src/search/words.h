/* The tokenizer: the terms of a text, the same for pages and for queries.
 *
 * Letter case, accents and full-width forms are folded. Each word takes one position, as does each
 * character of a script that is written without spaces. Other terms share those positions, so
 * they change neither a phrase nor a page's length:
 *
 *     readFile      readfile  read  file
 *     --no-cache    no  --no       |  cache  no-cache
 *     数据库         数  数据       |  据  据库  |  库
 *
 * A literal is therefore a phrase of joints. Stemming English is left to FTS5. */
#pragma once

#include "search/languages.h"

enum word_kind {
    WORD_WHOLE,
    WORD_CHARACTER,
    WORD_PART,   /* of a camelCase word, or the number in v2 */
    WORD_NAME,   /* oauth2 without its number; a query for it does not ask for that */
    WORD_JOINT,  /* this word, the one before it and the punctuation between them */
    WORD_SIGNED, /* this word with its sign: --force, @acme, .env, c++ */
    WORD_PAIR,   /* this character and the next */
    WORD_STEM,   /* in a language other than English */
};

struct word {
    struct str text; /* holds no space or '"', and is valid only during the call */
    enum word_kind kind;
    uint32_t position;
    size_t start; /* the bytes of the word or character at this position */
    size_t end;
    bool unseen; /* in markup that a reader does not see */
};

static inline bool word_takes_position(const struct word *word)
{
    return word->kind == WORD_WHOLE || word->kind == WORD_CHARACTER;
}

/* The length of the name in a folded word such as sha256; 0 for any other word. */
size_t numbered_name(struct str word);

/* How many bytes at the start of `rest` are such markup: a link's "](target)" or an <a> tag. */
size_t unseen_length(struct str rest);

/* Visits the terms in order, and returns the number of positions. */
uint32_t words_scan(struct str text, void (*visit)(const struct word *word, void *context),
                    void *context);

/* The same, with the stems too. */
uint32_t words_scan_stems(struct str text, languages_t language,
                          void (*visit)(const struct word *word, void *context), void *context);
