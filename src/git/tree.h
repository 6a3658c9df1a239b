/* Files in commits: their versions, their bytes, and what differs between two trees. */
#pragma once

#include "git/internal.h"

/* A zeroed version says that there is no such file. */
struct version {
    git_oid id;
    git_filemode_t mode;
};

struct difference {
    const char *path;
    struct version before;
    struct version after;
};

struct differences {
    VEC(struct difference);
};

bool version_exists(struct version version);
bool version_is_file(struct version version);
bool version_equal(struct version a, struct version b);

/* A commit's tree. A NULL commit gives a NULL tree, which is empty to the functions here. */
MUST_USE bool tree_open(struct repo *repo, const char *commit, git_tree **out, struct error *err);

/* The entry at `path`, which may be a folder or a submodule. */
struct version tree_find(const git_tree *tree, const char *path);

/* Adds each file under `folder` that differs, in no fixed order. Equal subtrees are not read. */
MUST_USE bool tree_compare(struct arena *arena, struct repo *repo, const git_tree *before,
                           const git_tree *after, const char *folder, struct differences *out,
                           struct error *err);

/* The same for two commits, sorted by path. Comparing with NULL lists a commit's files. */
MUST_USE bool commits_compare(struct arena *arena, struct repo *repo, const char *before,
                              const char *after, const char *folder, struct differences *out,
                              struct error *err);

/* The same for what groom may change: the wiki's folder, and the markdown files elsewhere, any
 * of which a policy may include. */
MUST_USE bool commits_compare_wiki(struct arena *arena, struct repo *repo, const char *before,
                                   const char *after, struct differences *out, struct error *err);

/* A file's bytes, followed by a NUL; a NULL `ptr` when it does not exist. Safe on many threads. */
MUST_USE bool version_read(struct arena *arena, struct repo *repo, const char *path,
                           struct version version, struct str *out, struct error *err);

/* True when git would store exactly these bytes under the version's id. */
bool version_holds(struct version version, struct str bytes);
