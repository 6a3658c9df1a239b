#include "base/file.h"

#include "base/path.h"
#include "base/process.h"
#include "base/replace.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum {
    NOTE_LIMIT = 64 << 10
};

void fd_cleanup(const int *fd)
{
    int saved = errno;

    if (*fd >= 0)
        close(*fd);
    errno = saved;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool dir_exists(const char *path)
{
    struct stat info;

    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

int64_t stat_mtime_ns(const struct stat *info)
{
    return (int64_t)info->st_mtim.tv_sec * 1000000000 + info->st_mtim.tv_nsec;
}

int64_t stat_ctime_ns(const struct stat *info)
{
    return (int64_t)info->st_ctim.tv_sec * 1000000000 + info->st_ctim.tv_nsec;
}

static bool too_large(size_t limit, struct error *err)
{
    error_set(err, "larger than the limit of %zu bytes", limit);
    err->code = EFBIG;
    return false;
}

bool fd_read_all(struct arena *arena, int fd, size_t limit, struct str *out, struct error *err)
{
    struct stat info;
    bool sized = fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;

    if (sized && (size_t)info.st_size > limit)
        return too_large(limit, err);

    size_t capacity = sized ? (size_t)info.st_size + 1 : 4096;
    char *bytes = arena_grow(arena, NULL, 0, capacity);
    size_t length = 0;

    while (!sized || length != (size_t)info.st_size) {
        ssize_t got = read(fd, bytes + length, capacity - length);

        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return FAIL_ERRNO(err, "cannot be read");
        length += got > 0 ? (size_t)got : 0;
        if (length > limit)
            return too_large(limit, err);
        if (length == capacity) {
            bytes = arena_grow(arena, bytes, capacity, capacity * 2);
            capacity *= 2;
        }
    }
    bytes[length] = '\0';
    *out = (struct str){bytes, length};
    return true;
}

bool file_read(struct arena *arena, const char *path, size_t limit, struct str *out,
               struct error *err)
{
    /* Without O_NONBLOCK a named pipe in a file's place would hang the reader. */
    AUTO_FD int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

    if (fd < 0)
        return FAIL_ERRNO(err, "cannot read %s", path);
    if (fd_read_all(arena, fd, limit, out, err))
        return true;
    error_prefix(err, "%s", path);
    return false;
}

const char *file_read_note(struct arena *arena, const char *path)
{
    struct error ignored;
    struct str text;

    if (!file_read(arena, path, NOTE_LIMIT, &text, &ignored))
        return NULL;
    return str_copy(arena, str_trim(text));
}

bool fd_write_all(int fd, struct str bytes)
{
    while (bytes.len) {
        ssize_t written = write(fd, bytes.ptr, bytes.len);

        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            bytes = str_slice(bytes, (size_t)written, bytes.len);
    }
    return true;
}

static bool create_parent(const char *path, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *folder = path_folder(scratch, path);

    return !*folder || dir_create(folder, err);
}

bool dir_create(const char *path, struct error *err)
{
    int made = mkdir(path, 0777);

    if (made != 0 && errno == ENOENT) {
        if (!create_parent(path, err))
            return false;
        made = mkdir(path, 0777);
    }

    int code = errno;

    if (made == 0 || dir_exists(path))
        return true;
    errno = code;
    return FAIL_ERRNO(err, "cannot create the folder %s", path);
}

/* A negative descriptor has filled the error. */
static int open_for_writing(const char *path, int flags, struct error *err)
{
    flags |= O_WRONLY | O_CREAT | O_CLOEXEC;

    int fd = open(path, flags, 0666);

    if (fd < 0 && errno == ENOENT) {
        if (!create_parent(path, err))
            return -1;
        fd = open(path, flags, 0666);
    }
    if (fd < 0)
        error_set_errno(err, "cannot write %s", path);
    return fd;
}

static bool write_and_close(int fd, const char *path, struct str bytes, bool sync,
                            struct error *err)
{
    if (!fd_write_all(fd, bytes) || (sync && fsync(fd) != 0)) {
        fd_cleanup(&fd);
        return FAIL_ERRNO(err, "cannot write %s", path);
    }
    return close(fd) == 0 || FAIL_ERRNO(err, "cannot write %s", path);
}

bool file_write(const char *path, struct str bytes, struct error *err)
{
    int fd = open_for_writing(path, O_TRUNC, err);

    return fd >= 0 && write_and_close(fd, path, bytes, false, err);
}

bool file_append(const char *path, struct str bytes, struct error *err)
{
    int fd = open_for_writing(path, O_APPEND, err);

    return fd >= 0 && write_and_close(fd, path, bytes, false, err);
}

bool file_replace(const char *path, struct str bytes, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *draft = path_join(scratch, path_folder(scratch, path),
                                  text_format(scratch, ".groom-%ld.tmp", (long)getpid()));
    int fd = open_for_writing(draft, O_TRUNC | O_NOFOLLOW, err);
    struct stat old;

    if (fd < 0)
        return false;
    /* Some file systems have no modes, and the bytes matter more. */
    if (stat(path, &old) == 0)
        (void)fd_take_permissions(fd, &old);
    if (write_and_close(fd, path, bytes, true, err) &&
        (rename(draft, path) == 0 || FAIL_ERRNO(err, "cannot replace %s", path)))
        return true;
    unlink(draft);
    return false;
}

static void close_folder(DIR **folder)
{
    if (*folder)
        closedir(*folder);
}

bool dir_list(struct arena *arena, const char *path, struct strings *out, struct error *err)
{
    CLEANUP(close_folder) DIR *folder = opendir(path);

    *out = (struct strings){0};
    if (!folder)
        return errno == ENOENT || FAIL_ERRNO(err, "cannot list %s", path);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            PUSH(arena, out, text_copy(arena, entry->d_name));
    }
    strings_sort(out);
    return true;
}

static bool remove_at(int parent, const char *name)
{
    struct stat info;

    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
        return true;

    int code = errno;

    if (fstatat(parent, name, &info, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(info.st_mode)) {
        errno = code;
        return false;
    }
    if ((info.st_mode & S_IRWXU) != S_IRWXU && fchmodat(parent, name, S_IRWXU, 0) != 0)
        return false;

    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    CLEANUP(close_folder) DIR *folder = fd < 0 ? NULL : fdopendir(fd);

    if (!folder) {
        fd_cleanup(&fd);
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..") &&
            !remove_at(fd, entry->d_name))
            return false;
    }
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool tree_remove(const char *path, struct error *err)
{
    return remove_at(AT_FDCWD, path) || FAIL_ERRNO(err, "cannot remove %s", path);
}

static void remove_temporary(void *path)
{
    remove_at(AT_FDCWD, path);
}

bool dir_temporary(struct arena *arena, const char **out, struct error *err)
{
    return dir_temporary_in(arena, env_get("TMPDIR") ? env_get("TMPDIR") : "/tmp", out, err);
}

bool dir_temporary_in(struct arena *arena, const char *parent, const char **out, struct error *err)
{
    const char *real = path_real(arena, parent);
    char *path = real ? text_format(arena, "%s/groom-XXXXXX", real) : NULL;

    if (!path || !mkdtemp(path))
        return FAIL_ERRNO(err, "cannot create a folder in %s", parent);
    arena_defer(arena, remove_temporary, path);
    *out = path;
    return true;
}
