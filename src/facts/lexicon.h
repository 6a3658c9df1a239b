/* The lexicon: the lists of words.h, indexed. */
#pragma once

#include "base/map.h"
#include "corpus/text/tokens.h"
#include "facts/english.h"

enum word_role {
    ROLE_CONTENT,
    ROLE_GLUE,
    ROLE_PERSON,
    ROLE_PREPOSITION,
    ROLE_LOGIC,
    ROLE_LIGHT,
    ROLE_NUMBER,
};

enum word_trait {
    TRAIT_FILLER = 1 << 0,
    TRAIT_PLAIN = 1 << 1,
    TRAIT_NEUTRAL = 1 << 2,
    TRAIT_POINTER = 1 << 3,
    TRAIT_SEQUENCE = 1 << 4,
    TRAIT_SUPPORT = 1 << 5,
    TRAIT_NOTING = 1 << 6,
    TRAIT_TALK = 1 << 7,
    TRAIT_VAGUE = 1 << 8,
    TRAIT_DESCRIBING = 1 << 9,
    TRAIT_EITHER_VOICE = 1 << 10,
    TRAIT_TIME = 1 << 11,
    TRAIT_DOUBTING = 1 << 12,
    TRAIT_LISTED = 1 << 13, /* some list has a form of it */
};

struct word {
    enum word_role role;
    const char *key; /* the same for every inflection and synonym */
    unsigned traits;
};

struct lexicon;

const struct lexicon *lexicon_new(struct arena *arena);

/* `word` is in lower case. */
struct word lexicon_word(struct arena *arena, const struct lexicon *lexicon, const char *word);

/* True for a listed word, as it is listed or regularly inflected. */
bool lexicon_spells(const struct lexicon *lexicon, const char *word);

bool lexicon_opposes(const struct lexicon *lexicon, const char *key, const char *other_key);

/* The longest phrase at the start of `tokens`, or NULL; and how many tokens it takes. */
const struct phrase *lexicon_phrase(const struct lexicon *lexicon, const struct tokens *tokens,
                                    size_t *length);
