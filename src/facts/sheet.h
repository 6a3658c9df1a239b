/* Sheets: a page's statements, each with what gives it its subject, and with what became of it
 * across a change. Private to facts/. */
#pragma once

#include "corpus/text/mirror_trees.h"
#include "corpus/text/statements.h"
#include "facts/audit.h"

enum fate {
    FATE_OPEN,
    FATE_PAIRED,  /* it is `partner` on the other side of the change */
    FATE_COPIED,  /* it came or went, but `partner` says the same */
    FATE_EXCUSED, /* it only names a page, or is a copy's torn end */
    FATE_CHANGED, /* a difference, with `partner` in its place if there is one */
};

/* The hashes of the stems of its words, sorted. */
struct stems {
    VEC(uint64_t);
};

struct fact {
    const struct statement *statement;
    struct sheet *sheet;
    struct fact *heading; /* the one that it stands under, or NULL */
    struct fact *lead;    /* the sentence, parent item or table head that it follows, or NULL */
    bool leans;           /* it cannot be read without `lead` */
    enum fate fate;
    struct fact *partner;
    struct stems stems; /* fact_likeness()'s cache */
};

struct facts {
    VEC(struct fact *);
};

struct sheets {
    VEC(struct sheet *);
};

struct sheet {
    struct auditor *auditor;
    const struct page *page;
    const struct snapshot *snapshot;
    VEC(struct fact);
    bool changed;
    struct sheet *twin;  /* the same page, perhaps renamed, on the other side; or NULL */
    struct sheets heirs; /* the other pages on which its facts now stand */
    struct map by_normal;
    struct map link_counts; /* by the path that they lead to */
    struct map targets;     /* of its links, by form and target as written */
};

/* One side of the change. */
struct side {
    const struct snapshot *snapshot;
    struct sheets changed;
    struct sheets opened; /* the changed ones first */
    struct map by_path;
    struct map
        by_line; /* to the page that has it, or to this side when several do; made on first use */
};

struct auditor {
    struct arena *arena;
    const struct audit_options *options;
    struct trees *trees;
    struct side before;
    struct side after;
    struct regex *link_notes; /* compiled on first use */
    size_t scanned;           /* bytes of other pages searched so far */
    size_t effort;            /* spent by fact_likeness() */
    struct differences differences;
};

/* Parses each page once. */
struct sheet *sheet_open(struct auditor *auditor, struct side *side, const struct page *page);

struct side *side_opposite(const struct sheet *sheet);
bool sheets_have(const struct sheets *sheets, const struct sheet *sheet);

/* The facts with this normal form; NULL when there are none. */
const struct facts *sheet_find(struct sheet *sheet, const char *normal);

/* How many of its links lead to `path`. */
size_t sheet_links_to(const struct sheet *sheet, const char *path);

bool fact_is(const struct fact *fact, enum statement_kind kind);

/* The fact before or after it on its page, or NULL. */
struct fact *fact_previous(struct fact *fact);
struct fact *fact_next(struct fact *fact);

/* The share of their words that two statements have in common, from 0 to 1. It finds what to
 * compare, and proves nothing. Once the audit's allowance is spent it is 0, and what is unexplained
 * by then is held. */
double fact_likeness(struct fact *a, struct fact *b);
bool audit_is_spent(const struct auditor *auditor);

bool facts_share_block(const struct fact *a, const struct fact *b);

struct target fact_target(const struct fact *fact, size_t link);

/* Notes a difference. Either fact may be NULL. */
struct difference *note_difference(enum difference_kind kind, struct fact *old, struct fact *new);
