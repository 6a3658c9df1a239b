/* Turns any text into the terms to look up. There is no syntax to get wrong: a quotation mark
 * without a partner is punctuation, and nothing else is an operator. */
#pragma once

#include "base/str.h"

enum term_role {
    TERM_WORD,      /* a word, or two characters of text without spaces */
    TERM_PART,      /* of a camelCase word */
    TERM_LITERAL,   /* a name with its punctuation */
    TERM_PHRASE,    /* was in quotation marks */
    TERM_CHARACTER, /* raises a page that something else has found */
};

struct term {
    const char *phrase; /* for store_postings() */
    enum term_role role;
    struct strings spellings; /* that count as it: "rollback" for "roll" before "back" */
    struct str written;       /* a word, as the query has it */
    bool in_parts;            /* a camelCase word, whose parts follow */
    bool decisive;            /* the query is this one name, so pages that have it come first */
};

struct terms {
    VEC(struct term); /* in the order of the query */
    bool all_quoted;
};

enum {
    QUERY_MAX_TERMS = 256 /* the rest of a longer query is not used */
};

struct terms query_terms(struct arena *arena, const char *text);

/* Lets each word be found by its stem in each of the wiki's languages, too. */
void query_add_stems(struct arena *arena, struct terms *terms, unsigned languages);
