#include "git/publish/slot.h"

#include "base/date.h"
#include "base/replace.h"
#include "git/convert.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#define WRITER_SECONDS 0.5

/* The functions that return a plain bool and take no error leave the cause in errno. */

static bool is_present(const char *path)
{
    struct stat info;

    return lstat(path, &info) == 0;
}

static const char *aside_path(const struct intent *intent, const struct publish_step *step)
{
    return text_format(intent->arena, "%s.aside", step->slot);
}

static bool exchange(const struct intent *intent, const struct publish_step *step)
{
#ifdef RENAME_EXCHANGE
    if (renameat2(AT_FDCWD, step->slot, AT_FDCWD, step->file, RENAME_EXCHANGE) == 0)
        return true;
    if (!rename_flags_unsupported(errno))
        return false;
#endif
    const char *aside = aside_path(intent, step);

    if (link(step->file, aside) < 0 && (!link_unsupported(errno) || rename(step->file, aside) < 0))
        return false;
    return rename(step->slot, step->file) == 0 && rename(aside, step->slot) == 0;
}

bool slot_repair(const struct intent *intent, const struct publish_step *step, struct error *err)
{
    const char *aside = aside_path(intent, step);
    struct stat slot;
    struct stat file;
    bool has_slot = lstat(step->slot, &slot) == 0;
    bool has_file = lstat(step->file, &file) == 0;
    int status = 0;

    if (is_present(aside))
        status = !has_slot  ? rename(aside, step->slot)
                 : has_file ? unlink(aside)
                            : rename(aside, step->file);
    else if (has_slot && has_file && slot.st_dev == file.st_dev && slot.st_ino == file.st_ino)
        status = unlink(step->slot);
    return status == 0 || FAIL_ERRNO(err, "cannot put %s back", step->file);
}

static bool copy_permissions(int fd, const char *model)
{
    struct stat info;

    return lstat(model, &info) < 0 || !S_ISREG(info.st_mode) || fd_take_permissions(fd, &info);
}

bool slot_fill(const struct intent *intent, const struct publish_step *step, struct error *err)
{
    const char *partial = text_format(intent->arena, "%s.partial", step->slot);
    struct str bytes;

    if (!version_exists(step->after))
        return tree_remove(step->slot, err);
    if (!convert_to_disk(intent->arena, intent->repo, step->path, step->after, &bytes, err))
        return false;

    AUTO_FD int fd = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                          step->after.mode == GIT_FILEMODE_BLOB_EXECUTABLE ? 0777 : 0666);

    return (fd >= 0 && copy_permissions(fd, step->file) && fd_write_all(fd, bytes) &&
            fsync(fd) == 0 && rename(partial, step->slot) == 0) ||
           FAIL_ERRNO(err, "cannot write the new %s", step->path);
}

/* Exchanges the slot and the file, of which one may be expected to be absent. */
static bool swap(const struct intent *intent, const struct publish_step *step, bool has_slot,
                 bool has_file, struct error *err)
{
    if (!has_file && !dir_create(path_folder(intent->arena, step->file), err))
        return false;

    bool done = !has_slot   ? rename(step->file, step->slot) == 0
                : !has_file ? rename_to_free_name(step->slot, step->file)
                            : exchange(intent, step);

    return done || FAIL_ERRNO(err, "cannot replace %s", step->file);
}

bool slot_swap_in(const struct intent *intent, const struct publish_step *step, struct error *err)
{
    return swap(intent, step, version_exists(step->after), version_exists(step->before), err);
}

static bool holds(const struct intent *intent, const struct publish_step *step, const char *file,
                  struct version version)
{
    return file_holds(intent->repo, file, step->path, version);
}

bool slot_is_swapped(const struct intent *intent, const struct publish_step *step)
{
    return step->on_disk && !holds(intent, step, step->slot, step->after);
}

/* Linux refuses a read lease while any program has the file open to write. */
static bool lease_refused(const char *path)
{
#ifdef F_SETSIG
    AUTO_FD int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);

    /* The signal for a broken lease is SIGIO, which would end groom. SIGURG is ignored. */
    return fd >= 0 && fcntl(fd, F_SETSIG, SIGURG) == 0 && fcntl(fd, F_SETLEASE, F_RDLCK) < 0 &&
           errno == EAGAIN;
#else
    (void)path;
    return false;
#endif
}

/* Network file systems refuse every lease, also on a file that nobody has open. */
static bool is_being_written(const struct intent *intent, const char *file)
{
    return lease_refused(file) &&
           !lease_refused(path_join(intent->arena, intent->slots, ".gitignore"));
}

bool slot_holds_checkpoint(const struct intent *intent, const struct publish_step *step)
{
    return !is_being_written(intent, step->slot) && holds(intent, step, step->slot, step->before);
}

bool slot_holds_a_save(const struct intent *intent, const struct publish_step *step)
{
    return is_present(step->slot) && !holds(intent, step, step->slot, step->before) &&
           !holds(intent, step, step->slot, step->after);
}

/* `git clean -x` removes slots that are in the work tree. */
static bool refill(const struct intent *intent, const struct publish_step *step, struct error *err)
{
    struct publish_step reverse = *step;

    reverse.after = step->before;
    return is_present(step->slot) || slot_fill(intent, &reverse, err);
}

/* What was appended to groom's new file, if `file` is that and no more; else nothing. */
static struct str appended_to(const struct intent *intent, const struct publish_step *step,
                              const char *file)
{
    struct arena *arena = intent->arena;
    struct error ignored;
    struct str before;
    struct str after;
    struct str bytes;

    if (!version_exists(step->before) || !version_exists(step->after) ||
        !file_read(arena, file, SIZE_MAX / 2, &bytes, &ignored) ||
        !convert_to_disk(arena, intent->repo, step->path, step->before, &before, &ignored) ||
        !convert_to_disk(arena, intent->repo, step->path, step->after, &after, &ignored))
        return (struct str){0};

    bool from_before = before.len > after.len && str_equal(str_slice(bytes, 0, before.len), before);
    bool from_after = str_equal(str_slice(bytes, 0, after.len), after);

    return from_after && !from_before ? str_slice(bytes, after.len, bytes.len) : (struct str){0};
}

/* Lines that were appended to groom's file while it stood in place belong in the user's. */
static bool carry_appended(const struct intent *intent, const struct publish_step *step,
                           struct error *err)
{
    double deadline = time_monotonic() + WRITER_SECONDS;
    struct stat info;

    while (is_being_written(intent, step->slot) && time_monotonic() < deadline)
        time_sleep(0.001);

    struct str added = appended_to(intent, step, step->slot);

    if (added.len == 0)
        return true;
    return file_append(step->file, added, err) &&
           ((lstat(step->slot, &info) == 0 &&
             truncate(step->slot, info.st_size - (off_t)added.len) == 0) ||
            FAIL_ERRNO(err, "cannot shorten %s", step->slot));
}

static bool may_swap_out(const struct intent *intent, const struct publish_step *step)
{
    return holds(intent, step, step->file, step->after) ||
           appended_to(intent, step, step->file).len > 0 ||
           (slot_holds_a_save(intent, step) && holds(intent, step, step->file, step->before));
}

bool slot_swap_out(const struct intent *intent, const struct publish_step *step, struct error *err)
{
    /* A second round returns a save that was made to groom's file just as it was taken away. */
    for (int round = 0; round < 2 && slot_is_swapped(intent, step); round++) {
        if (!may_swap_out(intent, step))
            break;
        if (!refill(intent, step, err) ||
            !swap(intent, step, is_present(step->slot), is_present(step->file), err) ||
            !carry_appended(intent, step, err))
            return false;
    }
    return true;
}

static bool keep_save(const struct intent *intent, const struct publish_step *step,
                      struct error *err)
{
    const char *kept = text_format(intent->arena, "%s.groom-saved", step->file);

    if (!dir_create(path_folder(intent->arena, kept), err))
        return false;
    for (int number = 2; !rename_to_free_name(step->slot, kept); number++) {
        if (errno != EEXIST)
            return FAIL_ERRNO(err, "cannot move your save of %s out of %s", step->path, step->slot);
        kept = text_format(intent->arena, "%s.groom-saved-%d", step->file, number);
    }
    return true;
}

bool slot_retire(const struct intent *intent, const struct publish_step *step, struct error *err)
{
    const char *root = intent->repo->wiki.root;
    const char *folder = path_folder(intent->arena, step->file);

    if (slot_holds_a_save(intent, step) || is_being_written(intent, step->slot))
        return keep_save(intent, step, err);
    if (!step->on_disk || is_present(step->file))
        return true;
    while (path_inside(root, folder) && !text_equal(root, folder) &&
           (rmdir(folder) == 0 || errno == ENOENT))
        folder = path_folder(intent->arena, folder);
    return true;
}
