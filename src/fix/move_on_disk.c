#include "fix/move_on_disk.h"

#include "base/path.h"
#include "base/replace.h"

#include <unistd.h>

struct staged {
    const char *source; /* where the file is now */
    const char *path;   /* where it is once the page has its new name */
    const char *temporary;
    struct str old;
};

struct staging {
    struct arena *arena;
    VEC(struct staged);
};

static void remove_file(void *path)
{
    unlink(path);
}

static bool stage(struct staging *staging, const char *root, const struct draft *draft,
                  const char *source, const struct edit *edit, struct error *err)
{
    struct arena *arena = staging->arena;
    struct staged file = {path_join(arena, root, source), path_join(arena, root, edit->path)};
    struct stat info;
    const struct page *page = snapshot_page(draft->base, source);

    if (page)
        file.old = page->bytes;
    if ((!page && !snapshot_read(arena, draft->base, source, &file.old)) ||
        stat(file.source, &info) != 0)
        return FAIL_ERRNO(err, "cannot read %s", source);
    if (str_equal(file.old, edit->bytes))
        return true;

    /* A folder that moves is not at its new place yet. */
    const char *beside =
        dir_exists(path_folder(arena, file.path)) ? path_folder(arena, file.path) : root;
    char *temporary = text_format(arena, "%s/.groom-mv-XXXXXX", beside);
    int fd = mkstemp(temporary);

    if (fd < 0)
        return FAIL_ERRNO(err, "cannot write beside %s", edit->path);
    arena_defer(arena, remove_file, temporary);

    bool written =
        fd_take_permissions(fd, &info) && fd_write_all(fd, edit->bytes) && fsync(fd) == 0;

    if (close(fd) != 0 || !written)
        return FAIL_ERRNO(err, "cannot write %s", edit->path);
    file.temporary = temporary;
    PUSH(arena, staging, file);
    return true;
}

static bool is_unchanged(struct arena *arena, const struct staged *file, struct error *err)
{
    struct str now;

    if (!file_read(arena, file->source, SIZE_MAX / 2, &now, err))
        return false;
    return str_equal(now, file->old) ||
           FAIL_HINT(err, "run the command again", "%s was saved meanwhile", file->source);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat one;
    struct stat other;

    return lstat(a, &one) == 0 && lstat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino && one.st_nlink == 1;
}

/* A file system that ignores letter case may already have the new name, for the same file. */
static bool rename_without_replacing(const char *from, const char *to)
{
    return text_equal(from, to) || is_same_file(from, to) ? rename(from, to) == 0
                                                          : rename_to_free_name(from, to);
}

static void put_back(const struct staging *staging, size_t count, struct error *err)
{
    struct error ignored;

    for (size_t i = 0; i < count; i++)
        if (!file_replace(staging->items[i].path, staging->items[i].old, &ignored))
            error_hint(err, "%s already has the new links", staging->items[i].path);
}

static bool swap_in(const struct staging *staging, const char *from, const char *to,
                    struct error *err)
{
    EACH (file, staging)
        if (!is_unchanged(staging->arena, file, err))
            return false;
    if (!rename_without_replacing(from, to))
        return FAIL_ERRNO(err, "cannot rename %s to %s", from, to);
    for (size_t i = 0; i < staging->count; i++) {
        if (rename(staging->items[i].temporary, staging->items[i].path) == 0)
            continue;
        error_set_errno(err, "cannot replace %s", staging->items[i].path);
        put_back(staging, i, err);
        if (!rename_without_replacing(to, from))
            error_hint(err, "the page is now at %s", to);
        return false;
    }
    return true;
}

static bool stage_and_swap(const char *root, const struct draft *draft, const char *from,
                           const char *to, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct staging staging = {arena};
    const char *target = path_join(arena, root, to);

    if (!dir_create(path_folder(arena, target), err))
        return false;
    EACH (edit, &draft->edits) {
        const char *inside = path_inside(to, edit->path);
        const char *source =
            inside ? path_clean(arena, path_join(arena, from, inside)) : edit->path;

        if (!edit->deleted && !stage(&staging, root, draft, source, edit, err))
            return false;
    }
    return swap_in(&staging, path_join(arena, root, from), target, err);
}

bool move_on_disk(const char *root, const struct draft *draft, const char *from, const char *to,
                  struct error *err)
{
    struct arena *arena = draft->arena;
    struct strings new_folders = {0};

    for (const char *folder = path_folder(arena, path_join(arena, root, to)); !dir_exists(folder);
         folder = path_folder(arena, folder))
        PUSH(arena, &new_folders, folder);
    if (stage_and_swap(root, draft, from, to, err))
        return true;
    EACH (folder, &new_folders)
        rmdir(*folder);
    return false;
}
