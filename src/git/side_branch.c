#include "git/side_branch.h"

#include "git/commit.h"
#include "git/git_program.h"

#define SEAL "Groom-Tree: "

enum {
    /* A rebase spreads a branch over several commits of the base. */
    MAX_MERGE_TRIALS = 100
};

/* libgit2 cannot walk the history of a shallow clone, so git does. */
static bool list_range(struct arena *arena, struct repo *repo, const char *base, const char *tip,
                       struct strings *out, struct error *err)
{
    const char *argv[] = {"rev-list",  "--first-parent",
                          "--reverse", text_format(arena, "%s..%s", base, tip),
                          "--",        NULL};
    struct str listing;

    if (!program_git(arena, &repo->wiki, (struct process){.argv = argv}, &listing, err))
        return false;
    for (struct str line; str_next_line(&listing, &line);)
        PUSH(arena, out, str_copy(arena, line));
    return true;
}

static const char *seal_of(struct arena *arena, const git_commit *commit)
{
    return text_format(arena, SEAL "%s\n", id_text(arena, git_commit_tree_id(commit)));
}

bool side_list(struct arena *arena, struct repo *repo, const char *base, const char *tip,
               struct side_commits *out, struct error *err)
{
    struct strings ids = {0};

    *out = (struct side_commits){0};
    if (tip && !text_equal(base, tip) && !list_range(arena, repo, base, tip, &ids, err))
        return false;
    EACH (id, &ids) {
        AUTO(git_commit) commit = NULL;

        if (!commit_open(repo, *id, &commit, err))
            return false;

        const git_oid *parent = git_commit_parent_id(commit, 0);
        const char *seal = seal_of(arena, commit);
        struct str message = str_of(git_commit_message(commit));
        bool sealed = git_commit_parentcount(commit) == 1 && str_ends(message, seal);

        message.len -= sealed ? strlen(seal) : 0;
        PUSH(arena, out,
             (struct side_commit){*id, parent ? id_text(arena, parent) : NULL,
                                  str_copy(arena, message), sealed});
    }
    return true;
}

const char *side_trailer(struct arena *arena, const struct side_commit *commit, const char *name)
{
    const char *start = text_format(arena, "Groom-%s: ", name);
    struct str rest = str_of(commit->message);
    const char *value = NULL;

    for (struct str line; str_next_line(&rest, &line);) {
        if (line.len == 0)
            value = NULL;
        else if (str_starts(line, start))
            value = str_copy(arena, str_slice(line, strlen(start), line.len));
    }
    return value;
}

bool side_write(struct arena *arena, struct repo *repo, const char *parent,
                const struct edits *edits, const char *message, const char **commit,
                struct error *err)
{
    AUTO(git_commit) plain = NULL;
    git_oid sealed;

    if (!repo_commit(arena, repo, parent, edits, message, commit, err) ||
        !commit_open(repo, *commit, &plain, err))
        return false;
    if (git_commit_amend(&sealed, plain, NULL, NULL, NULL, NULL,
                         text_format(arena, "%s%s", message, seal_of(arena, plain)), NULL) < 0)
        return FAIL_GIT(err, "cannot write the commit");
    *commit = id_text(arena, &sealed);
    return commit_sign(arena, repo, commit, err);
}

bool side_is_free(struct repo *repo, const char *ref, struct error *err)
{
    AUTO(git_reference) branch = NULL;

    if (git_reference_lookup(&branch, repo->git, ref) < 0 || git_branch_is_checked_out(branch) != 1)
        return true;
    return FAIL_HINT(err, "switch to another branch there",
                     "the branch '%s' is checked out, so groom leaves it alone",
                     git_reference_shorthand(branch));
}

bool side_move(struct repo *repo, const char *ref, const char *expected, const char *commit,
               struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const char *argv[] = {"update-ref", "-m", "groom", ref, commit, expected ? expected : "", NULL};
    const char *removal[] = {"update-ref", "-d", ref, expected, NULL};

    return side_is_free(repo, ref, err) &&
           program_git(arena, &repo->wiki, (struct process){.argv = commit ? argv : removal}, NULL,
                       err);
}

/* True when merging the change from `fork` to `tip` into `tree` would alter nothing. */
static bool tree_has_change(struct repo *repo, git_tree *tree, git_tree *fork, git_tree *tip)
{
    AUTO(git_index) merged = NULL;
    git_oid result;

    return git_merge_trees(&merged, repo->git, fork, tree, tip, NULL) == 0 &&
           git_index_write_tree_to(&result, merged, repo->git) == 0 &&
           git_oid_equal(&result, git_tree_id(tree));
}

bool side_is_merged(struct repo *repo, const char *base, const char *tip, const char *marker)
{
    AUTO_ARENA struct arena *arena = arena_new();
    AUTO(git_tree) fork_tree = NULL;
    AUTO(git_tree) tip_tree = NULL;
    struct process find_fork = {.argv = (const char *[]){"merge-base", base, tip, NULL}};
    struct strings later = {0};
    struct error ignored;
    struct str fork;
    size_t trials = 0;

    if (!program_git(arena, &repo->wiki, find_fork, &fork, &ignored) ||
        !list_range(arena, repo, tip, base, &later, &ignored) ||
        !tree_open(repo, str_copy(arena, str_trim(fork)), &fork_tree, &ignored) ||
        !tree_open(repo, tip, &tip_tree, &ignored))
        return false;
    EACH (commit, &later) {
        AUTO(git_tree) tree = NULL;

        if (!tree_open(repo, *commit, &tree, &ignored))
            return false;

        bool marked = marker && trials < MAX_MERGE_TRIALS &&
                      version_exists(tree_find(tree, path_in_repo(arena, repo, marker)));

        trials += marked;
        if ((marked || text_equal(*commit, base)) &&
            tree_has_change(repo, tree, fork_tree, tip_tree))
            return true;
    }
    return false;
}
