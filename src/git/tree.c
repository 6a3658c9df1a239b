#include "git/tree.h"

enum {
    MAX_TREE_DEPTH = 512
};

bool version_exists(struct version version)
{
    return version.mode != GIT_FILEMODE_UNREADABLE;
}

bool version_is_file(struct version version)
{
    return version.mode == GIT_FILEMODE_BLOB || version.mode == GIT_FILEMODE_BLOB_EXECUTABLE;
}

bool version_equal(struct version a, struct version b)
{
    return a.mode == b.mode && git_oid_equal(&a.id, &b.id);
}

static struct version entry_version(const git_tree_entry *entry)
{
    if (!entry)
        return (struct version){0};
    return (struct version){*git_tree_entry_id(entry), git_tree_entry_filemode(entry)};
}

bool tree_open(struct repo *repo, const char *commit, git_tree **out, struct error *err)
{
    AUTO(git_commit) opened = NULL;

    if (!commit)
        return true;
    return commit_open(repo, commit, &opened, err) &&
           (git_commit_tree(out, opened) == 0 ||
            FAIL_GIT(err, "cannot read the files of the commit %s", commit));
}

struct version tree_find(const git_tree *tree, const char *path)
{
    AUTO(git_tree_entry) entry = NULL;

    if (tree && !*path)
        return (struct version){*git_tree_id(tree), GIT_FILEMODE_TREE};
    if (!tree || git_tree_entry_bypath(&entry, tree, path) < 0)
        return (struct version){0};
    return entry_version(entry);
}

struct comparison {
    struct arena *arena;
    struct repo *repo;
    struct differences *out;
    struct error *err;
};

static bool open_folder(const struct comparison *walk, const char *path, struct version version,
                        git_tree **out)
{
    return version.mode != GIT_FILEMODE_TREE ||
           git_tree_lookup(out, walk->repo->git, &version.id) == 0 ||
           FAIL_GIT(walk->err, "cannot read the folder '%s' from git", path);
}

static const git_tree_entry *entry_at(const git_tree *tree, size_t index)
{
    return tree ? git_tree_entry_byindex(tree, index) : NULL;
}

/* Trees are sorted with folders and files apart, so a pair is two folders or has none. */
static bool compare_pair(const struct comparison *walk, struct difference pair, int depth)
{
    AUTO(git_tree) before = NULL;
    AUTO(git_tree) after = NULL;

    if (pair.before.mode != GIT_FILEMODE_TREE && pair.after.mode != GIT_FILEMODE_TREE) {
        PUSH(walk->arena, walk->out, pair);
        return true;
    }
    if (depth > MAX_TREE_DEPTH)
        return FAIL(walk->err, "folders nest more than %d deep in a commit", MAX_TREE_DEPTH);
    if (!open_folder(walk, pair.path, pair.before, &before) ||
        !open_folder(walk, pair.path, pair.after, &after))
        return false;

    for (size_t i = 0, j = 0; entry_at(before, i) || entry_at(after, j);) {
        const git_tree_entry *left = entry_at(before, i);
        const git_tree_entry *right = entry_at(after, j);
        int order = !right ? -1 : !left ? 1 : git_tree_entry_cmp(left, right);
        struct difference child = {0};

        if (order <= 0)
            child.before = entry_version(entry_at(before, i++));
        if (order >= 0)
            child.after = entry_version(entry_at(after, j++));
        if (version_equal(child.before, child.after))
            continue;
        child.path = text_format(walk->arena, "%s%s%s", pair.path, *pair.path ? "/" : "",
                                 git_tree_entry_name(order <= 0 ? left : right));
        if (!compare_pair(walk, child, depth + 1))
            return false;
    }
    return true;
}

static struct version find_folder(const git_tree *tree, const char *path)
{
    struct version version = tree_find(tree, path);

    return version.mode == GIT_FILEMODE_TREE ? version : (struct version){0};
}

bool tree_compare(struct arena *arena, struct repo *repo, const git_tree *before,
                  const git_tree *after, const char *folder, struct differences *out,
                  struct error *err)
{
    struct comparison walk = {arena, repo, out, err};
    struct difference top = {folder, find_folder(before, folder), find_folder(after, folder)};

    return version_equal(top.before, top.after) || compare_pair(&walk, top, 0);
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct difference *)a)->path, ((const struct difference *)b)->path);
}

bool commits_compare(struct arena *arena, struct repo *repo, const char *before, const char *after,
                     const char *folder, struct differences *out, struct error *err)
{
    AUTO(git_tree) left = NULL;
    AUTO(git_tree) right = NULL;

    *out = (struct differences){0};
    if (!tree_open(repo, before, &left, err) || !tree_open(repo, after, &right, err) ||
        !tree_compare(arena, repo, left, right, folder, out, err))
        return false;
    SORT(out, by_path);
    return true;
}

bool commits_compare_wiki(struct arena *arena, struct repo *repo, const char *before,
                          const char *after, struct differences *out, struct error *err)
{
    size_t kept = 0;

    if (!commits_compare(arena, repo, before, after, "", out, err))
        return false;
    EACH (file, out) {
        if (path_inside(repo->wiki.prefix, file->path) || path_is_page(path_name(file->path)))
            out->items[kept++] = *file;
    }
    out->count = kept;
    return true;
}

bool version_read(struct arena *arena, struct repo *repo, const char *path, struct version version,
                  struct str *out, struct error *err)
{
    AUTO(git_odb_object) blob = NULL;

    *out = (struct str){0};
    if (!version_exists(version))
        return true;

    int status = git_odb_read(&blob, repo->objects, &version.id);

    if (status == GIT_ENOTFOUND)
        return FAIL_HINT(err,
                         "in a partial clone, check the whole wiki out (see `git sparse-checkout "
                         "add`); elsewhere run `git fsck`",
                         "the contents of %s are not in this clone", path);
    if (status < 0)
        return FAIL_GIT(err, "cannot read %s from git", path);

    struct str bytes = {git_odb_object_data(blob), git_odb_object_size(blob)};

    *out = (struct str){str_copy(arena, bytes), bytes.len};
    return true;
}

bool version_holds(struct version version, struct str bytes)
{
    git_oid id;

    return git_odb_hash(&id, bytes.ptr, bytes.len, GIT_OBJECT_BLOB) == 0 &&
           git_oid_equal(&id, &version.id);
}
