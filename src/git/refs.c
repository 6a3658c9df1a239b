/* Branches, revisions, and the refs under refs/groom/. */
#include "git/internal.h"

#include <errno.h>
#include <unistd.h>

struct ref_names {
    struct arena *arena;
    struct strings names;
};

static int keep_name(const char *name, void *context)
{
    struct ref_names *found = context;

    PUSH(found->arena, &found->names, text_copy(found->arena, name));
    return 0;
}

static bool list_matching(struct arena *arena, struct repo *repo, const char *pattern,
                          struct strings *out, struct error *err)
{
    struct ref_names found = {.arena = arena};

    if (git_reference_foreach_glob(repo->git, pattern, keep_name, &found) < 0)
        return FAIL_GIT(err, "cannot list %s", pattern);
    strings_sort(&found.names);
    *out = found.names;
    return true;
}

/* The target of a symbolic ref without `prefix`, or NULL. */
static const char *symbolic_target(struct arena *arena, struct repo *repo, const char *name,
                                   const char *prefix)
{
    AUTO(git_reference) ref = NULL;
    AUTO(git_reference) resolved = NULL;

    if (git_reference_lookup(&ref, repo->git, name) < 0 || !git_reference_symbolic_target(ref))
        return NULL;

    const char *target = git_reference_resolve(&resolved, ref) == 0
                             ? git_reference_name(resolved)
                             : git_reference_symbolic_target(ref);

    return text_starts(target, prefix) ? text_copy(arena, target + strlen(prefix)) : NULL;
}

const char *repo_branch(struct arena *arena, struct repo *repo)
{
    return symbolic_target(arena, repo, "HEAD", "refs/heads/");
}

/* That of origin, or else of the only remote that has one. */
const char *repo_default_branch(struct arena *arena, struct repo *repo)
{
    const char *head = "refs/remotes/origin/HEAD";
    struct strings heads;
    struct error ignored;

    if (list_matching(arena, repo, "refs/remotes/*/HEAD", &heads, &ignored) && heads.count == 1)
        head = heads.items[0];
    return symbolic_target(arena, repo, head, text_format(arena, "%s/", path_folder(arena, head)));
}

bool repo_head(struct arena *arena, struct repo *repo, const char **commit, struct error *err)
{
    git_oid id;
    int status = git_reference_name_to_id(&id, repo->git, "HEAD");

    if (status < 0 && status != GIT_ENOTFOUND)
        return FAIL_GIT(err, "cannot read HEAD");
    *commit = status == 0 ? id_text(arena, &id) : NULL;
    return true;
}

const char *repo_ref(struct arena *arena, struct repo *repo, const char *name)
{
    git_oid id;

    return git_reference_name_to_id(&id, repo->git, name) == 0 ? id_text(arena, &id) : NULL;
}

bool repo_resolve(struct arena *arena, struct repo *repo, const char *revision, const char **commit,
                  struct error *err)
{
    AUTO(git_object) named = NULL;
    AUTO(git_object) peeled = NULL;

    library_may_leak(true);
    int status = git_revparse_single(&named, repo->git, revision);
    library_may_leak(false);

    if (status == 0 && git_object_peel(&peeled, named, GIT_OBJECT_COMMIT) == 0) {
        *commit = id_text(arena, git_object_id(peeled));
        return true;
    }
    if (status != GIT_ENOTFOUND)
        return FAIL_GIT(err, "'%s' does not name a commit", revision);
    if (git_repository_head_unborn(repo->git) == 1)
        return FAIL_HINT(err, "commit the pages first, or run `groom init`",
                         "'%s' does not name a commit: this branch has no commits yet", revision);
    return FAIL_HINT(err,
                     git_repository_is_shallow(repo->git)
                         ? "this clone is shallow: fetch more of it with `git fetch --unshallow`"
                         : "check the name with `git branch --all` or `git log`",
                     "'%s' does not name a commit in this repository", revision);
}

/* A plain rename and no lock file, which a kill would leave behind: the run lock already keeps
 * out the only other writer of these refs. */
static bool write_own_ref(struct arena *arena, struct repo *repo, const char *name,
                          const char *commit, struct error *err)
{
    const char *path = path_in_common_dir(arena, repo, name);
    const char *ready = wiki_state_path(arena, &repo->wiki, "next-ref");

    if (!file_replace(ready, str_of(text_format(arena, "%s\n", commit)), err) ||
        !dir_create(path_folder(arena, path), err))
        return false;
    return rename(ready, path) == 0 || FAIL_ERRNO(err, "cannot write %s", path);
}

static bool delete_own_ref(struct arena *arena, struct repo *repo, const char *name,
                           struct error *err)
{
    const char *path = path_in_common_dir(arena, repo, name);
    AUTO(git_reference) packed = NULL;

    if (unlink(path) < 0 && errno != ENOENT)
        return FAIL_ERRNO(err, "cannot remove %s", path);
    if (git_reference_lookup(&packed, repo->git, name) == 0 && git_reference_delete(packed) < 0)
        return FAIL_GIT(err, "cannot remove %s", name);
    return true;
}

bool repo_set_ref(struct repo *repo, const char *name, const char *commit, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    int valid = 0;

    if (!text_starts(name, "refs/groom/") || git_reference_name_is_valid(&valid, name) < 0 ||
        !valid)
        return FAIL(err, "'%s' is not a valid name for one of groom's refs", name);
    return commit ? write_own_ref(arena, repo, name, commit, err)
                  : delete_own_ref(arena, repo, name, err);
}

bool repo_list_refs(struct arena *arena, struct repo *repo, const char *prefix, struct strings *out,
                    struct error *err)
{
    return list_matching(arena, repo, text_format(arena, "%s*", prefix), out, err);
}
