#include "git/commit_files.h"

#include "git/tree.h"

/* After this line, each commit is its id and its paths, each followed by a NUL, and one more. */
#define CACHE_HEAD "groom commit files 1\n"
#define CACHE_FILE "commit-files"

enum {
    MAX_COMMITS = 2000,
    MAX_FILES = 60, /* more is a sweep, such as a reformatting, which ties no file to another */
    MAX_CACHE_BYTES = 64 << 20,
};

static struct commit_list cache_read(struct arena *arena, const char *file)
{
    struct commit_list list = {0};
    struct commit_files next = {0};
    struct error absent;
    struct str rest;

    if (!file_read(arena, file, MAX_CACHE_BYTES, &rest, &absent) || !str_starts(rest, CACHE_HEAD))
        return list;
    rest = str_slice(rest, strlen(CACHE_HEAD), rest.len);
    for (struct str field; rest.len > 0 && str_next(&rest, '\0', &field);) {
        if (!next.commit) {
            next.commit = field.ptr;
        } else if (field.len > 0) {
            PUSH(arena, &next.paths, field.ptr);
        } else {
            PUSH(arena, &list, next);
            next = (struct commit_files){0};
        }
    }
    return list;
}

static void cache_write(const char *file, const struct commit_list *list)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf out = {.arena = scratch};
    struct error unwritable;

    buf_text(&out, CACHE_HEAD);
    EACH (commit, list) {
        buf_add(&out, (struct str){commit->commit, strlen(commit->commit) + 1});
        EACH (path, &commit->paths)
            buf_add(&out, (struct str){*path, strlen(*path) + 1});
        buf_char(&out, '\0');
    }
    /* Without the cache the next call is only slower. */
    (void)!file_replace(file, buf_str(&out), &unwritable);
}

/* False at the first commit, and at one whose parent or trees are not in this clone. */
static bool read_commit(struct arena *arena, struct repo *repo, struct commit_files *commit,
                        const char **parent)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct commit_info info;
    struct differences files;
    struct error missing;

    if (!repo_commit_info(scratch, repo, commit->commit, &info, &missing) || !info.parent ||
        !commits_compare(scratch, repo, info.parent, commit->commit, "", &files, &missing))
        return false;
    for (size_t i = 0; files.count <= MAX_FILES && i < files.count; i++)
        PUSH(arena, &commit->paths, path_in_wiki(arena, repo, files.items[i].path));
    *parent = text_copy(arena, info.parent);
    return true;
}

struct commit_list commit_files_recent(struct arena *arena, struct repo *repo, const char *tip)
{
    const char *file = path_join(arena, repo->wiki.cache_dir, CACHE_FILE);
    struct commit_list cached = cache_read(arena, file);
    struct map known = {.arena = arena};
    struct commit_list list = {0};
    size_t read = 0;

    EACH (commit, &cached)
        map_put(&known, str_of(commit->commit), commit);
    while (tip && list.count < MAX_COMMITS) {
        const struct commit_files *kept = map_get(&known, str_of(tip));
        struct commit_files commit = {tip};

        /* The cache's last commit is read again, to learn its parent. */
        if (kept && kept + 1 < cached.items + cached.count) {
            commit = *kept;
            tip = kept[1].commit;
        } else if (read_commit(arena, repo, &commit, &tip)) {
            read += !kept;
        } else {
            break;
        }
        PUSH(arena, &list, commit);
    }
    if (read > 0)
        cache_write(file, &list);
    return list;
}
