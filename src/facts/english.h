/* The English that the gate knows. Any other word is taken to carry a fact, so a gap in these
 * lists holds a change and never passes one.
 *
 * Words are separated by spaces. In a grouped list "a=b=c" mean the same, and groups are
 * separated by commas. */
#pragma once

/* These match as written. */
extern const char GLUE_WORDS[];   /* grammar that claims nothing */
extern const char PERSON_WORDS[]; /* grouped */
extern const char PREPOSITIONS[]; /* grouped */
extern const char LOGIC_WORDS[];  /* grouped: negation, duty, condition, quantity, time, hedges */
extern const char LIGHT_WORDS[];  /* padding that a sentence can lose and mean the same */
extern const char NUMBER_WORDS[]; /* grouped */
extern const char IRREGULAR_PARTICIPLES[];
extern const char MISSPELLINGS[]; /* well known, and no word */

/* These match in any inflection. */
extern const char SYNONYMS[];           /* grouped */
extern const char OPPOSITES[];          /* pairs */
extern const char FILLER_WORDS[];       /* praise, courtesy and talk about the text itself */
extern const char PLAIN_WORDS[];        /* general words that name nothing in particular */
extern const char VAGUE_WORDS[];        /* general words that filler is fond of */
extern const char NOTING_WORDS[];       /* they make a frame: "something to be aware of is that" */
extern const char DOUBTING_WORDS[];     /* they make a hedge: "people believe that" */
extern const char TALK_WORDS[];         /* the other words of a frame; none of them casts doubt */
extern const char SUPPORT_WORDS[];      /* verbs that leave the meaning to the words around them */
extern const char DESCRIBING_WORDS[];   /* with which an index says what a page is about */
extern const char EITHER_VOICE_WORDS[]; /* "it moves" is "it is moved" */
extern const char TIME_WORDS[];         /* they are a figure without one: "for a year" */
extern const char NEUTRAL_WORDS[];      /* in a heading, they give its section no subject */
extern const char POINTER_WORDS[];      /* verbs that send a reader elsewhere */
extern const char SEQUENCE_WORDS[];     /* over a list, they say that its order matters */
extern const char COMMON_WORDS[];       /* correct spellings that are often missed */
extern const char LOOKALIKE_WORDS[];    /* real words that are one slip away from another */

/* A run of words and what it amounts to. In `words`, "a|b" is either and a final "?" makes a
 * place optional. `meaning` is the words to read instead, "" for padding, or one of these: */
#define MEANS_FILLER "~"  /* an idiom or a remark about the text, which marks filler */
#define MEANS_RESTATE "=" /* announces that something is about to be said again */

struct phrase {
    const char *words;
    const char *meaning;
};

/* Ended by a row without words. The longest match wins. */
extern const struct phrase PHRASES[];
