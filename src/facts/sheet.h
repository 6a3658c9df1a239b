/* Sheets: a page's statements, each with what gives it its subject, and with what became of it
 * across a change. Private to facts/. */
#pragma once

#include "corpus/text/statements.h"
#include "facts/audit.h"
#include "facts/wording.h"

enum fate {
    FATE_OPEN,
    FATE_PAIRED,  /* it is `partner` on the other side of the change */
    FATE_COPIED,  /* it came or went, but `partner` says the same */
    FATE_EXCUSED, /* it says nothing: filler, a pointer, a bare heading */
    FATE_CHANGED, /* a difference, with `partner` in its place if there is one */
};

struct fact {
    const struct statement *statement;
    struct sheet *sheet;
    struct fact *heading; /* the one that it stands under, or NULL */
    struct fact *lead;    /* the sentence, parent item or table head that it follows, or NULL */
    bool leans;           /* it cannot be read without `lead` */
    enum fate fate;
    struct fact *partner;
    const struct terms *terms; /* fact_terms()'s cache */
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
    struct map keys;     /* sheet_keys()'s cache */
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
};

struct auditor {
    struct arena *arena;
    const struct lexicon *lexicon;
    struct speller speller;
    const struct audit_options *options;
    struct side before;
    struct side after;
    struct regex *pointer_forms; /* these two are compiled on first use */
    struct regex *link_notes;
    size_t scanned; /* bytes of other pages searched so far */
    size_t effort;  /* spent by facts_may_compare() */
    struct differences differences;
};

/* Parses each page once. */
struct sheet *sheet_open(struct auditor *auditor, struct side *side, const struct page *page);

struct side *side_opposite(const struct sheet *sheet);
bool sheets_have(const struct sheets *sheets, const struct sheet *sheet);

/* The keys of every term on the page, with its title and summary. */
const struct map *sheet_keys(struct sheet *sheet);

/* The facts with this normal form; NULL when there are none. */
const struct facts *sheet_find(struct sheet *sheet, const char *normal);

/* How many of its links lead to `path`. */
size_t sheet_links_to(const struct sheet *sheet, const char *path);

const struct terms *fact_terms(struct fact *fact);
bool fact_is(const struct fact *fact, enum statement_kind kind);

/* The fact before or after it on its page, or NULL. */
struct fact *fact_previous(struct fact *fact);
struct fact *fact_next(struct fact *fact);

/* Loose comparison takes each statement against many. This charges for one pair, and is false once
 * the audit's allowance is spent: what is unexplained by then is held. */
bool facts_may_compare(struct fact *a, struct fact *b);
bool audit_is_spent(const struct auditor *auditor);

bool facts_share_block(const struct fact *a, const struct fact *b);
bool fact_is_under(const struct fact *fact, const struct fact *heading);

/* Adds the keys of its page's title and of the headings over it, itself included. */
void collect_subject(struct map *keys, struct fact *fact);

/* The keys of its paragraph, and of all that stands under a heading. */
struct map block_keys(struct fact *fact);
struct map section_keys(struct fact *heading);

struct target fact_target(const struct fact *fact, size_t link);

/* Notes a difference. Either fact may be NULL. */
struct difference *note_difference(enum difference_kind kind, struct fact *old, struct fact *new);
