/* A brief: the sections that best answer a question, in their own words and with their origins,
 * packed into a number of tokens. */
#pragma once

#include "read/demand/notes.h"
#include "search/search.h"

enum {
    BRIEF_DEFAULT_BUDGET = 1500
};

struct brief {
    struct str text;
    size_t tokens;          /* estimated, and meant to err on the high side */
    struct hits sources;    /* `text` and `line` are those of the part that was used */
    struct note_list notes; /* those that the text quotes */
};

/* The search whose hits brief_pack() takes, with the text and the filters of `question`. */
struct search_query brief_query(struct search_query question, size_t budget);

/* When nothing matches or nothing fits, the text says so, even past the budget. */
struct brief brief_pack(struct arena *arena, const struct hits *hits, size_t budget);
