/* A changeset: the files of the whole repository that differ between a commit and a later state,
 * with their text on both sides. The work is in proportion to the change, apart from one stat of
 * each file in the work tree. */
#pragma once

#include "git/repo.h"

/* A NULL `ptr` is a side on which there is no regular file. */
struct changed_file {
    const char *path; /* from the wiki's root */
    struct str before;
    struct str after;
    bool unread; /* too large, not text, or not in this clone: the sides that exist are empty */
};

struct changeset {
    VEC(struct changed_file); /* sorted by their paths in the repository */
    const char *base;         /* the commit of the old side; NULL before the first commit */
};

struct own_change {
    bool staged;       /* the index, in place of the work tree and its untracked files */
    const char *since; /* a revision, or NULL for HEAD. The change starts where HEAD left it */
};

MUST_USE bool changeset_of_user(struct arena *arena, struct repo *repo, struct own_change which,
                                struct changeset *out, struct error *err);

/* `from` may be NULL. */
MUST_USE bool changeset_of_commits(struct arena *arena, struct repo *repo, const char *from,
                                   const char *to, struct changeset *out, struct error *err);

/* By exact path; NULL when the file did not change. */
const struct changed_file *changeset_find(const struct changeset *changeset, const char *path);
