/* The index's tables: entries, their text, and their terms in FTS5.
 *
 * A failure stays in the database (see database.h). Anything that does not add up is reported
 * there as SQLITE_CORRUPT, so what these functions return is safe to use. */
#pragma once

#include "search/database.h"
#include "search/postings.h"

struct store_totals {
    uint64_t digest; /* as of a listing of these pages */
    double pages;
    double words;
    double sections;
    unsigned languages; /* those of its pages */
};

struct stored_page {
    int64_t id;
    const char *path;
    uint64_t stamp; /* of the file when it was read */
    uint64_t hash;  /* of its text */
};

struct stored_pages {
    VEC(struct stored_page);
};

/* NULL opens a store in memory. */
void store_open(struct database *store, const char *path);

/* All zero for a store without tables. One of another format counts as damaged. */
struct store_totals store_totals(struct database *store);

/* Changes stand between these two, inside a transaction. */
void store_begin_changes(struct database *store);
void store_end_changes(struct database *store);

void store_add(struct database *store, const struct analysis *analysis, uint64_t stamp);
void store_remove(struct database *store, int64_t id);
void store_restamp(struct database *store, int64_t id, uint64_t stamp);

/* By id. */
struct stored_pages store_pages(struct arena *arena, struct database *store);

/* An entry comes without its text. False is a failure. */
MUST_USE bool store_entry(struct arena *arena, struct database *store, int64_t id,
                          struct entry *out);
MUST_USE bool store_text(struct arena *arena, struct database *store, struct entry *entry);

/* `phrase` is one or more terms, parted by spaces. */
struct postings store_postings(struct arena *arena, struct database *store, const char *phrase);

/* Of all the terms that start with `word`, as one. */
struct postings store_postings_starting(struct arena *arena, struct database *store,
                                        const char *word);

/* A page's length in words to within 3%, which its id holds so that ranking need not look it up. */
double store_rough_length(int64_t id);
