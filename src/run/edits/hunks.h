/* Hunks: the runs of lines that a change replaces, cut as small as they can be told apart.
 *
 * Any choice of a file's hunks can be made to its old text. A file that is added or deleted, or
 * that is no page, is one hunk. */
#pragma once

#include "corpus/change.h"

enum side {
    SIDE_BEFORE,
    SIDE_AFTER,
    SIDE_COUNT,
};

/* Whole lines of one side of a file. */
struct extent {
    struct str text;
    int line; /* the first; with no text, the line that follows */
    int lines;
};

enum hunk_kind {
    HUNK_BODY,
    HUNK_FILE,
    HUNK_FRONTMATTER,
    HUNK_DATE, /* only `updated`, on a page that has other hunks */
    HUNK_LOG,  /* in an append-only page */
};

struct hunk {
    const struct file_change *file;
    enum hunk_kind kind;
    struct extent sides[SIDE_COUNT];
};

struct hunks {
    VEC(struct hunk);
};

/* By path, then by line. */
struct hunks hunks_of(struct arena *arena, const struct change *change);

/* NULL when the file is no page on that side. */
const struct page *hunk_page(const struct hunk *hunk, enum side side);

bool hunk_covers(const struct hunk *hunk, enum side side, int line);

/* Its path and both its sides: what it does, wherever in the page it stands. */
const char *hunk_text(struct arena *arena, const struct hunk *hunk);

/* From 0 to 1: how many of the words of `part` stand in `whole`. */
double words_found(struct str part, struct str whole);
