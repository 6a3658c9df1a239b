/* JavaScript as tokens, with its brackets paired. Private to script.c.
 *
 * Any text gives tokens. A bracket that is never closed reaches past the end. */
#pragma once

#include "base/map.h"

enum js_token_kind {
    JS_WORD,
    JS_STRING,
    JS_OPAQUE, /* a regular expression, or a template with ${} */
    JS_SIGN,
};

struct js_token {
    enum js_token_kind kind;
    const char *text; /* a string's is unquoted */
    int line;
    size_t next; /* the following token, after the closing bracket if this opens one */
};

struct script {
    struct arena *arena;
    VEC(struct js_token);
    struct map imports;   /* a name to its module */
    struct map constants; /* a name to its struct js */
};

void script_tokenize(struct script *script, struct str text);
