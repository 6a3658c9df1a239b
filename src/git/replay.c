/* Carrying a change over to another commit. */
#include "git/tree.h"

static git_merge_file_input merge_input(struct str bytes)
{
    return (git_merge_file_input){
        .version = GIT_MERGE_FILE_INPUT_VERSION,
        .ptr = bytes.ptr,
        .size = bytes.len,
    };
}

/* A NULL `ptr` when the two sides conflict. */
static struct str merge_lines(struct arena *arena, struct str base, struct str ours,
                              struct str theirs)
{
    CLEANUP(git_merge_file_result_free) git_merge_file_result merged = {0};
    git_merge_file_input sides[] = {merge_input(base), merge_input(ours), merge_input(theirs)};

    if (git_merge_file(&merged, &sides[0], &sides[1], &sides[2], NULL) < 0 || !merged.automergeable)
        return (struct str){0};
    return (struct str){str_copy(arena, (struct str){merged.len ? merged.ptr : "", merged.len}),
                        merged.len};
}

static bool same_contents(struct version a, struct version b)
{
    return git_oid_equal(&a.id, &b.id);
}

static bool replay_file(struct arena *arena, struct repo *repo, const struct difference *file,
                        struct version present, struct edits *out, struct strings *conflicts,
                        struct error *err)
{
    struct edit edit = {
        .path = path_in_wiki(arena, repo, file->path),
        .deleted = !version_exists(file->after),
    };
    bool untouched = same_contents(present, file->before);
    bool all_files =
        version_is_file(file->before) && version_is_file(file->after) && version_is_file(present);
    struct str base;
    struct str ours;

    if (same_contents(present, file->after) || same_contents(file->before, file->after))
        return true;
    if (untouched ? !edit.deleted && !version_is_file(file->after) : !all_files) {
        PUSH(arena, conflicts, edit.path);
        return true;
    }
    if (!version_read(arena, repo, file->path, file->after, &edit.bytes, err))
        return false;
    if (untouched) {
        PUSH(arena, out, edit);
        return true;
    }
    if (!version_read(arena, repo, file->path, file->before, &base, err) ||
        !version_read(arena, repo, file->path, present, &ours, err))
        return false;
    edit.bytes = merge_lines(arena, base, ours, edit.bytes);
    if (!edit.bytes.ptr)
        PUSH(arena, conflicts, edit.path);
    else if (!str_equal(edit.bytes, ours))
        PUSH(arena, out, edit);
    return true;
}

bool repo_replay(struct arena *arena, struct repo *repo, const char *from, const char *to,
                 const char *onto, struct edits *out, struct strings *conflicts, struct error *err)
{
    AUTO(git_tree) target = NULL;
    struct differences files;

    *out = (struct edits){0};
    *conflicts = (struct strings){0};
    if (!commits_compare_wiki(arena, repo, from, to, &files, err) ||
        !tree_open(repo, onto, &target, err))
        return false;
    EACH (file, &files) {
        if (!replay_file(arena, repo, file, tree_find(target, file->path), out, conflicts, err))
            return false;
    }
    return true;
}
