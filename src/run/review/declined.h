/* What is not proposed again: the edits of changes that are held, or were dropped or undone.
 *
 * An edit is known by a fingerprint of its page, the words that it takes out and
 * the words that it puts in. So it is recognised inside a larger change, and
 * after the text around it has changed, while other edits to the page go ahead. */
#pragma once

#include "run/session.h"

/* Adds the fingerprints of the edits between two versions of a file. Each is followed by a NUL;
 * a NULL `ptr` is a side on which the file does not exist. */
void fingerprints_add(struct arena *arena, const char *path, struct str before, struct str after,
                      struct strings *out);
struct strings fingerprints_of(struct arena *arena, const struct change *change);

struct declined_run {
    struct run run;     /* an undone one has no `op`, and the `checkpoint` of its undo */
    const char *origin; /* "run ID, which was dropped" */
};

struct declined {
    struct {
        VEC(struct declined_run);
    } runs;
    struct map run_by_edit; /* fingerprint to "run ID, which was dropped" */
    struct strings notes;   /* a line for each such run, for the maintainer to read */
    size_t reasons;         /* how many of the runs were dropped with a reason */
    size_t others;
};

MUST_USE bool declined_load(struct session *session, struct declined *out, struct error *err);

/* Takes the declined edits out of the draft, and names a run that they came from; NULL when
 * there were none. The whole passage around each goes with it, unless the draft's edits are
 * `independent` of each other, as the built-in repairs are. */
const char *declined_remove(const struct declined *declined, struct draft *draft, bool independent);
