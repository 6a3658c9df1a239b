#include "eval/lab.h"

#include "base/path.h"
#include "read/launch/launch.h"

extern char **environ;

/* Run requests carry no context for a maintainer, and labs run one at a time. */
static const struct edits *script;

static bool always_ready(const struct settings *settings, const struct op *op, struct error *err)
{
    (void)settings;
    (void)op;
    (void)err;
    return true;
}

static bool follow_script(struct job *job, struct error *err)
{
    (void)err;
    EACH (edit, script)
        draft_put(job->draft, edit);
    job->summary = "A scripted edit";
    return true;
}

static const struct maintainer scripted_maintainer = {
    .name = "scripted", .ready = always_ready, .run = follow_script};

static void leave_home(struct arena *arena, const char *home)
{
    static const char *const settings[] = {"GROOM_MAINTAINER", "GROOM_COMMAND",
                                           "GROOM_MODEL",      "GROOM_BASE_URL",
                                           "GROOM_BACKGROUND", INSIDE_RUN_VARIABLE};
    struct strings names = {0};

    for (size_t i = 0; i < COUNT_OF(settings); i++)
        unsetenv(settings[i]);
    for (char **variable = environ; *variable; variable++)
        if (text_starts(*variable, "GIT_") || text_starts(*variable, "XDG_"))
            PUSH(arena, &names, str_copy(arena, (struct str){*variable, strcspn(*variable, "=")}));
    EACH (name, &names)
        unsetenv(*name);
    setenv("HOME", home, 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
}

bool lab_open(struct arena *arena, const struct specimen *specimen, struct lab *out,
              struct error *err)
{
    struct strings paths = {0};
    const char *folder;

    if (!dir_temporary(arena, &folder, err))
        return false;
    leave_home(arena, folder);

    const char *root = path_join(arena, folder, "wiki");

    PUSH(arena, &paths, CONFIG_FILE);
    if (!file_write(path_join(arena, root, CONFIG_FILE), str_of(specimen->config), err))
        return false;
    EACH (file, &specimen->files) {
        PUSH(arena, &paths, file->path);
        if (!file_write(path_join(arena, root, file->path), file->bytes, err))
            return false;
    }
    out->settings = settings_defaults();
    return repo_create(&(struct wiki){.root = path_real(arena, root)}, &paths, "Add the wiki",
                       err) &&
           wiki_at(arena, root, &out->wiki, err) &&
           snapshot_from_disk(arena, &out->wiki, &out->snapshot, err);
}

struct specimen specimen_with(struct arena *arena, const struct specimen *specimen,
                              const struct edits *edits)
{
    struct specimen changed = *specimen;
    struct map replaced = {.arena = arena};

    changed.files = (struct edits){0};
    EACH (edit, edits) {
        map_add(&replaced, str_of(edit->path));
        if (!edit->deleted)
            PUSH(arena, &changed.files, *edit);
    }
    EACH (file, &specimen->files)
        if (!map_has(&replaced, str_of(file->path)))
            PUSH(arena, &changed.files, *file);
    return changed;
}

bool lab_run(struct arena *arena, const struct lab *lab, const struct lab_run *request,
             struct run *out, struct error *err)
{
    script = request->edits;
    *out = run_op(arena, &(struct run_request){
                             .wiki = &lab->wiki,
                             .settings = &lab->settings,
                             .op = request->op,
                             .dry_run = request->dry_run,
                             .again = true,
                             .maintainer = script ? &scripted_maintainer : NULL,
                             .disabled = request->disabled,
                         });
    if (out->outcome == OUTCOME_DEFERRED ||
        (out->outcome == OUTCOME_FAILED && !lab->settings.command))
        return FAIL(err, "a run on the copy could not be made: %s", out->summary);
    return true;
}

struct strings checks_other_than(struct arena *arena, const struct eval_request *request,
                                 const struct strings *checks)
{
    struct strings all = gate_check_names(arena);
    struct strings others = {0};

    EACH (name, &all)
        if (!strings_has(checks, *name) || strings_has(&request->disabled, *name))
            PUSH(arena, &others, *name);
    return others;
}

bool run_passed(const struct run *run)
{
    return run->outcome == OUTCOME_COMMITTED ||
           (run->dry_run && run->outcome == OUTCOME_UNCHANGED && run->changed.count);
}

static bool add_folder(struct arena *arena, const char *folder, struct buf *out, struct error *err)
{
    struct strings names = {0};

    if (!dir_list(arena, folder, &names, err))
        return false;
    EACH (name, &names) {
        const char *path = path_join(arena, folder, *name);
        struct str bytes = {0};

        if (text_equal(*name, ".git"))
            continue;
        if (dir_exists(path)
                ? !add_folder(arena, path, out, err)
                : file_exists(path) && !file_read(arena, path, SIZE_MAX / 2, &bytes, err))
            return false;
        buf_format(out, "%s %llx\n", path, (unsigned long long)str_hash(bytes));
    }
    return true;
}

bool lab_fingerprint(const struct lab *lab, uint64_t *out, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf state = {.arena = scratch};
    struct repo *repo;
    const char *head;

    if (!repo_open(scratch, &lab->wiki, &repo, err) || !repo_head(scratch, repo, &head, err) ||
        !add_folder(scratch, lab->wiki.root, &state, err))
        return false;
    buf_text(&state, head);
    *out = str_hash(buf_str(&state));
    return true;
}
