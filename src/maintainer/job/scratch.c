#include "maintainer/job/scratch.h"

#include "base/path.h"
#include "corpus/raw_sources.h"
#include "maintainer/job/copy.h"
#include "read/launch/launch.h"

#include <sys/statvfs.h>
#include <unistd.h>

/* In local state, the folder of the scratch copy in use. */
#define NOTE_FILE "scratch"

/* Inside that folder. The copy lies deep, so that a write to ../x or ../../x lands in sight. */
#define TEMPORARY_FOLDER "tmp"
#define FENCE_FOLDER "groom-scratch"
#define REPOSITORY_FOLDER "outside/repository"

#define MEMORY_FOLDER "/dev/shm"
#define AMPLE_BYTES (2ULL << 30)
#define MAX_RAW_BYTES (256U << 20)

/* Each would lead the program back to the user's repository. */
static const char *const removed_variables[] = {
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "OLDPWD",
};

struct place {
    const char *top;
    const char *fence;
    const char *root;           /* of the copy */
    struct strings raw_folders; /* copies of those that lie outside the wiki */
};

void scratch_sweep(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *note = wiki_state_path(scratch, wiki, NOTE_FILE);
    const char *top = file_read_note(scratch, note);
    struct error ignored;

    if (!top)
        return;
    if (*top != '/' || !dir_exists(path_join(scratch, top, FENCE_FOLDER)) ||
        tree_remove(top, &ignored))
        unlink(note);
}

/* A large copy is written and removed several times faster in memory than on a disk. */
static bool memory_has_room(void)
{
#ifdef ST_NOEXEC
    struct statvfs memory;

    return statvfs(MEMORY_FOLDER, &memory) == 0 && !(memory.f_flag & ST_NOEXEC) &&
           (uint64_t)memory.f_bavail * memory.f_frsize >= AMPLE_BYTES;
#else
    return false;
#endif
}

/* Agents refuse to edit under their own folders, such as .claude, so none keeps its dot. */
static const char *unprotected(struct arena *arena, const char *prefix)
{
    char *path = text_copy(arena, prefix);

    for (char *at = path; *at; at++)
        if (*at == '.' && (at == path || at[-1] == '/'))
            *at = '_';
    return path;
}

static bool prepare_place(struct arena *arena, const struct wiki *wiki, struct place *place,
                          struct error *err)
{
    bool in_memory = !env_get("TMPDIR") && memory_has_room() &&
                     dir_temporary_in(arena, MEMORY_FOLDER, &place->top, err);

    if (!in_memory && !dir_temporary(arena, &place->top, err))
        return false;
    place->fence = path_join(arena, place->top, FENCE_FOLDER);
    place->root = text_format(arena, "%s/" REPOSITORY_FOLDER "/%s", place->fence,
                              *wiki->prefix ? unprotected(arena, wiki->prefix) : "wiki");
    return dir_create(place->root, err) &&
           dir_create(path_join(arena, place->top, TEMPORARY_FOLDER), err) &&
           file_write(wiki_state_path(arena, wiki, NOTE_FILE), str_of(place->top), err);
}

/* Raw sources beside the wiki go beside its copy. Nothing is read back from there. */
static bool copy_raw_sources(struct arena *arena, const struct job *job, struct place *place,
                             struct error *err)
{
    const struct snapshot *wiki = job->draft->base;
    struct strings folders = raw_folders_outside(arena, wiki);
    struct strings paths = raw_files(arena, wiki);
    size_t bytes = 0;

    EACH (folder, &folders) {
        const char *copy = path_clean(arena, path_join(arena, place->root, *folder));

        PUSH(arena, &place->raw_folders, copy);
        if (!dir_create(copy, err))
            return false;
    }
    EACH (path, &paths) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct str text;

        if (!text_starts(*path, "../") || bytes > MAX_RAW_BYTES ||
            !raw_read(scratch, wiki, *path, &text))
            continue;
        bytes += text.len;
        if (!file_write(path_clean(scratch, path_join(scratch, place->root, *path)),
                        str_of(secrets_redact(scratch, text.ptr)), err))
            return false;
    }
    return true;
}

static struct strings environment_for(struct arena *arena, const struct place *place,
                                      const struct op *op, const struct strings *more)
{
    struct strings all = {0};

    for (size_t i = 0; i < COUNT_OF(removed_variables); i++)
        PUSH(arena, &all, removed_variables[i]);
    PUSH(arena, &all, INSIDE_RUN_VARIABLE "=1");
    PUSH(arena, &all, text_format(arena, "GROOM_OP=%s", op->name));
    PUSH(arena, &all, text_format(arena, "GROOM_CORPUS=%s", place->root));
    PUSH(arena, &all, text_format(arena, "PWD=%s", place->root));
    PUSH(arena, &all, text_format(arena, "TMPDIR=%s/" TEMPORARY_FOLDER, place->top));
    PUSH(arena, &all, text_format(arena, "GIT_CEILING_DIRECTORIES=%s", place->top));
    EACH (variable, more)
        PUSH(arena, &all, *variable);
    return all;
}

static void add_existing(struct arena *arena, struct strings *list, const char *path)
{
    const char *real = path ? path_real(arena, path) : NULL;

    if (real && !strings_has(list, real))
        PUSH(arena, list, real);
}

static struct confinement *plan_confinement(struct arena *arena, const struct job *job,
                                            const struct place *place, const struct strings *more)
{
    const struct wiki *wiki = job->wiki;
    const char *shared = file_read_note(arena, path_join(arena, wiki->git_dir, "commondir"));
    struct strings protected = {0}, writable = {0};

    add_existing(arena, &protected, wiki->repo_root);
    add_existing(arena, &protected, wiki->git_dir);
    add_existing(arena, &protected, shared ? path_join(arena, wiki->git_dir, shared) : NULL);
    add_existing(arena, &writable, place->top);
    EACH (path, &job->settings->writable)
        add_existing(arena, &writable, *path);
    for (size_t i = 0; more && i < more->count; i++)
        add_existing(arena, &writable, more->items[i]);
    return confinement_plan(arena, &protected, &writable);
}

/* Lists all that stands in `folder` and is not on the way down to the copy. */
static void find_strays(struct job *job, const struct place *place, const char *folder)
{
    struct strings names = {0};
    struct error ignored;

    if (text_equal(folder, place->root) || !dir_list(job->arena, folder, &names, &ignored))
        return;
    EACH (name, &names) {
        const char *path = path_join(job->arena, folder, *name);

        if (strings_has(&place->raw_folders, path))
            continue;
        if (path_inside(path, place->root) && text_equal(path_real(job->arena, path), path))
            find_strays(job, place, path);
        else if (!text_equal(folder, place->top) || !text_equal(*name, TEMPORARY_FOLDER))
            PUSH(job->arena, &job->outside, path_relative(job->arena, place->root + 1, path + 1));
    }
}

/* A maintainer that ran `groom search` has left an index of the copy in the user's cache. */
static void remove_copy_cache(struct arena *arena, const struct place *place)
{
    struct error ignored;
    struct wiki copy;

    if (wiki_at(arena, place->root, &copy, &ignored) && text_equal(copy.root, place->root) &&
        !copy.git_dir && !tree_remove(copy.state_dir, &ignored))
        return;
}

static bool run_in_copy(struct arena *arena, struct job *job, const struct process *process,
                        const struct strings *writable, struct process_result *out,
                        struct error *err)
{
    struct process confined = *process;
    struct copy *copy;
    struct place place = {0};

    if (!prepare_place(arena, job->wiki, &place, err) ||
        !copy_write(arena, job->draft->base, place.root, &copy, err))
        return false;
    if ((job->op->tools & TOOL_SOURCE) && !copy_raw_sources(arena, job, &place, err))
        return false;
    confined.folder = place.root;
    confined.environment = environment_for(arena, &place, job->op, &process->environment);
    confined.seconds = (double)job->settings->timeout;
    confined.prepare = process->prepare ? process->prepare : confinement_enter;
    confined.context = plan_confinement(arena, job, &place, writable);
    if (!process_run(job->arena, &confined, out, err))
        return false;
    remove_copy_cache(arena, &place);
    if (out->timed_out)
        return FAIL_HINT(err, "raise `timeout` in your groom settings if it needs longer",
                         "the maintainer timed out after %s",
                         duration_format(arena, job->settings->timeout));
    if (!copy_read_back(copy, job->draft, err))
        return false;
    find_strays(job, &place, place.top);
    return true;
}

bool scratch_run(struct job *job, const struct process *process, const struct strings *writable,
                 struct process_result *out, struct error *err)
{
    struct arena *arena = arena_new();
    bool ran = run_in_copy(arena, job, process, writable, out, err);

    arena_free(arena);
    scratch_sweep(job->wiki);
    return ran;
}
