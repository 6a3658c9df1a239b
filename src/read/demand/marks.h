/* Marks: the pages that are known to be stale or were flagged. A read only looks them up.
 *
 * A mark lapses when someone edits the part of the page that it is about: see footing.h. */
#pragma once

#include "config/wiki.h"
#include "corpus/change.h"
#include "read/demand/footing.h"

struct marks;

/* Never fails: unreadable state has no marks. */
const struct marks *marks_load(struct arena *arena, const struct wiki *wiki);

/* Why a reader should doubt the page, in one line; or NULL. */
const char *marks_reason(struct arena *arena, const struct marks *marks, const char *path);

/* How many pages readers are warned of. */
size_t marks_count(const struct wiki *wiki);

/* Records a reader's report that the page at `path` is wrong. */
MUST_USE bool marks_flag(const struct wiki *wiki, const char *path, const char *note,
                         struct error *err);

/* For after groom published `change`. Its own edits must not make marks lapse, so they move to
 * the new text; those of the `confirmed` pages are cleared, but for flags that came after the run
 * `started`. */
void marks_follow(const struct wiki *wiki, const struct change *change,
                  const struct strings *confirmed, int64_t started);

/* The same for a change that moved a page and rewrote the links to it. */
void marks_move(const struct wiki *wiki, const struct change *change, const char *from,
                const char *to);

struct mark {
    const char *path;
    const char *version; /* text_version() of the page */
    int64_t time;        /* when it was made; 0 for a stale mark */
    const char *note;    /* one line */
    const char *footing; /* "" in a mark that lapses with any edit */
    const char *since;   /* of a change to the code: the commit before it, or "" */
    const char *seen;    /* and the commit at which it was noticed */
};

/* A mark of the section that has `line`, or with 0 of no section in particular. */
struct mark mark_on(struct arena *arena, const struct page *page, int line, const char *note);

bool mark_stands(const struct mark *mark, const struct page *page);

struct mark_list {
    VEC(struct mark);
};

enum mark_kind {
    MARK_STALE,
    MARK_FLAG,
    MARK_AFFECTED, /* a commit may have made it wrong; too weak a sign to warn readers of */
};

/* Oldest first, lapsed ones included. */
struct mark_list marks_list(struct arena *arena, const struct wiki *wiki, enum mark_kind kind);

/* Lets `revise` alter the list while no one else can. */
MUST_USE bool marks_revise(const struct wiki *wiki, enum mark_kind kind,
                           void (*revise)(struct arena *arena, struct mark_list *list,
                                          const void *context),
                           const void *context, struct error *err);
