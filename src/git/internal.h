/* What the files of git/ share: the repository's handle, and libgit2's types made safe to hold.
 *
 * Inside git/ a path is relative to the repository's root, unless it is called a wiki path. */
#pragma once

#include "base/path.h"
#include "base/process.h"
#include "git/repo.h"

#include <git2.h>

struct repo {
    struct arena *arena;
    struct wiki wiki;
    git_repository *git;
    git_odb *objects;
    bool has_plain_index; /* a copy stands in for one that libgit2 cannot read; see index.h */
    struct stat plain_index_of;
    struct map settings;
};

/* AUTO(git_tree) tree = NULL; is freed when it goes out of scope. */
#define AUTO(type) CLEANUP(type##_release) type *
#define DEFINE_RELEASE(type)                                                                       \
    static inline void type##_release(type **handle)                                               \
    {                                                                                              \
        type##_free(*handle);                                                                      \
    }

DEFINE_RELEASE(git_commit)
DEFINE_RELEASE(git_config)
DEFINE_RELEASE(git_diff)
DEFINE_RELEASE(git_filter_list)
DEFINE_RELEASE(git_index)
DEFINE_RELEASE(git_object)
DEFINE_RELEASE(git_odb_object)
DEFINE_RELEASE(git_patch)
DEFINE_RELEASE(git_reference)
DEFINE_RELEASE(git_repository)
DEFINE_RELEASE(git_signature)
DEFINE_RELEASE(git_tree)
DEFINE_RELEASE(git_tree_entry)

#define AUTO_BUF CLEANUP(git_buf_dispose)

/* Like FAIL, with libgit2's last error as the cause. */
#define FAIL_GIT(err, ...) (error_set((err), __VA_ARGS__), error_add_git(err), false)
void error_add_git(struct error *err);

/* libgit2 1.5 leaks a little whenever it searches its config by pattern. A call that does so goes
 * between `true` and `false`, so that LeakSanitizer still reports every other leak. */
void library_may_leak(bool now);

/* Sets libgit2 up, once. */
void library_start(void);

const char *id_text(struct arena *arena, const git_oid *id);
MUST_USE bool commit_open(struct repo *repo, const char *commit, git_commit **out,
                          struct error *err);

/* Between wiki paths and the repository's; and to an absolute path in the work tree. */
const char *path_in_repo(struct arena *arena, const struct repo *repo, const char *wiki_path);
const char *path_in_wiki(struct arena *arena, const struct repo *repo, const char *path);
const char *path_on_disk(struct arena *arena, const struct repo *repo, const char *path);

/* A file in this work tree's git directory, and in the one that all work trees share. */
const char *path_in_git_dir(struct arena *arena, const struct repo *repo, const char *name);
const char *path_in_common_dir(struct arena *arena, const struct repo *repo, const char *name);

/* Makes a file, or the names in a folder, last through a power cut. */
MUST_USE bool path_sync(const char *path, struct error *err);
