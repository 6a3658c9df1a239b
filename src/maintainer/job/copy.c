#include "maintainer/job/copy.h"

#include "base/parallel.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 64 << 20,
    MAX_READ_BACK_BYTES = 512 << 20,
    MAX_ADDED_FILES = 100000,
};

struct copied_file {
    const char *path;
    bool written;
    ino_t inode;
    int64_t changed_ns;
};

/* Each folder is one piece of work, since threads in the same folder wait for each other. */
struct copied_folder {
    const char *path;
    size_t depth;
    dev_t device;
    ino_t inode;
    struct {
        VEC(struct copied_file);
    } files;
    int problem;            /* errno of the first failure */
    struct strings touched; /* files that may differ from what was written, and new names */
};

/* The folders of one depth, which can be made or removed at the same time. */
struct level {
    const struct copy *copy;
    VEC(struct copied_folder *);
};

struct copy {
    struct arena *arena;
    const struct snapshot *snapshot;
    const char *root;
    int root_fd;
    struct map folder_by_path;
    struct {
        VEC(struct level);
    } levels;
    struct map written;
    struct strings beside; /* included files, which stand above the root as in the repository */
    int64_t finished_ns;   /* on the file system's clock */
    size_t bytes_read;
    size_t files_added;
};

static struct copied_folder *folder_of(struct copy *copy, const char *path)
{
    struct copied_folder *folder = map_get(&copy->folder_by_path, str_of(path));

    if (folder)
        return folder;
    folder = NEW(copy->arena, struct copied_folder);
    folder->path = path;
    folder->depth = *path ? folder_of(copy, path_folder(copy->arena, path))->depth + 1 : 0;
    if (folder->depth == copy->levels.count)
        PUSH(copy->arena, &copy->levels, (struct level){.copy = copy});
    map_put(&copy->folder_by_path, str_of(path), folder);
    PUSH(copy->arena, &copy->levels.items[folder->depth], folder);
    return folder;
}

static int open_folder(const struct copy *copy, const struct copied_folder *folder,
                       struct stat *info)
{
    int fd = openat(copy->root_fd, *folder->path ? folder->path : ".",
                    O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

    if (fd < 0 || fstat(fd, info) != 0)
        *info = (struct stat){0};
    return fd;
}

/* False when the program has put something else there, or a symlink on the way. */
static bool is_same_folder(const struct copied_folder *folder, const struct stat *info)
{
    return S_ISDIR(info->st_mode) && info->st_dev == folder->device &&
           info->st_ino == folder->inode;
}

static bool write_file(const struct copy *copy, int folder, struct copied_file *file)
{
    AUTO_ARENA struct arena *scratch = NULL;
    const struct page *page = snapshot_page(copy->snapshot, file->path);
    struct str bytes = page ? page->bytes : str_of("");
    struct stat info;

    if (!page) {
        scratch = arena_new();
        if (!snapshot_read(scratch, copy->snapshot, file->path, &bytes))
            return true;
    }

    int fd = openat(folder, path_name(file->path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (fd < 0)
        return errno == EEXIST; /* two names that this file system takes for one */

    bool filled = fd_write_all(fd, bytes) && fstat(fd, &info) == 0;

    if (close(fd) != 0 || !filled)
        return false;
    *file = (struct copied_file){file->path, true, info.st_ino, stat_ctime_ns(&info)};
    return true;
}

static void write_folder(struct arena *arena, size_t index, void *context)
{
    const struct level *level = context;
    struct copied_folder *folder = level->items[index];
    struct stat info;

    (void)arena;
    if (*folder->path && mkdirat(level->copy->root_fd, folder->path, 0777) != 0 &&
        errno != EEXIST) {
        folder->problem = errno;
        return;
    }

    AUTO_FD int fd = open_folder(level->copy, folder, &info);

    folder->device = info.st_dev;
    folder->inode = info.st_ino;
    EACH (file, &folder->files) {
        if (fd < 0 || !write_file(level->copy, fd, file)) {
            folder->problem = errno;
            return;
        }
    }
}

static void remove_folder(struct arena *arena, size_t index, void *context)
{
    const struct level *level = context;
    const struct copied_folder *folder = level->items[index];
    struct stat info;
    AUTO_FD int fd = open_folder(level->copy, folder, &info);

    (void)arena;
    if (!is_same_folder(folder, &info))
        return;
    EACH (file, &folder->files)
        unlinkat(fd, path_name(file->path), 0);
    unlinkat(level->copy->root_fd, folder->path, AT_REMOVEDIR);
}

static void remove_copy(void *object)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct copy *copy = object;

    for (size_t depth = copy->levels.count; depth > 0; depth--) {
        struct level *level = &copy->levels.items[depth - 1];

        parallel_for(scratch, level->count, remove_folder, level);
    }
    close(copy->root_fd);
}

/* A git tree can hold names such as "..", which a checkout would refuse. */
static bool stays_inside(struct arena *arena, const char *path)
{
    return !strstr(path, "..") ||
           (!text_starts(path, "../") && text_equal(path_clean(arena, path), path));
}

static bool write_levels(struct copy *copy)
{
    struct stat info;

    EACH (level, &copy->levels) {
        parallel_for(copy->arena, level->count, write_folder, level);
        EACH (folder, level) {
            errno = (*folder)->problem;
            if (errno)
                return false;
            EACH (file, &(*folder)->files)
                if (file->written)
                    map_add(&copy->written, str_of(file->path));
        }
    }
    if (futimens(copy->root_fd, NULL) != 0 || fstat(copy->root_fd, &info) != 0)
        return false;
    copy->finished_ns = stat_ctime_ns(&info);
    return true;
}

static bool write_beside(struct copy *copy, struct error *err)
{
    EACH (path, &copy->snapshot->policy.include) {
        const struct page *page = snapshot_page(copy->snapshot, *path);

        if (!page || page->past_limit || stays_inside(copy->arena, *path))
            continue;
        if (!file_write(path_clean(copy->arena, path_join(copy->arena, copy->root, *path)),
                        page->bytes, err))
            return false;
        PUSH(copy->arena, &copy->beside, *path);
        map_add(&copy->written, str_of(*path));
    }
    return true;
}

bool copy_write(struct arena *arena, const struct snapshot *snapshot, const char *root,
                struct copy **out, struct error *err)
{
    struct copy *copy = *out = NEW(arena, struct copy);

    *copy = (struct copy){.arena = arena,
                          .snapshot = snapshot,
                          .root = root,
                          .folder_by_path = {.arena = arena},
                          .written = {.arena = arena}};
    folder_of(copy, "");
    EACH (file, &snapshot->files) {
        if (file->kind != FILE_REGULAR || !stays_inside(arena, file->path))
            continue;

        struct copied_folder *folder = folder_of(copy, path_folder(arena, file->path));

        PUSH(arena, &folder->files, (struct copied_file){.path = file->path});
    }
    copy->root_fd = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (copy->root_fd >= 0)
        arena_defer(arena, remove_copy, copy);
    if (copy->root_fd >= 0 && write_levels(copy))
        return write_beside(copy, err);
    error_set_errno(err, "cannot write the scratch copy in %s", root);
    error_hint(err, "make room there, or set TMPDIR to another folder");
    return false;
}

/* A file written in the clock's last tick could change again without its time showing it. */
static bool untouched(const struct copy *copy, int folder, const struct copied_file *file)
{
    struct stat info;

    return fstatat(folder, path_name(file->path), &info, AT_SYMLINK_NOFOLLOW) == 0 &&
           info.st_ino == file->inode && stat_ctime_ns(&info) == file->changed_ns &&
           file->changed_ns < copy->finished_ns;
}

static void compare_folder(struct arena *arena, size_t index, void *context)
{
    const struct level *level = context;
    const struct copy *copy = level->copy;
    struct copied_folder *folder = level->items[index];
    struct stat info;
    AUTO_FD int fd = open_folder(copy, folder, &info);
    struct strings names = {0};
    struct error ignored;

    EACH (file, &folder->files)
        if (file->written && !untouched(copy, fd, file))
            PUSH(arena, &folder->touched, file->path);
    if (is_same_folder(folder, &info) && stat_ctime_ns(&info) < copy->finished_ns)
        return;
    if (fd < 0 || !dir_list(arena, path_join(arena, copy->root, folder->path), &names, &ignored)) {
        PUSH(arena, &folder->touched, folder->path);
        return;
    }
    EACH (name, &names) {
        const char *path = path_join(arena, folder->path, *name);

        if (!map_has(&copy->written, str_of(path)) && !map_has(&copy->folder_by_path, str_of(path)))
            PUSH(arena, &folder->touched, path);
    }
}

static bool read_file(struct copy *copy, const char *path, struct draft *draft, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str bytes;

    if (!file_read(scratch, path_join(scratch, copy->root, path), MAX_FILE_BYTES, &bytes, err))
        return false;
    copy->bytes_read += bytes.len;
    if (copy->bytes_read > MAX_READ_BACK_BYTES)
        return FAIL(err, "the maintainer wrote more than %d MB", MAX_READ_BACK_BYTES >> 20);
    draft_write(draft, path, bytes);
    return true;
}

static bool read_path(struct copy *copy, const char *path, struct draft *draft, struct error *err)
{
    const char *full = path_join(copy->arena, copy->root, path);
    bool written = map_has(&copy->written, str_of(path));
    struct strings names = {0};
    struct stat info;
    bool exists = lstat(full, &info) == 0;

    if (!exists && errno != ENOENT && errno != ENOTDIR)
        return FAIL_ERRNO(err, "cannot read '%s' in the scratch copy", path);
    if (written && (!exists || S_ISDIR(info.st_mode)))
        draft_delete(draft, path);
    if (!exists)
        return true;
    if (!written && ++copy->files_added > MAX_ADDED_FILES)
        return FAIL(err, "the maintainer added more than %d files", MAX_ADDED_FILES);
    if (S_ISREG(info.st_mode))
        return read_file(copy, path, draft, err);
    if (!S_ISDIR(info.st_mode)) {
        draft_put(draft, &(struct edit){.path = path, .bytes = str_of(""), .symlink = true});
        return true;
    }
    if (!dir_list(copy->arena, full, &names, err))
        return false;
    EACH (name, &names)
        if (!read_path(copy, path_join(copy->arena, path, *name), draft, err))
            return false;
    return true;
}

/* Each is then removed, so that all that is left beside the copy is the maintainer's doing. */
static bool read_beside(struct copy *copy, struct draft *draft, struct error *err)
{
    struct arena *arena = copy->arena;

    EACH (path, &copy->beside) {
        const char *full = path_clean(arena, path_join(arena, copy->root, *path));
        const char *folder = path_folder(arena, full);

        if (!text_equal(path_real(arena, folder), folder))
            return FAIL(err, "the maintainer moved the folder of '%s'", *path);
        if (!read_path(copy, *path, draft, err))
            return false;
        unlink(full);
        while (!path_inside(folder, copy->root) && rmdir(folder) == 0)
            folder = path_folder(arena, folder);
    }
    return true;
}

bool copy_read_back(struct copy *copy, struct draft *draft, struct error *err)
{
    struct stat info;

    if (lstat(copy->root, &info) != 0 || !S_ISDIR(info.st_mode))
        return FAIL(err, "the maintainer removed its scratch copy");
    /* It may have been moved away, and another folder put in its place. */
    close(copy->root_fd);
    copy->root_fd = open(copy->root, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (copy->root_fd < 0)
        return FAIL_ERRNO(err, "cannot read the scratch copy");
    EACH (level, &copy->levels) {
        parallel_for(copy->arena, level->count, compare_folder, level);
        EACH (folder, level)
            EACH (path, &(*folder)->touched)
                if (!read_path(copy, *path, draft, err))
                    return false;
    }
    return read_beside(copy, draft, err);
}
