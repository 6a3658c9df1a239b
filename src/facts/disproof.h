/* Disproof: the changes that no rewording explains. They are a figure, a command, a name in code
 * or a URL that gave way to another or is gone, and a negation that came or went. */
#pragma once

#include "corpus/text/tokens.h"

/* True for a figure, and for code, a path or a URL. */
bool token_is_anchor(const struct token *token);

/* True when `tokens` still have the anchor, however they write it: "1,000" for "1000". */
bool anchor_stands_in(const struct token *anchor, const struct tokens *tokens);

bool prose_contradicts(const struct tokens *old, const struct tokens *new);

/* Layout and comments may change, and whole lines may be added. */
bool code_contradicts(struct str old, struct str new);
