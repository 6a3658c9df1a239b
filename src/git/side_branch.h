/* A branch that groom writes and nobody has checked out.
 *
 * Each commit that groom puts there is sealed: a trailer names its tree. An amend or a rebase
 * changes the tree and not the trailer, so a commit that a person has touched is known as theirs.
 */
#pragma once

#include "git/repo.h"

struct side_commit {
    const char *id;
    const char *parent;
    const char *message; /* without the seal */
    bool sealed;
};

struct side_commits {
    VEC(struct side_commit);
};

/* The first-parent commits that `tip` has and `base` lacks, oldest first. None for a NULL tip. */
MUST_USE bool side_list(struct arena *arena, struct repo *repo, const char *base, const char *tip,
                        struct side_commits *out, struct error *err);

/* The value of the trailer "Groom-NAME" in the message's last paragraph, or NULL. */
const char *side_trailer(struct arena *arena, const struct side_commit *commit, const char *name);

/* Writes a sealed commit, signed if the user's git asks for that. `message` ends in trailers. */
MUST_USE bool side_write(struct arena *arena, struct repo *repo, const char *parent,
                         const struct edits *edits, const char *message, const char **commit,
                         struct error *err);

/* Moves the ref from `expected` to `commit`, each NULL for no such ref. Fails if it has moved
 * since, or if a work tree has it checked out. */
MUST_USE bool side_move(struct repo *repo, const char *ref, const char *expected,
                        const char *commit, struct error *err);

/* Fails when a work tree has the ref checked out. */
MUST_USE bool side_is_free(struct repo *repo, const char *ref, struct error *err);

/* True when `base` took in all that `tip` changed, by a merge, a squash or a rebase. `marker` is a
 * file that `tip` adds, or NULL; with it, later edits to the same lines do not hide the merge. */
bool side_is_merged(struct repo *repo, const char *base, const char *tip, const char *marker);
