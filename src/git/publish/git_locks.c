#include "git/publish/git_locks.h"

#include "base/date.h"
#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* An editor's `git status` holds index.lock for a moment every few seconds. */
#define PATIENCE_SECONDS 1.5
#define RETRY_SECONDS 0.02
#define CLAIM_WORDS "groom is publishing "

static struct strings lock_paths(struct arena *arena, const struct repo *repo, const char *branch)
{
    struct strings paths = {0};

    PUSH(arena, &paths, path_in_git_dir(arena, repo, "index.lock"));
    PUSH(arena, &paths, path_in_git_dir(arena, repo, "HEAD.lock"));
    PUSH(arena, &paths,
         path_in_common_dir(arena, repo, text_format(arena, "refs/heads/%s.lock", branch)));
    return paths;
}

static const char *claim_text(const struct intent *intent)
{
    return text_format(intent->arena, CLAIM_WORDS "%s", intent->commit);
}

static bool is_ours(const struct intent *intent, const char *path)
{
    return text_equal(file_read_note(intent->arena, path), claim_text(intent));
}

static bool fail_taken(const char *path, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();

    if (str_starts(str_of(file_read_note(arena, path)), CLAIM_WORDS)) {
        error_set(err, "a publish by groom is under way or was cut off, and holds git's lock %s",
                  path);
        error_hint(err, "`groom run lint` clears up after one that was cut off");
    } else {
        error_set(err, "another program holds git's lock %s", path);
        error_hint(err, "let that git command finish; if none is running, remove the file");
    }
    err->code = EEXIST;
    return false;
}

/* Without hard links the file is empty for an instant. False leaves the cause in errno. */
static bool create_lock(const struct intent *intent, const char *claim, const char *path)
{
    if (link(claim, path) == 0)
        return true;
    if (!link_unsupported(errno))
        return false;

    AUTO_FD int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (fd < 0 || fd_write_all(fd, str_of(claim_text(intent))))
        return fd >= 0;

    int cause = errno;

    unlink(path);
    errno = cause;
    return false;
}

bool locks_take(const struct intent *intent, struct error *err)
{
    struct strings paths = lock_paths(intent->arena, intent->repo, intent->branch);
    const char *claim = path_join(intent->arena, intent->folder, "claim");
    double deadline = time_monotonic() + PATIENCE_SECONDS;

    if (!is_ours(intent, claim) && !file_replace(claim, str_of(claim_text(intent)), err))
        return false;
    EACH (path, &paths) {
        if (is_ours(intent, *path))
            continue;
        if (!dir_create(path_folder(intent->arena, *path), err))
            return false;
        while (!create_lock(intent, claim, *path)) {
            if (errno != EEXIST)
                return FAIL_ERRNO(err, "cannot create %s", *path);
            if (time_monotonic() > deadline)
                return fail_taken(*path, err);
            time_sleep(RETRY_SECONDS);
        }
    }
    return true;
}

bool locks_held(const struct intent *intent)
{
    struct strings paths = lock_paths(intent->arena, intent->repo, intent->branch);

    EACH (path, &paths) {
        if (!is_ours(intent, *path))
            return false;
    }
    return true;
}

bool locks_release(const struct intent *intent, struct error *err)
{
    struct strings paths = lock_paths(intent->arena, intent->repo, intent->branch);
    bool released = true;

    while (paths.count > 0) {
        const char *path = paths.items[--paths.count];

        if (is_ours(intent, path) && unlink(path) < 0 && errno != ENOENT)
            released = FAIL_ERRNO(err, "cannot remove %s", path);
    }
    return released;
}

bool locks_available(struct repo *repo, const char *branch, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct strings paths = lock_paths(arena, repo, branch);
    double deadline = time_monotonic() + PATIENCE_SECONDS;

    EACH (path, &paths) {
        while (access(*path, F_OK) == 0) {
            if (time_monotonic() > deadline)
                return fail_taken(*path, err);
            time_sleep(RETRY_SECONDS);
        }
    }
    return true;
}
