/* Memos: results that cost much on a large wiki, kept in its cache folder as lists of texts.
 *
 * One that is damaged, of another release or under another key is simply not there. */
#pragma once

#include "config/wiki.h"

/* Below this many pages, working a result out again is quicker than keeping it. */
enum {
    MEMO_PAGES = 500
};

bool memo_read(struct arena *arena, const struct wiki *wiki, const char *name, const char *key,
               struct strings *out);

/* A NULL among the texts is read back as "". */
void memo_write(const struct wiki *wiki, const char *name, const char *key,
                const struct strings *texts);
