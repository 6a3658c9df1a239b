/* The audit: what a change does to what the wiki says.
 *
 * Every statement of the changed pages must be accounted for on the other side
 * of the change, on any page, under the same subject. What cannot be is a
 * difference. Other pages are read only for statements that came or went. */
#pragma once

#include "base/date.h"
#include "corpus/change.h"
#include "corpus/past.h"

enum difference_kind {
    DIFFERENCE_LOST,
    DIFFERENCE_ALTERED,
    DIFFERENCE_ADDED,
    DIFFERENCE_SUBJECT, /* the same words, now under another heading, lead-in or page */
    DIFFERENCE_ORDER,   /* `old` came before `new`, and now follows it */
    DIFFERENCE_LINK,
    DIFFERENCE_FIELD,  /* in the frontmatter */
    DIFFERENCE_UNREAD, /* a page past a limit, which cannot be compared */
};

struct passage {
    const char *path; /* NULL when there is no passage on this side */
    int line;
    const char *text;    /* "" when there is none */
    const char *heading; /* or NULL */
};

struct difference {
    enum difference_kind kind;
    struct passage old;
    struct passage new;
    bool clear;          /* a figure, a command, a name in code or a negation differs */
    const char *nearest; /* of a loss: the text that remains and is most like it, or NULL */
};

struct differences {
    VEC(struct difference);
};

struct audit_options {
    bool may_add;    /* frontmatter may gain keys and sources */
    bool may_update; /* `confidence` may fall, and `stale_after` may move */
    day_t today;
    const struct past *past; /* or NULL */
};

struct differences audit_change(struct arena *arena, const struct change *change,
                                const struct audit_options *options);
