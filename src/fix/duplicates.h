/* Pages that may be duplicates, by their text or by a similar name or title. Pages of parallel
 * trees (versions, languages) are never paired. */
#pragma once

#include "corpus/snapshot.h"

enum duplicate_kind {
    DUPLICATE_CONTAINED, /* every sentence of `path` stands in `other` */
    DUPLICATE_WORDING,
    DUPLICATE_NAME, /* only the names or titles are alike */
};

struct duplicate {
    const char *path; /* the lesser page */
    const char *other;
    const char *reason;
    enum duplicate_kind kind;
};

struct duplicates {
    VEC(struct duplicate);
};

/* Which of two pages that say the same is kept: true for `page`. It goes by their names and titles
 * alone, so that every clone chooses alike, whatever else differs between them. */
bool twin_stays(const struct snapshot *snapshot, const struct page *page, const struct page *other);

/* The surest first, and each pair once. */
struct duplicates duplicates_find(struct arena *arena, const struct snapshot *snapshot);
