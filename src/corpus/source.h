/* Where a snapshot's files come from: the disk or a git tree.
 *
 * Paths are relative to the wiki's root and clean. `kind` and `read` also take
 * paths that start with "../", up to the repository's root. */
#pragma once

#include "base/file.h"
#include "config/policy.h"

enum file_kind {
    FILE_ABSENT,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SYMLINK, /* never a page, never followed out of the repository, and never edited */
};

struct file {
    const char *path;
    enum file_kind kind; /* FILE_REGULAR or FILE_SYMLINK */
    uint64_t stamp;      /* changes when the bytes do; 0 when the source does not know */
};

struct files {
    VEC(struct file);
};

struct unreadable_folder {
    const char *path;
    int error; /* errno */
};

struct unreadable_folders {
    VEC(struct unreadable_folder);
};

struct source {
    const char *prefix; /* the wiki's path in its repository, as in wiki.prefix */
    bool outside_git;   /* then the whole file system counts as the repository */
    struct files files; /* every file of the wiki, _meta/ included, sorted by path */
    struct unreadable_folders unreadable; /* any path inside one may exist, and counts as a file */
    const struct wiki *wiki; /* where it is kept, which tells its folder's name and its remotes */
    void *context;
    /* Both may be called on many threads at once. `read` is like file_read(). */
    enum file_kind (*kind)(void *context, const char *path);
    bool (*read)(void *context, struct arena *arena, const char *path, size_t limit,
                 struct str *out, struct error *err);
    /* The files below any folder of the repository, ignored ones too, with paths from there. */
    struct strings (*list)(void *context, struct arena *arena, const char *folder);
    /* The names in one folder of the repository, sorted. */
    struct strings (*names)(void *context, struct arena *arena, const char *folder);
};

/* The entry for an exact path in a sorted list, or NULL. */
const struct file *files_find(const struct files *files, const char *path);

/* Where `relative` leads from `folder`, also by way of the wiki's own name ("../docs/a.md" is
 * "a.md"). NULL above the repository's root. */
const char *source_path(struct arena *arena, const struct source *source, const char *folder,
                        const char *relative);

/* True when a folder on the way to `path` is a symlink. */
bool source_is_behind_symlink(struct arena *arena, const struct source *source, const char *path);

/* True for a file in a copy of another project; see vendored.h. */
bool source_is_vendored(const struct source *source, const char *path);

/* The source's files, and those that the policy includes and the repository has. Sorted. */
struct files source_files(struct arena *arena, const struct source *source,
                          const struct policy *policy);

/* The work tree, less what .gitignore names. */
MUST_USE bool source_from_disk(struct arena *arena, const struct wiki *wiki, struct source *out,
                               struct error *err);

struct page_stat {
    const char *path;
    int64_t size;
    int64_t mtime_ns;
    int64_t ctime_ns;
    uint64_t inode;
    bool hard_linked;
};

struct page_stats {
    VEC(struct page_stat);
    struct strings folders; /* those that were walked; "" is the root */
    struct strings beside;  /* included files that the walk does not reach, also missing ones */
};

/* Exactly the pages that a snapshot from disk would hold, sorted, without reading one. This is
 * on the path of every search. */
MUST_USE bool pages_on_disk(struct arena *arena, const struct wiki *wiki,
                            const struct policy *policy, struct page_stats *out, struct error *err);
