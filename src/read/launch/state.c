#include "read/launch/state.h"

#include "base/date.h"
#include "base/file.h"
#include "base/path.h"
#include "read/launch/claim.h"
#include "read/launch/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define OPT_IN "opt-in"
#define STAMP "stamp"
#define BACK_OFF "back-off"
#define WAITING "waiting"
#define MARKING "marking"
#define RUN_LOCK "run-mutex"

/* The first line of a file that names a branch. The others say all in their modification time. */
#define FORMAT_LINE "version 1\n"

enum {
    RETRY_SECONDS = 60
};

/* In nanoseconds; 0 when there is no such file. */
static int64_t modified(const char *path)
{
    struct stat info;

    return stat(path, &info) == 0 ? stat_mtime_ns(&info) : 0;
}

static int64_t read_time(const struct wiki *wiki, const char *name)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return modified(wiki_state_path(scratch, wiki, name)) / 1000000000;
}

static bool write_time(const struct wiki *wiki, const char *name, int64_t when, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *path = wiki_state_path(scratch, wiki, name);
    const struct timespec times[2] = {{(time_t)when, 0}, {(time_t)when, 0}};

    if (!when)
        return tree_remove(path, err);
    return file_append(path, str_of(""), err) &&
           (utimensat(AT_FDCWD, path, times, 0) == 0 || FAIL_ERRNO(err, "cannot write %s", path));
}

static const char *read_branch(struct arena *arena, const struct wiki *wiki, const char *name)
{
    const char *text = file_read_note(arena, wiki_state_path(arena, wiki, name));

    return text && text_starts(text, FORMAT_LINE) ? text + strlen(FORMAT_LINE) : NULL;
}

static bool write_branch(const struct wiki *wiki, const char *name, const char *branch,
                         struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return file_replace(wiki_state_path(scratch, wiki, name),
                        str_of(text_format(scratch, FORMAT_LINE "%s\n", branch ? branch : "")),
                        err);
}

bool state_opt_in(const struct wiki *wiki, const char *branch, struct error *err)
{
    return write_branch(wiki, OPT_IN, branch, err);
}

bool state_opted_in(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return file_exists(wiki_state_path(scratch, wiki, OPT_IN));
}

const char *state_opt_in_branch(struct arena *arena, const struct wiki *wiki)
{
    return read_branch(arena, wiki, OPT_IN);
}

int64_t state_stamp(const struct wiki *wiki)
{
    return read_time(wiki, STAMP);
}

bool state_set_stamp(const struct wiki *wiki, int64_t when, struct error *err)
{
    return write_time(wiki, STAMP, when, err);
}

int64_t state_back_off(const struct wiki *wiki)
{
    return read_time(wiki, BACK_OFF);
}

bool state_set_back_off(const struct wiki *wiki, int64_t until, struct error *err)
{
    return write_time(wiki, BACK_OFF, until, err);
}

const char *state_waiting(struct arena *arena, const struct wiki *wiki)
{
    return read_branch(arena, wiki, WAITING);
}

bool state_set_waiting(const struct wiki *wiki, const char *branch, struct error *err)
{
    return branch ? write_branch(wiki, WAITING, branch, err) : write_time(wiki, WAITING, 0, err);
}

bool state_waiting_due(struct arena *arena, const struct wiki *wiki)
{
    const char *branch = state_waiting(arena, wiki);

    if (!branch || !wiki->git_dir)
        return false;

    const char *head = path_join(arena, wiki->git_dir, "HEAD");
    int64_t tried = modified(wiki_state_path(arena, wiki, WAITING));

    if (!text_equal(file_read_note(arena, head), text_format(arena, "ref: refs/heads/%s", branch)))
        return false;
    /* Git makes and removes its locks and its merge state in the git directory itself. */
    return llabs(time_now() - tried / 1000000000) >= RETRY_SECONDS || modified(head) >= tried ||
           modified(wiki->git_dir) >= tried;
}

bool state_waiting_tried(const struct wiki *wiki, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *path = wiki_state_path(scratch, wiki, WAITING);

    return utimensat(AT_FDCWD, path, NULL, 0) == 0 || FAIL_ERRNO(err, "cannot write %s", path);
}

bool state_marks_behind(struct arena *arena, const struct wiki *wiki)
{
    int64_t began = modified(wiki_state_path(arena, wiki, MARKING));

    /* Whatever moves HEAD adds a line to its log. */
    return modified(path_join(arena, wiki->git_dir, "logs/HEAD")) >= began;
}

int state_begin_marking(struct arena *arena, const struct wiki *wiki)
{
    int fd = open(wiki_state_path(arena, wiki, MARKING), O_RDWR | O_CREAT | O_CLOEXEC, 0666);

    if (fd >= 0 && !(lock_take(fd) && futimens(fd, NULL) == 0)) {
        close(fd);
        return -1;
    }
    return fd;
}

static void unlock(void *fd)
{
    fd_cleanup(fd);
}

bool state_lock_run(struct arena *arena, const struct wiki *wiki, struct error *err)
{
    const char *path = wiki_state_path(arena, wiki, RUN_LOCK);
    int *fd = NEW(arena, int);

    if (!dir_create(wiki->state_dir, err))
        return false;
    *fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    arena_defer(arena, unlock, fd);
    if (*fd >= 0 && lock_take(*fd))
        return true;
    if (errno == EWOULDBLOCK)
        return FAIL_HINT(err, "try again when it has ended; `groom status` shows whether it has",
                         "another run is under way in this wiki");
    return FAIL_ERRNO(err, "cannot lock %s", path);
}

bool state_run_locked(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return lock_probe(wiki_state_path(scratch, wiki, RUN_LOCK)) == LOCK_HELD;
}

bool state_running(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return claim_held(scratch, wiki) || state_run_locked(wiki);
}
