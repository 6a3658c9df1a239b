#include "git/sparse.h"

#include "git/index.h"
#include "git/internal.h"

struct edits sparse_files(struct arena *arena, struct repo *repo)
{
    AUTO(git_index) index = NULL;
    struct edits files = {0};
    struct error ignored;
    size_t next = 0;

    if (!index_current(repo, &index, &ignored))
        return files;
    for (const git_index_entry *entry; (entry = git_index_get_byindex(index, next++));) {
        const char *path = path_inside(repo->wiki.prefix, entry->path);
        AUTO(git_odb_object) blob = NULL;
        struct str bytes = str_of("");

        if (!(entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) || !path ||
            !path_is_page(path))
            continue;
        if (git_odb_read(&blob, repo->objects, &entry->id) == 0)
            bytes = (struct str){git_odb_object_data(blob), git_odb_object_size(blob)};
        if (!blob || bytes.len)
            PUSH(arena, &files,
                 (struct edit){text_copy(arena, path), {str_copy(arena, bytes), bytes.len}});
    }
    return files;
}
