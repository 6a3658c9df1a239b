/* The record is a list of fields that each end in a NUL, because a path may hold any other byte:
 * the format line, the branch, the commit, where the slots are, one field for each step, "end". */
#include "git/publish/intent.h"

#include "base/date.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT_NAME "groom intent "
#define FORMAT_LINE FORMAT_NAME "1"
#define SLOTS_IN_WIKI ".groom-publish"
#define PROBE_SECONDS 0.01
#define PROBE_TRIES 20

static void close_record(void *object)
{
    struct intent *intent = object;

    fd_cleanup(&intent->record);
    pthread_sigmask(SIG_SETMASK, &intent->signals, NULL);
}

static void postpone_signals(void)
{
    static const int stopping[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    sigset_t blocked;

    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(stopping); i++)
        sigaddset(&blocked, stopping[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
}

static void place_slots(struct intent *intent, const char *in_tree)
{
    intent->slots_in_tree = text_equal(path_name(in_tree), SLOTS_IN_WIKI) ? in_tree : "";
    intent->slots = *intent->slots_in_tree ? path_on_disk(intent->arena, intent->repo, in_tree)
                                           : path_join(intent->arena, intent->folder, "slots");
}

/* Two mounts of one device also refuse a rename, and say so before they look for the file. */
static bool on_other_mount(struct arena *arena, const struct repo *repo)
{
    struct stat git_dir;
    struct stat root;

    if (stat(repo->wiki.git_dir, &git_dir) == 0 && stat(repo->wiki.root, &root) == 0 &&
        git_dir.st_dev != root.st_dev)
        return true;
    return rename(path_in_git_dir(arena, repo, "groom-no-such-file"),
                  path_join(arena, repo->wiki.root, SLOTS_IN_WIKI)) < 0 &&
           errno == EXDEV;
}

struct intent *intent_new(struct arena *arena, struct repo *repo)
{
    struct intent *intent = NEW(arena, struct intent);
    const char *folder = text_format(arena, "%s.d", wiki_intent_path(arena, &repo->wiki));

    *intent = (struct intent){
        .arena = arena,
        .repo = repo,
        .record = -1,
        .folder = folder,
        .old_index = path_join(arena, folder, "old-index"),
        .next_index = path_join(arena, folder, "index"),
        .next_ref = path_join(arena, folder, "ref"),
    };
    place_slots(intent,
                on_other_mount(arena, repo) ? path_in_repo(arena, repo, SLOTS_IN_WIKI) : "");
    pthread_sigmask(SIG_SETMASK, NULL, &intent->signals);
    arena_defer(arena, close_record, intent);
    return intent;
}

void intent_add_step(struct intent *intent, const struct difference *file, bool on_disk)
{
    struct publish_step step = {
        .path = file->path,
        .before = file->before,
        .after = file->after,
        .on_disk = on_disk,
        .in_index = true,
        .file = path_on_disk(intent->arena, intent->repo, file->path),
        .slot = text_format(intent->arena, "%s/%zu", intent->slots, intent->steps.count),
    };

    PUSH(intent->arena, &intent->steps, step);
}

static struct str format_record(const struct intent *intent)
{
    struct arena *arena = intent->arena;
    struct buf out = {.arena = arena};
    const char *head[] = {FORMAT_LINE, intent->branch, intent->commit, intent->slots_in_tree};

    for (size_t i = 0; i < COUNT_OF(head); i++) {
        buf_text(&out, head[i]);
        buf_char(&out, '\0');
    }
    EACH (step, &intent->steps) {
        buf_format(&out, "%o %s %o %s %s %s", step->before.mode, id_text(arena, &step->before.id),
                   step->after.mode, id_text(arena, &step->after.id),
                   step->on_disk ? "disk" : "sparse", step->path);
        buf_char(&out, '\0');
    }
    buf_text(&out, "end");
    buf_char(&out, '\0');
    return buf_str(&out);
}

bool intent_write(struct intent *intent, struct error *err)
{
    const char *path = wiki_intent_path(intent->arena, &intent->repo->wiki);
    const char *beside = path_folder(intent->arena, path);
    struct stat info;

    if (!dir_create(beside, err))
        return false;
    postpone_signals();
    intent->record = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (intent->record < 0 && errno == EEXIST) {
        error_set(err, "groom is publishing to another wiki in this work tree");
        err->code = EEXIST;
        return false;
    }
    if (intent->record < 0 || flock(intent->record, LOCK_EX) < 0 ||
        !fd_write_all(intent->record, format_record(intent)) || fsync(intent->record) < 0 ||
        fstat(intent->record, &info) < 0)
        return FAIL_ERRNO(err, "cannot write %s", path);
    if (info.st_nlink == 0)
        return FAIL(err, "another process removed %s", path);
    /* The rule keeps slots that are in the work tree out of the user's `git add -A`. */
    return tree_remove(intent->folder, err) && dir_create(intent->folder, err) &&
           file_write(path_join(intent->arena, intent->slots, ".gitignore"), str_of("*\n"), err) &&
           path_sync(beside, err);
}

static bool parse_version(struct str *rest, struct version *out)
{
    struct str mode;
    struct str id;

    if (!str_next(rest, ' ', &mode) || !str_next(rest, ' ', &id))
        return false;
    out->mode = (git_filemode_t)strtol(mode.ptr, NULL, 8);
    return git_oid_fromstrn(&out->id, id.ptr, id.len) == 0;
}

static bool parse_step(struct intent *intent, struct str field)
{
    struct difference file;
    struct str place;

    if (!parse_version(&field, &file.before) || !parse_version(&field, &file.after) ||
        !str_next(&field, ' ', &place) || field.len == 0)
        return false;
    file.path = field.ptr;
    intent_add_step(intent, &file, str_is(place, "disk"));
    return true;
}

static bool parse_record(struct intent *intent, struct str rest)
{
    struct str head[4];
    struct str field;

    for (size_t i = 0; i < COUNT_OF(head); i++) {
        if (!str_next(&rest, '\0', &head[i]))
            return false;
    }
    place_slots(intent, head[3].ptr);
    while (str_next(&rest, '\0', &field)) {
        if (str_is(field, "end")) {
            intent->branch = head[1].ptr;
            intent->commit = head[2].ptr;
            return true;
        }
        if (!parse_step(intent, field))
            return false;
    }
    return false;
}

/* False while its publisher lives, or once that has cleared it. */
static bool lock_orphan(int fd)
{
    struct stat info;

    /* A launcher holds the lock for an instant to see whether the record is an orphan. */
    for (int tries = 0; flock(fd, LOCK_EX | LOCK_NB) < 0; tries++) {
        if (tries == PROBE_TRIES)
            return false;
        time_sleep(PROBE_SECONDS);
    }
    return fstat(fd, &info) < 0 || info.st_nlink > 0;
}

bool intent_adopt(struct intent *intent, struct error *err)
{
    const char *path = wiki_intent_path(intent->arena, &intent->repo->wiki);
    int fd = open(path, O_RDWR | O_CLOEXEC);
    struct str bytes;

    if (fd < 0)
        return errno == ENOENT || FAIL_ERRNO(err, "cannot open %s", path);
    if (!lock_orphan(fd)) {
        close(fd);
        return true;
    }
    intent->record = fd;
    postpone_signals();
    if (!fd_read_all(intent->arena, fd, SIZE_MAX / 2, &bytes, err))
        return false;
    if (bytes.len > strlen(FORMAT_LINE) && text_starts(bytes.ptr, FORMAT_NAME) &&
        !text_equal(bytes.ptr, FORMAT_LINE))
        return FAIL_HINT(err, "run that release of groom once, so that it can clear up",
                         "%s was left by a newer release of groom", path);
    if (!parse_record(intent, bytes))
        intent->steps.count = 0;
    return true;
}

bool intent_clear(struct intent *intent, struct error *err)
{
    return tree_remove(intent->slots, err) && tree_remove(intent->folder, err) &&
           tree_remove(wiki_intent_path(intent->arena, &intent->repo->wiki), err);
}
