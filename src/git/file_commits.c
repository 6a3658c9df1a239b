#include "git/file_commits.h"

#include "git/tree.h"

enum {
    MOST_STEPS = 1000
};

static struct version version_in(struct repo *repo, const char *commit, const char *path)
{
    AUTO(git_tree) tree = NULL;
    struct error unread;

    return tree_open(repo, commit, &tree, &unread) ? tree_find(tree, path) : (struct version){0};
}

/* The parent that has the file as `commit` has it, or else the first; NULL when there is none. */
static const char *step_back(struct arena *arena, struct repo *repo, const char *commit,
                             const char *path, struct version version)
{
    AUTO(git_commit) opened = NULL;
    struct error unread;

    if (!commit_open(repo, commit, &opened, &unread) || git_commit_parentcount(opened) == 0)
        return NULL;
    for (unsigned i = git_commit_parentcount(opened) - 1; i > 0; i--) {
        const char *parent = id_text(arena, git_commit_parent_id(opened, i));

        if (version_equal(version_in(repo, parent, path), version))
            return parent;
    }
    return id_text(arena, git_commit_parent_id(opened, 0));
}

struct strings file_commits(struct arena *arena, struct repo *repo, const char *since,
                            const char *tip, const char *path, size_t limit)
{
    const char *in_repo = path_in_repo(arena, repo, path);
    struct version oldest = version_in(repo, since, in_repo);
    struct version version = version_in(repo, tip, in_repo);
    struct strings found = {0};

    for (int step = 0; step < MOST_STEPS && found.count < limit; step++) {
        const char *parent = step_back(arena, repo, tip, in_repo, version);

        if (!parent || version_equal(version, oldest))
            break;

        struct version earlier = version_in(repo, parent, in_repo);

        if (!version_equal(earlier, version))
            PUSH(arena, &found, tip);
        tip = parent;
        version = earlier;
    }
    return found;
}
