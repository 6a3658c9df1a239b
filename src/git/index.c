#include "git/index.h"

#include "git/git_program.h"

#include <errno.h>
#include <fcntl.h>
#include <git2/sys/repository.h>
#include <unistd.h>

#define NANOSECONDS INT64_C(1000000000)

/* git trusts an entry's size and times only if they are older than the index file. A copy with a
 * later date would hide from git an edit made in the same second as the entry. */
static bool date_like_index(struct arena *arena, struct repo *repo, const char *path,
                            struct error *err)
{
    struct stat info;

    if (stat(path_in_git_dir(arena, repo, "index"), &info) < 0)
        return errno == ENOENT || FAIL_ERRNO(err, "cannot read git's index");

    int64_t time = stat_mtime_ns(&info);
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {time / NANOSECONDS, time % NANOSECONDS}};

    return utimensat(AT_FDCWD, path, times, 0) == 0 || FAIL_ERRNO(err, "cannot date %s", path);
}

static bool make_plain(struct arena *arena, struct repo *repo, const char *path, struct error *err)
{
    struct process rewrite = {
        .argv = (const char *[]){"-c", "core.splitIndex=false", "-c", "index.sparse=false", "-c",
                                 "index.skipHash=false", "-c", "core.fsmonitor=false", "-c",
                                 "core.hooksPath=/dev/null", "update-index", "--no-split-index",
                                 "--force-write-index", NULL},
    };

    PUSH(arena, &rewrite.environment, text_format(arena, "GIT_INDEX_FILE=%s", path));
    if (date_like_index(arena, repo, path, err) &&
        program_git(arena, &repo->wiki, rewrite, NULL, err))
        return true;
    error_prefix(err, "cannot read git's index");
    error_hint(err, "check that `git status` works here");
    return false;
}

bool index_copy(struct repo *repo, const char *path, git_index **out, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct str bytes;

    if (!tree_remove(path, err) || !tree_remove(text_format(arena, "%s.lock", path), err))
        return false;
    if (file_read(arena, path_in_git_dir(arena, repo, "index"), SIZE_MAX / 2, &bytes, err)
            ? !file_write(path, bytes, err)
            : err->code != ENOENT)
        return false;
    if (git_index_open(out, path) == 0)
        return true;
    return make_plain(arena, repo, path, err) &&
           (git_index_open(out, path) == 0 || FAIL_GIT(err, "cannot read git's index"));
}

bool index_save(struct repo *repo, git_index *copy, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const char *path = git_index_path(copy);

    if (git_index_write(copy) < 0)
        return FAIL_GIT(err, "cannot write git's index");
    return date_like_index(arena, repo, path, err) && path_sync(path, err);
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           stat_ctime_ns(a) == stat_ctime_ns(b);
}

static bool refresh_plain_index(struct repo *repo, struct error *err)
{
    AUTO(git_index) copy = NULL;
    struct stat info = {0};
    const char *folder;

    if (stat(path_in_git_dir(repo->arena, repo, "index"), &info) == 0 && repo->has_plain_index &&
        same_file(&info, &repo->plain_index_of))
        return true;
    if (!dir_temporary(repo->arena, &folder, err) ||
        !index_copy(repo, path_join(repo->arena, folder, "index"), &copy, err))
        return false;
    if (git_repository_set_index(repo->git, copy) < 0)
        return FAIL_GIT(err, "cannot read git's index");
    repo->has_plain_index = true;
    repo->plain_index_of = info;
    return true;
}

bool index_current(struct repo *repo, git_index **out, struct error *err)
{
    if (!repo->has_plain_index && git_repository_index(out, repo->git) == 0) {
        if (git_index_read(*out, false) == 0)
            return true;
        git_index_free(*out);
        *out = NULL;
    }
    return refresh_plain_index(repo, err) &&
           (git_repository_index(out, repo->git) == 0 || FAIL_GIT(err, "cannot read git's index"));
}

/* Under core.ignoreCase libgit2 would find a name in any letter case. */
static const git_index_entry *exact_entry(git_index *index, const char *path, int stage)
{
    const git_index_entry *entry = git_index_get_bypath(index, path, stage);

    return entry && text_equal(entry->path, path) ? entry : NULL;
}

struct version index_version(const git_index_entry *entry)
{
    return entry ? (struct version){entry->id, entry->mode} : (struct version){0};
}

bool index_holds(git_index *index, const char *path, struct version version)
{
    for (int stage = GIT_INDEX_STAGE_ANCESTOR; stage <= GIT_INDEX_STAGE_THEIRS; stage++) {
        if (exact_entry(index, path, stage))
            return false;
    }
    return version_equal(index_version(exact_entry(index, path, 0)), version);
}

static bool skips_work_tree(const git_index_entry *entry)
{
    return entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE;
}

bool index_hides(struct repo *repo, git_index *index, const char *path)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const git_index_entry *entry = exact_entry(index, path, 0);
    struct stat info;
    size_t at;

    if (lstat(path_on_disk(arena, repo, path), &info) == 0)
        return false;
    if (entry)
        return skips_work_tree(entry);

    /* In a sparse checkout, a new file is left out if the nearest folder with tracked files is. */
    for (const char *folder = path_folder(arena, path); *folder;
         folder = path_folder(arena, folder)) {
        if (git_index_find_prefix(&at, index, text_format(arena, "%s/", folder)) == 0)
            return skips_work_tree(git_index_get_byindex(index, at)) &&
                   !dir_exists(path_on_disk(arena, repo, folder));
    }
    return false;
}

static git_index_time index_time(int64_t time)
{
    return (git_index_time){(int32_t)(time / NANOSECONDS), (uint32_t)(time % NANOSECONDS)};
}

bool index_put(git_index *index, const char *path, struct version version, bool hidden,
               const struct stat *info, struct error *err)
{
    const git_index_entry *known = exact_entry(index, path, 0);
    git_index_entry entry = {.path = path, .id = version.id, .mode = version.mode};

    if (!version_exists(version))
        return !known || git_index_remove(index, path, 0) == 0 ||
               FAIL_GIT(err, "cannot take %s out of git's index", path);
    if (known)
        entry.flags = known->flags & GIT_INDEX_ENTRY_VALID;
    if (hidden || (known && skips_work_tree(known)))
        entry.flags_extended = GIT_INDEX_ENTRY_SKIP_WORKTREE;
    if (info) {
        entry.ctime = index_time(stat_ctime_ns(info));
        entry.mtime = index_time(stat_mtime_ns(info));
        entry.dev = (uint32_t)info->st_dev;
        entry.ino = (uint32_t)info->st_ino;
        entry.uid = info->st_uid;
        entry.gid = info->st_gid;
        entry.file_size = (uint32_t)info->st_size;
    }
    return git_index_add(index, &entry) == 0 || FAIL_GIT(err, "cannot put %s in git's index", path);
}

static bool same_time(git_index_time a, int64_t time)
{
    git_index_time b = index_time(time);

    return a.seconds == b.seconds && a.nanoseconds == b.nanoseconds;
}

bool index_vouches(const git_index_entry *entry, const struct stat *info,
                   const struct stat *index_info)
{
    return same_time(entry->mtime, stat_mtime_ns(info)) &&
           same_time(entry->ctime, stat_ctime_ns(info)) && entry->ino == (uint32_t)info->st_ino &&
           entry->file_size == (uint64_t)info->st_size &&
           stat_ctime_ns(info) < stat_mtime_ns(index_info);
}
