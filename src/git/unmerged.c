#include "git/unmerged.h"

#include "git/tree.h"

#define REMOTE_REFS "refs/remotes/"

enum {
    STASH_INDEX = 1,    /* a stash's parents: the commit that it was made on, the index, */
    STASH_UNTRACKED = 2 /* and perhaps the untracked files */
};

struct inquiry {
    struct arena *arena;
    struct repo *repo;
    struct map *touched;
    struct strings stashes;
    struct error *err;
};

static bool add_changes(const struct inquiry *inquiry, const char *from, const char *to,
                        const char *name)
{
    struct repo *repo = inquiry->repo;
    struct differences files;

    if (!commits_compare_wiki(inquiry->arena, repo, from, to, &files, inquiry->err))
        return false;
    EACH (file, &files) {
        struct str path = str_of(path_in_wiki(inquiry->arena, repo, file->path));

        if (!map_has(inquiry->touched, path))
            map_put(inquiry->touched, path, name);
    }
    return true;
}

static bool add_branch(const struct inquiry *inquiry, const char *tip, const char *ref)
{
    git_repository *git = inquiry->repo->git;
    AUTO(git_reference) named = NULL;
    AUTO(git_reference) resolved = NULL;
    git_oid ours, base;

    /* An upstream may be set, and never fetched or long deleted. */
    if (git_reference_lookup(&named, git, ref) < 0 || git_reference_resolve(&resolved, named) < 0)
        return true;

    const git_oid *theirs = git_reference_target(resolved);
    bool related =
        git_oid_fromstr(&ours, tip) == 0 && git_merge_base(&base, git, &ours, theirs) == 0;

    /* A shallow clone may not reach the common commit. Then any difference counts. */
    return add_changes(inquiry, related ? id_text(inquiry->arena, &base) : tip,
                       id_text(inquiry->arena, theirs),
                       text_copy(inquiry->arena, git_reference_shorthand(resolved)));
}

static bool add_branches(const struct inquiry *inquiry, const char *branch, const char *tip)
{
    AUTO_BUF git_buf upstream = {0};
    struct strings refs;

    library_may_leak(true);
    bool tracks = branch && git_branch_upstream_name(
                                &upstream, inquiry->repo->git,
                                text_format(inquiry->arena, "refs/heads/%s", branch)) == 0;
    library_may_leak(false);

    if ((tracks && !add_branch(inquiry, tip, upstream.ptr)) ||
        !repo_list_refs(inquiry->arena, inquiry->repo, REMOTE_REFS, &refs, inquiry->err))
        return false;
    EACH (ref, &refs) {
        const char *slash = strchr(*ref + strlen(REMOTE_REFS), '/');
        bool wanted = slash && (text_equal(slash + 1, branch) || text_equal(slash + 1, "HEAD"));

        if (wanted && !add_branch(inquiry, tip, *ref))
            return false;
    }
    return true;
}

static int keep_stash(size_t index, const char *message, const git_oid *id, void *context)
{
    struct inquiry *inquiry = context;

    (void)index;
    (void)message;
    PUSH(inquiry->arena, &inquiry->stashes, id_text(inquiry->arena, id));
    return 0;
}

static const char *parent_of(struct arena *arena, const git_commit *commit, unsigned number)
{
    const git_oid *id = git_commit_parent_id(commit, number);

    return id ? id_text(arena, id) : NULL;
}

static bool add_stash(const struct inquiry *inquiry, size_t number)
{
    const char *stash = inquiry->stashes.items[number];
    const char *name = text_format(inquiry->arena, "stash@{%zu}", number);
    AUTO(git_commit) commit = NULL;

    if (!commit_open(inquiry->repo, stash, &commit, inquiry->err))
        return false;

    const char *base = parent_of(inquiry->arena, commit, 0);
    const char *index = parent_of(inquiry->arena, commit, STASH_INDEX);
    const char *untracked = parent_of(inquiry->arena, commit, STASH_UNTRACKED);

    return add_changes(inquiry, base, stash, name) &&
           (!index || add_changes(inquiry, base, index, name)) &&
           (!untracked || add_changes(inquiry, NULL, untracked, name));
}

bool unmerged_find(struct arena *arena, struct repo *repo, const char *branch, const char *tip,
                   struct map *out, struct error *err)
{
    struct inquiry inquiry = {arena, repo, out, .err = err};

    *out = (struct map){.arena = arena};
    if (!add_branches(&inquiry, branch, tip))
        return false;
    if (git_stash_foreach(repo->git, keep_stash, &inquiry) < 0)
        return FAIL_GIT(err, "cannot list the stashes");
    for (size_t i = 0; i < inquiry.stashes.count; i++)
        if (!add_stash(&inquiry, i))
            return false;
    return true;
}
