/* The wiki's repository. git/ is the only user of libgit2.
 *
 * Commits are named by their full hex id. Paths are relative to the wiki's root,
 * with "../" for the rest of the repository, and bytes are as git stores them,
 * whatever line ends a checkout has. Nothing here touches the work tree, the
 * index or a branch of an existing repository: see publish.h. */
#pragma once

#include "corpus/snapshot.h"

struct repo;

/* Closed with the arena. Fails with the cause outside git, or for a kind that groom refuses. */
MUST_USE bool repo_open(struct arena *arena, const struct wiki *wiki, struct repo **out,
                        struct error *err);

/* Makes the wiki's folder a repository whose first commit holds `paths`, as they are on disk.
 * On failure there is no repository. */
MUST_USE bool repo_create(const struct wiki *wiki, const struct strings *paths, const char *message,
                          struct error *err);

/* The current branch's short name; NULL when HEAD is detached. */
const char *repo_branch(struct arena *arena, struct repo *repo);

/* The remote's default branch, or NULL. */
const char *repo_default_branch(struct arena *arena, struct repo *repo);

/* The commit at HEAD; NULL while the branch has none. */
MUST_USE bool repo_head(struct arena *arena, struct repo *repo, const char **commit,
                        struct error *err);

/* The commit of a ref, by its full name; NULL when there is no such ref. */
const char *repo_ref(struct arena *arena, struct repo *repo, const char *name);

MUST_USE bool repo_resolve(struct arena *arena, struct repo *repo, const char *revision,
                           const char **commit, struct error *err);

/* True when `commit` is `tip` or one of its ancestors. */
bool repo_contains(struct repo *repo, const char *tip, const char *commit);

/* True when git's ignore rules cover the path. */
bool repo_ignores(struct repo *repo, const char *path);

const char *repo_hooks_folder(struct arena *arena, struct repo *repo);

/* The hooks that `git commit` would run here, and that groom's commits do not. */
struct strings repo_commit_hooks(struct arena *arena, struct repo *repo);

/* The wiki as it is in a commit. `reuse` may be NULL. */
MUST_USE bool repo_snapshot(struct arena *arena, struct repo *repo, const char *commit,
                            const struct snapshot *reuse, const struct snapshot **out,
                            struct error *err);

/* The same with only these pages in it, which must be sorted. */
MUST_USE bool repo_snapshot_of(struct arena *arena, struct repo *repo, const char *commit,
                               const struct strings *pages, const struct snapshot **out,
                               struct error *err);

/* The wiki's files that are staged, modified, deleted or untracked, sorted. */
MUST_USE bool repo_dirty(struct arena *arena, struct repo *repo, struct strings *out,
                         struct error *err);

/* Writes `parent`'s tree plus the edits as a commit that nothing points to yet. A NULL
 * parent gives a root commit. It is not signed, and is made under groom's name when git has no
 * identity. */
MUST_USE bool repo_commit(struct arena *arena, struct repo *repo, const char *parent,
                          const struct edits *edits, const char *message, const char **commit,
                          struct error *err);

struct commit_info {
    const char *parent; /* the first; NULL for a root */
    const char *message;
    int64_t time;
    int64_t authored; /* earlier than `time` after an amend or a rebase */
};

MUST_USE bool repo_commit_info(struct arena *arena, struct repo *repo, const char *commit,
                               struct commit_info *out, struct error *err);

/* The edits that turn the wiki at `from` into the wiki at `to`, merged line by line onto the
 * commit `onto`: a cherry-pick or, with the two swapped, a revert. Files that do not merge
 * cleanly are listed in `conflicts`. */
MUST_USE bool repo_replay(struct arena *arena, struct repo *repo, const char *from, const char *to,
                          const char *onto, struct edits *out, struct strings *conflicts,
                          struct error *err);

/* Refs of groom's own, by full name under refs/groom/. A NULL commit deletes the ref. The
 * caller holds the run lock. */
MUST_USE bool repo_set_ref(struct repo *repo, const char *name, const char *commit,
                           struct error *err);
MUST_USE bool repo_list_refs(struct arena *arena, struct repo *repo, const char *prefix,
                             struct strings *out, struct error *err);
