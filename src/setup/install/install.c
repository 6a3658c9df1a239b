#include "setup/install/install.h"

#include "base/file.h"
#include "base/path.h"
#include "git/repo.h"
#include "read/launch/state.h"
#include "setup/install/agents.h"
#include "setup/install/git_hook.h"
#include "setup/install/pipelines.h"
#include "setup/install/schedulers.h"

#include <strings.h>
#include <unistd.h>

static const struct install_target targets[] = {
    {"claude", plan_agent, &claude_agent}, {"codex", plan_agent, &codex_agent},
    {"cursor", plan_agent, &cursor_agent}, {"gemini", plan_agent, &gemini_agent},
    {"git-hook", plan_git_hook, NULL},     {"cron", plan_cron, NULL},
    {"systemd", plan_systemd, NULL},       {"launchd", plan_launchd, NULL},
    {"github", plan_github, NULL},         {"gitlab", plan_gitlab, NULL},
};

bool install_find(const char *name, const struct install_target **out, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings known = {0};

    for (*out = targets; *out < targets + COUNT_OF(targets); ++*out) {
        if (strcasecmp((*out)->name, name) == 0)
            return true;
        PUSH(scratch, &known, (*out)->name);
    }
    return FAIL(err, "unknown target '%s'; use one of: %s", name,
                strings_join(scratch, &known, ", "));
}

bool planned_file_changes(const struct planned_file *file)
{
    if (!file->before.ptr || !file->after.ptr)
        return file->before.ptr != file->after.ptr;
    return !str_equal(file->before, file->after);
}

static void remove_empty_folders(const struct plan *plan, const char *path)
{
    do
        path = path_folder(plan->arena, path);
    while (!text_equal(path, plan_base(plan)) && !text_equal(path, plan->kept_folder) &&
           rmdir(path) == 0);
}

static bool apply_file(const struct plan *plan, const struct planned_file *file, struct error *err)
{
    struct stat info;

    if (!file->path)
        return crontab_write(plan->arena, file->after, err);

    /* Settings are often symlinks into a repository of dotfiles, and stay so. */
    const char *real = path_real(plan->arena, file->path);

    if (file->after.ptr)
        return file_replace(real ? real : file->path, file->after, err) &&
               (!file->executable || chmod(file->path, 0755) == 0 ||
                FAIL_ERRNO(err, "cannot make %s executable", file->path));
    if (real && lstat(file->path, &info) == 0 && S_ISLNK(info.st_mode))
        return file_replace(real, str_of(text_ends(real, ".json") ? "{}\n" : ""), err);
    if (unlink(file->path) != 0)
        return FAIL_ERRNO(err, "cannot remove %s", file->path);
    remove_empty_folders(plan, file->path);
    return true;
}

static bool opt_in(struct arena *arena, const struct wiki *wiki, struct error *err)
{
    struct repo *repo;

    return state_opted_in(wiki) || !wiki->git_dir ||
           (repo_open(arena, wiki, &repo, err) &&
            state_opt_in(wiki, repo_branch(arena, repo), err));
}

bool install_apply(const struct plan *plan, struct error *err)
{
    if (!plan->request.remove && !opt_in(plan->arena, plan->request.wiki, err))
        return false;
    EACH (file, plan) {
        if (planned_file_changes(file) && !apply_file(plan, file, err))
            return false;
    }
    return true;
}
