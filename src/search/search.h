/* Keyword search over an index that brings itself up to date before each query.
 *
 * The index lives in the wiki's cache folder and is shared by any number of processes. One that
 * is damaged or of another release is rebuilt, and one that cannot be written or stays locked is
 * replaced by an index in memory. None of that is an error. */
#pragma once

#include "corpus/snapshot.h"
#include "search/entry.h"

enum {
    SEARCH_DEFAULT_LIMIT = 5
};

struct search_index;

struct search_query {
    const char *text; /* any text; never a syntax error */
    size_t limit;
    const char *tag;       /* or NULL */
    const char *path;      /* a folder or pattern, or NULL */
    struct strings fields; /* each KEY=VALUE or KEY, which the frontmatter must have */
    bool forgiving;        /* a word that no page has may be corrected */
    bool every_section;    /* a hit for each matching section, and not only for a page's best */
};

struct hit {
    const char *path;
    const char *title;
    bool untitled;       /* the title is only the first section's heading */
    const char *section; /* the best section's heading; "" before the first one */
    const char *parent;  /* the heading that it stands under, below the top level; or "" */
    int line;            /* of the best match in that section */
    const char *snippet;
    double score;
    const char *summary; /* these three may be NULL */
    const char *updated;
    const char *confidence;
    const char *stale; /* why the page is stale, or NULL; set by consult/ */
    struct str text;   /* the section as written, without its subsections */
    int text_line;
    const char *wiki;  /* when several were searched, the folder of its own; else NULL */
    const char *match; /* in that text */
};

struct hits {
    VEC(struct hit);
    const struct note_list *notes; /* those that bear on the query, or NULL; set by consult/ */
    bool weak;                     /* nothing good was found: every hit lacks most of the query */
    bool filtered;                 /* a filter kept out a page that matches */
    const char *corrected; /* the query that was answered, if it is not the one asked; or NULL */
    bool by_beginnings;    /* no word was found, so the hits have longer ones; these are weak */
    bool exact;            /* the query is a literal name that was found, or only quoted phrases */
};

struct search_options {
    bool long_lived; /* watch the wiki for changes, so that a query need not look at every file */
    void (*progress)(size_t done, size_t total); /* during a long build; may be NULL */
};

/* A page that is not on disk. */
struct document {
    const char *path;
    struct str text; /* followed by a NUL */
};

struct documents {
    VEC(struct document);
};

/* The index of the work tree. Indexes are closed with their arena. */
MUST_USE bool search_open(struct arena *arena, const struct wiki *wiki,
                          const struct search_options *options, struct search_index **out,
                          struct error *err);

/* An index in memory, of a checkpoint or a draft, or of any pages. */
MUST_USE bool search_open_snapshot(struct arena *arena, const struct snapshot *snapshot,
                                   struct search_index **out, struct error *err);
MUST_USE bool search_open_documents(struct arena *arena, const struct documents *documents,
                                    struct search_index **out, struct error *err);

MUST_USE bool search_run(struct arena *arena, struct search_index *index,
                         const struct search_query *query, struct hits *out, struct error *err);

/* True when a query's `path`, given as `place`, lets the page through. */
bool search_path_fits(struct arena *arena, const char *page, const char *place);

/* One term of the tokenizer (words.h), and how much it says of the text that it is from. */
struct clue {
    const char *term;
    double weight;
    const char *name; /* the word or identifier that it is a part of, as written */
    bool removed;     /* a change has taken the term out of a file */
    bool rewritten;   /* it stands on a line before and after a change to that line */
};

struct clues {
    VEC(struct clue);
};

struct related_query {
    struct clues clues;
    size_t limit;
    struct strings also; /* pages to describe beyond the limit, whatever they score */
};

struct clue_match {
    const struct clue *clue;
    double strength; /* its weight, times its rarity in the wiki */
    size_t pages;    /* that have it */
};

struct related_page {
    struct hit hit;
    struct {
        VEC(struct clue_match);
    } matches; /* in the hit's section, strongest first */
};

struct related_pages {
    VEC(struct related_page); /* best first */
    size_t searched;          /* the pages in the index */
};

/* The pages that have most in common with a whole text, each by its best section. */
MUST_USE bool search_related(struct arena *arena, struct search_index *index,
                             const struct related_query *query, struct related_pages *out,
                             struct error *err);

struct entries {
    VEC(struct entry);
};

/* Every page of the index, in no fixed order. */
MUST_USE bool search_entries(struct arena *arena, struct search_index *index, bool with_text,
                             struct entries *out, struct error *err);
