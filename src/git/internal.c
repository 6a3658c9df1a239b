#include "git/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#if UNDER_ASAN
#include <sanitizer/lsan_interface.h>
#endif

void library_may_leak(bool now)
{
#if UNDER_ASAN
    (now ? __lsan_disable : __lsan_enable)();
#else
    (void)now;
#endif
}

void error_add_git(struct error *err)
{
    bool is_full = errno == ENOSPC || errno == EDQUOT;
    const git_error *last = git_error_last();
    struct error context = *err;

    if (last && last->message)
        error_set(err, "%s: %s", context.message, last->message);
    if (is_full || strstr(err->message, strerror(ENOSPC))) {
        error_set(err, "%s: the disk is full", context.message);
        error_hint(err, "free some space and try again");
    }
}

static void configure_library(void)
{
    /* These change nothing that groom reads or writes, but for config.worktree: see open.c. */
    const char *extensions[] = {"worktreeconfig", "relativeworktrees", "partialclone",
                                "preciousobjects"};

    git_libgit2_init();
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions));
    git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1);
    /* Like git, trust zlib's checksum instead of hashing each object that is read. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    /* The default leaves out the tree of any folder with over a hundred files. */
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, (size_t)1 << 20);
    /* By default it keeps 256 MB of objects and every pack that it has mapped, and a walk through
     * history never comes back to either. */
    git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, (ssize_t)16 << 20);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, (size_t)16 << 20);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, (size_t)64 << 20);
}

void library_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, configure_library);
}

const char *id_text(struct arena *arena, const git_oid *id)
{
    return git_oid_tostr(NEW_ARRAY(arena, char, GIT_OID_HEXSZ + 1), GIT_OID_HEXSZ + 1, id);
}

bool commit_open(struct repo *repo, const char *commit, git_commit **out, struct error *err)
{
    git_oid id;

    if (git_oid_fromstrp(&id, commit) < 0 || git_commit_lookup(out, repo->git, &id) < 0)
        return FAIL_GIT(err, "cannot read the commit %s", commit);
    return true;
}

const char *path_in_repo(struct arena *arena, const struct repo *repo, const char *wiki_path)
{
    return path_clean(arena, path_join(arena, repo->wiki.prefix, wiki_path));
}

const char *path_in_wiki(struct arena *arena, const struct repo *repo, const char *path)
{
    const char *inside = path_inside(repo->wiki.prefix, path);

    return inside ? text_copy(arena, inside) : path_relative(arena, repo->wiki.prefix, path);
}

const char *path_on_disk(struct arena *arena, const struct repo *repo, const char *path)
{
    return path_join(arena, repo->wiki.repo_root, path);
}

const char *path_in_git_dir(struct arena *arena, const struct repo *repo, const char *name)
{
    return path_join(arena, repo->wiki.git_dir, name);
}

const char *path_in_common_dir(struct arena *arena, const struct repo *repo, const char *name)
{
    return text_format(arena, "%s%s", git_repository_commondir(repo->git), name);
}

bool path_sync(const char *path, struct error *err)
{
    AUTO_FD int fd = open(path, O_RDONLY | O_CLOEXEC);

    /* Some file systems cannot sync a folder. */
    return (fd >= 0 && (fsync(fd) == 0 || errno == EINVAL)) ||
           FAIL_ERRNO(err, "cannot sync %s", path);
}
