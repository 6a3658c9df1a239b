/* Comparing the names of pages and headings. No comparison here equates different digits. */
#pragma once

#include "base/str.h"
#include "corpus/text/tokens.h"

/* The words in folded case. `+` and `#` belong to a word, as in C++ and C#. */
struct strings name_words(struct arena *arena, struct str name);

/* What all slugs of a name have in common: "Auto-GPT" and "auto gpt" both give "autogpt". */
const char *name_key(struct arena *arena, const char *name);

/* True for a name that says nothing without its folder, such as "overview". */
bool name_is_generic(struct arena *arena, const char *name);

/* Two names that a slip tells apart share this key. */
const char *name_slip_key(struct arena *arena, const char *name);

struct slip {
    const char *word; /* the misspelt one */
    /* It looks like a typing error even with no other sign of one. The words in "contract" and
     * "contrast" do not. */
    bool evident;
    bool at_end; /* the words end in different letters */
};

/* True when the names differ by one slip inside one word that is long enough to show it. */
bool name_slip(struct arena *arena, const char *written, const char *right, struct slip *out);
