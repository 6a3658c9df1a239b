/* git_status_list_new() looks up attributes and ignore rules for every file, on one thread. This
 * does so only for the files that the index cannot vouch for. */
#include "git/status.h"

#include "base/parallel.h"
#include "git/convert.h"
#include "git/index.h"

struct tracked_file {
    const git_index_entry *entry; /* a filter may read the index again, which frees this */
    const char *path;
    struct version version;
    bool suspect;
};

struct status_scan {
    const struct repo *repo;
    struct stat index_info;
    VEC(struct tracked_file);
};

bool status_staged(struct arena *arena, struct repo *repo, git_index *index, const char *folder,
                   struct strings *out, struct error *err)
{
    struct differences committed;
    const char *head;
    size_t next = 0;

    if (!repo_head(arena, repo, &head, err) ||
        !commits_compare(arena, repo, NULL, head, folder, &committed, err))
        return false;

    struct map versions = {.arena = arena};

    EACH (file, &committed)
        map_put(&versions, str_of(file->path), &file->after);
    for (const git_index_entry *entry; (entry = git_index_get_byindex(index, next++));) {
        if (!path_inside(folder, entry->path))
            continue;

        const char *path = text_copy(arena, entry->path);
        void **version = map_slot(&versions, str_of(path));

        if (!*version || git_index_entry_is_conflict(entry) ||
            !version_equal(*(const struct version *)*version, index_version(entry)))
            PUSH(arena, out, path);
        *version = NULL;
    }
    EACH (file, &committed) {
        if (map_get(&versions, str_of(file->path)))
            PUSH(arena, out, file->path);
    }
    return true;
}

static void inspect(struct arena *arena, size_t index, void *context)
{
    struct status_scan *survey = context;
    struct tracked_file *file = &survey->items[index];
    const char *path = path_on_disk(arena, survey->repo, file->path);
    struct error ignored;
    struct stat info;
    struct str bytes;

    if (lstat(path, &info) < 0) {
        file->suspect = !(file->entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE);
    } else if (!index_vouches(file->entry, &info, &survey->index_info)) {
        AUTO_ARENA struct arena *scratch = arena_new();

        file->suspect = !S_ISREG(info.st_mode) ||
                        !file_read(scratch, path, SIZE_MAX / 2, &bytes, &ignored) ||
                        !version_holds(file->version, bytes);
    }
}

static void add_modified(struct arena *arena, struct repo *repo, git_index *index,
                         const char *folder, struct strings *out)
{
    struct status_scan survey = {.repo = repo};
    size_t next = 0;

    /* Without a date the index vouches for nothing, and each file is read. */
    if (stat(path_in_git_dir(arena, repo, "index"), &survey.index_info) < 0)
        survey.index_info = (struct stat){0};
    for (const git_index_entry *entry; (entry = git_index_get_byindex(index, next++));) {
        if (path_inside(folder, entry->path) && version_is_file(index_version(entry)))
            PUSH(arena, &survey,
                 (struct tracked_file){entry, text_copy(arena, entry->path), index_version(entry)});
    }
    parallel_for(arena, survey.count, inspect, &survey);
    EACH (file, &survey) {
        if (file->suspect &&
            !file_holds(repo, path_on_disk(arena, repo, file->path), file->path, file->version))
            PUSH(arena, out, file->path);
    }
}

static bool in_submodule(struct arena *arena, git_index *index, const char *path)
{
    while (*(path = path_folder(arena, path))) {
        if (git_index_get_bypath(index, path, 0))
            return true;
    }
    return false;
}

static bool add_untracked(struct arena *arena, struct repo *repo, git_index *index,
                          const char *folder, struct strings *out, struct error *err)
{
    struct wiki walked = repo->wiki;
    struct source disk;

    walked.prefix = folder;
    walked.root = path_on_disk(arena, repo, folder);
    if (!source_from_disk(arena, &walked, &disk, err))
        return false;
    EACH (file, &disk.files) {
        const char *path = path_join(arena, folder, file->path);

        if (!git_index_get_bypath(index, path, 0) && !in_submodule(arena, index, path) &&
            !repo_ignores(repo, path_in_wiki(arena, repo, path)))
            PUSH(arena, out, path);
    }
    return true;
}

bool repo_ignores(struct repo *repo, const char *path)
{
    AUTO_ARENA struct arena *arena = arena_new();
    int ignored = 0;

    return git_ignore_path_is_ignored(&ignored, repo->git, path_in_repo(arena, repo, path)) == 0 &&
           ignored;
}

bool status_dirty(struct arena *arena, struct repo *repo, const char *folder, struct strings *out,
                  struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    AUTO(git_index) index = NULL;
    struct strings paths = {0};

    if (!index_current(repo, &index, err) ||
        !status_staged(scratch, repo, index, folder, &paths, err) ||
        !add_untracked(scratch, repo, index, folder, &paths, err))
        return false;
    add_modified(scratch, repo, index, folder, &paths);
    strings_sort(&paths);
    *out = (struct strings){0};
    for (size_t i = 0; i < paths.count; i++) {
        if (i == 0 || !text_equal(paths.items[i], paths.items[i - 1]))
            PUSH(arena, out, text_copy(arena, paths.items[i]));
    }
    return true;
}

bool repo_dirty(struct arena *arena, struct repo *repo, struct strings *out, struct error *err)
{
    if (!status_dirty(arena, repo, repo->wiki.prefix, out, err))
        return false;
    EACH (path, out)
        *path = path_in_wiki(arena, repo, *path);
    return true;
}
