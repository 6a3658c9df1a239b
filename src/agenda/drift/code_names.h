/* The names in source code of any language.
 *
 * No language is parsed. A file's extension only tells how comments and strings are written, and
 * an unknown one gets the commonest forms. Time is linear in the text. */
#pragma once

#include "base/str.h"

enum {
    NAME_MIN_BYTES = 3,
    NAME_MAX_BYTES = 100,
};

/* A word, or words joined by "-" or ".". The words of a joined name
 * are names too. */
struct code_name {
    struct str text;
    struct str file; /* the text around it */
    bool in_prose;   /* in a comment, or a plain word of a sentence in a string */
    bool in_string;
    bool is_chain; /* joined by "." outside a string, as members are */
};

/* `path` only names the language. Binary text has no names. */
void code_names_scan(const char *path, struct str text,
                     void (*visit)(void *context, const struct code_name *name), void *context);

/* ASCII letters, digits and "_". */
bool is_name_byte(char byte);

/* True for a name that could be a word of a sentence: letters only, and no capital but the
 * first. */
bool name_is_plain(struct str name);
