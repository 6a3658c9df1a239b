/* An entry: what the index holds of one page. It depends only on the path and the bytes. */
#pragma once

#include "corpus/page/page.h"

/* From one heading to the next, of any level. Stored as it is, so it has no padding. */
struct section {
    uint32_t start; /* bytes of the file: the heading is [start, body), the rest [body, end) */
    uint32_t body;
    uint32_t end;
    uint32_t first_word; /* the same three, as positions in COLUMN_BODY */
    uint32_t body_word;
    uint32_t end_word;
    uint32_t length; /* the words that a reader sees */
    uint32_t line;
    uint32_t level; /* 0 before the first heading */
};

struct sections {
    VEC(struct section);
};

struct entry {
    int64_t id;
    const char *path;
    const char *title;
    const char *summary; /* these three may be NULL */
    const char *updated;
    const char *confidence;
    const char *tags;     /* folded, each followed by a line feed */
    const char *headings; /* one for each section, each followed by a line feed */
    unsigned language;    /* as in languages.h; not read back from the store */
    uint32_t title_words;
    struct sections sections; /* at least one */
    struct str text;          /* the whole file */
};

enum column {
    COLUMN_PATH,
    COLUMN_TITLE,   /* and aliases */
    COLUMN_SUMMARY, /* and tags */
    COLUMN_FIELDS,  /* the rest of the frontmatter */
    COLUMN_UNSEEN,  /* the words of link targets */
    COLUMN_BODY,
    COLUMN_COUNT,
};

/* An entry with its terms. Before each term stands a space when it takes a position, or a tab
 * when it shares one. */
struct analysis {
    struct entry entry;
    struct str terms[COLUMN_COUNT];
};

/* `text` is followed by a NUL. Safe on many threads. */
struct analysis entry_analyse(struct arena *arena, const char *path, struct str text);

/* Without word positions. The first holds the text before the first heading, and may be empty;
 * the one at index N belongs to heading N - 1. */
struct sections page_sections(struct arena *arena, const struct page *page);

const char *entry_heading(struct arena *arena, const struct entry *entry, size_t section);

/* The section in which the page's text starts. */
static inline size_t entry_opening(const struct entry *entry)
{
    return entry->sections.count > 1 && entry->sections.items[0].end_word == 0;
}

/* The words that a reader sees. */
uint32_t entry_length(const struct entry *entry);
