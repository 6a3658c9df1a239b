#include "git/publish/ready.h"

#include "git/convert.h"
#include "git/git_program.h"
#include "git/index.h"
#include "git/publish/git_locks.h"
#include "git/publish/publish.h"

#include <unistd.h>

/* git_repository_state() misses a series of picks that has stopped between two commits. */
static const struct {
    const char *marker;
    const char *what;
    const char *way_out;
} operations[] = {
    {"rebase-merge", "a rebase", "git rebase --abort"},
    {"rebase-apply/applying", "`git am`", "git am --abort"},
    {"rebase-apply", "a rebase", "git rebase --abort"},
    {"MERGE_HEAD", "a merge", "git merge --abort"},
    {"CHERRY_PICK_HEAD", "a cherry-pick", "git cherry-pick --abort"},
    {"REVERT_HEAD", "a revert", "git revert --abort"},
    {"sequencer/todo", "a series of picks or reverts", "git cherry-pick --quit"},
    {"BISECT_LOG", "a bisection", "git bisect reset"},
};

bool head_ready(struct arena *arena, struct repo *repo, const char **branch, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (access(path_in_git_dir(arena, repo, operations[i].marker), F_OK) < 0)
            continue;
        error_set(err, "%s is under way in %s", operations[i].what, repo->wiki.repo_root);
        error_hint(err, "finish it, or leave it with `%s`", operations[i].way_out);
        return false;
    }
    *branch = repo_branch(arena, repo);
    return *branch || FAIL_HINT(err, "check a branch out with `git switch BRANCH`",
                                "HEAD is detached in %s", repo->wiki.repo_root);
}

static bool mentions_conversion(struct arena *arena, const char *path)
{
    struct error ignored;
    struct str text;

    return path && file_read(arena, path, SIZE_MAX / 2, &text, &ignored) &&
           (str_find(text, str_of("filter")) || str_find(text, str_of("working-tree-encoding")));
}

static const char *user_attributes(struct arena *arena, struct repo *repo)
{
    AUTO(git_config) config = NULL;
    AUTO_BUF git_buf path = {0};
    const char *folder = env_get("XDG_CONFIG_HOME");

    if (git_repository_config_snapshot(&config, repo->git) == 0 &&
        git_config_get_path(&path, config, "core.attributesfile") == 0)
        return text_copy(arena, path.ptr);
    if (!folder && env_get("HOME"))
        folder = path_join(arena, env_get("HOME"), ".config");
    return folder ? path_join(arena, folder, "git/attributes") : NULL;
}

/* Looking up the attributes of every page costs more than validating it, and most repositories
 * name no filter anywhere. A commit checks the files that it holds in any case. */
static bool may_convert(struct arena *arena, struct repo *repo, git_index *index)
{
    size_t next = 0;

    for (const git_index_entry *entry; (entry = git_index_get_byindex(index, next++));) {
        if (text_equal(path_name(entry->path), ".gitattributes") &&
            mentions_conversion(arena, path_on_disk(arena, repo, entry->path)))
            return true;
    }
    return mentions_conversion(arena, path_on_disk(arena, repo, ".gitattributes")) ||
           mentions_conversion(arena, path_join(arena, repo->wiki.root, ".gitattributes")) ||
           mentions_conversion(arena, path_in_common_dir(arena, repo, "info/attributes")) ||
           mentions_conversion(arena, user_attributes(arena, repo));
}

static bool pages_supported(struct arena *arena, struct repo *repo, struct error *err)
{
    AUTO(git_index) index = NULL;
    struct strings paths = {0};
    size_t next = 0;

    if (!index_current(repo, &index, err))
        return false;
    if (!may_convert(arena, repo, index))
        return true;
    for (const git_index_entry *entry; (entry = git_index_get_byindex(index, next++));) {
        const char *inside = path_inside(repo->wiki.prefix, entry->path);

        if (inside && (path_is_page(inside) || path_is_meta(inside)))
            PUSH(arena, &paths, text_copy(arena, entry->path));
    }
    PUSH(arena, &paths, path_in_repo(arena, repo, JOURNAL_FOLDER "/entry.json"));
    EACH (path, &paths) {
        if (!convert_supported(repo, *path, err))
            return false;
    }
    return true;
}

static bool writable(const char *folder, struct error *err)
{
    if (access(folder, W_OK) == 0)
        return true;
    error_set_errno(err, "cannot write to %s", folder);
    error_hint(err, "run groom as a user who can commit here");
    return false;
}

bool publish_ready(struct repo *repo, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const char *branch;

    return head_ready(arena, repo, &branch, err) && writable(repo->wiki.git_dir, err) &&
           writable(path_in_common_dir(arena, repo, "objects"), err) &&
           writable(repo->wiki.root, err) && pages_supported(arena, repo, err) &&
           locks_available(repo, branch, err);
}

const char *repo_hooks_folder(struct arena *arena, struct repo *repo)
{
    const char *chosen = setting_text(repo, "core.hookspath");

    return chosen ? path_on_disk(arena, repo, chosen) : path_in_common_dir(arena, repo, "hooks");
}

struct strings repo_commit_hooks(struct arena *arena, struct repo *repo)
{
    static const char *const names[] = {"pre-commit", "prepare-commit-msg", "commit-msg",
                                        "post-commit"};
    const char *folder = repo_hooks_folder(arena, repo);
    struct strings hooks = {0};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (access(path_join(arena, folder, names[i]), X_OK) == 0)
            PUSH(arena, &hooks, names[i]);
    }
    return hooks;
}
