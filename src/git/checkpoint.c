/* A commit as the source of a snapshot.
 *
 * Unpacking blobs costs several times as much as reading files, so a file is taken from the work
 * tree whenever its bytes hash to the blob's id. The result is the commit either way. */
#include "git/convert.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>

enum {
    MAX_SYMLINK_HOPS = 16
};

struct commit_source {
    struct repo *repo;
    const char *commit;
    git_tree *tree;
    struct map files;     /* wiki path -> struct difference */
    pthread_mutex_t busy; /* for `tree` */
};

static struct version find_entry(struct commit_source *checkpoint, const char *path)
{
    pthread_mutex_lock(&checkpoint->busy);
    struct version version = tree_find(checkpoint->tree, path);
    pthread_mutex_unlock(&checkpoint->busy);
    return version;
}

/* The first part of `path` that is not a folder, or all of it. `*rest` is what follows. */
static struct difference walk_down(struct arena *arena, struct commit_source *checkpoint,
                                   const char *path, const char **rest)
{
    for (const char *end = path;; end++) {
        end += strcspn(end, "/");

        struct difference part = {.path =
                                      str_copy(arena, (struct str){path, (size_t)(end - path)})};

        part.after = find_entry(checkpoint, part.path);
        if (!*end || part.after.mode != GIT_FILEMODE_TREE) {
            *rest = *end ? end + 1 : end;
            return part;
        }
    }
}

/* Follows symlinks within the commit. Any path in a submodule gives the submodule's entry. */
static struct difference locate(struct arena *arena, struct commit_source *checkpoint,
                                const char *wiki_path, bool follow_last)
{
    const struct difference *known = map_get(&checkpoint->files, str_of(wiki_path));
    struct error ignored;

    if (known && (version_is_file(known->after) || !follow_last))
        return *known;

    const char *path = path_in_repo(arena, checkpoint->repo, wiki_path);

    for (int hops = 0; hops < MAX_SYMLINK_HOPS; hops++) {
        const char *rest;
        struct difference part = walk_down(arena, checkpoint, path, &rest);
        struct str target;

        if (part.after.mode == GIT_FILEMODE_COMMIT)
            return (struct difference){.path = path, .after = part.after};
        if (!*rest && (part.after.mode != GIT_FILEMODE_LINK || !follow_last))
            return part;
        if (part.after.mode != GIT_FILEMODE_LINK ||
            !version_read(arena, checkpoint->repo, part.path, part.after, &target, &ignored) ||
            target.ptr[0] == '/')
            break;
        path = path_join(arena, path_folder(arena, part.path), target.ptr);
        path = path_clean(arena, path_join(arena, path, rest));
    }
    return (struct difference){.path = path};
}

/* The commit does not list a submodule's files, so its checkout answers for them. */
static enum file_kind kind_in_submodule(const char *file)
{
    return dir_exists(file) ? FILE_FOLDER : file_exists(file) ? FILE_REGULAR : FILE_ABSENT;
}

static enum file_kind checkpoint_kind(void *context, const char *path)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct commit_source *checkpoint = context;
    struct difference file = locate(arena, checkpoint, path, false);

    switch (file.after.mode) {
    case GIT_FILEMODE_TREE:
        return FILE_FOLDER;
    case GIT_FILEMODE_LINK:
        return FILE_SYMLINK;
    case GIT_FILEMODE_COMMIT:
        return kind_in_submodule(path_on_disk(arena, checkpoint->repo, file.path));
    default:
        return version_exists(file.after) ? FILE_REGULAR : FILE_ABSENT;
    }
}

static bool read_from_work_tree(struct arena *arena, const struct repo *repo,
                                const struct difference *file, size_t limit, struct str *out)
{
    AUTO_FD int fd =
        open(path_on_disk(arena, repo, file->path), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct error ignored;

    if (fd < 0 || !fd_read_all(arena, fd, limit, out, &ignored))
        return false;
    if (version_holds(file->after, *out))
        return true;
    *out = without_crlf(arena, *out);
    return version_holds(file->after, *out);
}

static bool refuse_read(const char *path, int code, struct error *err)
{
    errno = code;
    return FAIL_ERRNO(err, "cannot read %s", path);
}

static bool checkpoint_read(void *context, struct arena *arena, const char *path, size_t limit,
                            struct str *out, struct error *err)
{
    struct commit_source *checkpoint = context;
    struct difference file = locate(arena, checkpoint, path, true);
    git_object_t type;
    size_t size;

    if (!version_is_file(file.after))
        return refuse_read(path, ENOENT, err);
    if (read_from_work_tree(arena, checkpoint->repo, &file, limit, out))
        return true;
    if (git_odb_read_header(&size, &type, checkpoint->repo->objects, &file.after.id) == 0 &&
        size > limit)
        return refuse_read(path, EFBIG, err);
    return version_read(arena, checkpoint->repo, file.path, file.after, out, err);
}

static struct strings checkpoint_list(void *context, struct arena *arena, const char *folder)
{
    struct commit_source *checkpoint = context;
    const char *top = path_in_repo(arena, checkpoint->repo, folder);
    struct differences listed = {0};
    struct strings paths = {0};
    struct error ignored;

    if (!commits_compare(arena, checkpoint->repo, NULL, checkpoint->commit, top, &listed, &ignored))
        return paths;
    EACH (entry, &listed)
        PUSH(arena, &paths, path_inside(top, entry->path));
    return paths;
}

static struct strings checkpoint_names(void *context, struct arena *arena, const char *folder)
{
    struct commit_source *checkpoint = context;
    const char *path = path_in_repo(arena, checkpoint->repo, folder);
    git_oid id = *path ? find_entry(checkpoint, path).id : *git_tree_id(checkpoint->tree);
    AUTO(git_tree) tree = NULL;
    struct strings names = {0};

    if (git_tree_lookup(&tree, checkpoint->repo->git, &id) != 0)
        return names;
    for (size_t i = 0; i < git_tree_entrycount(tree); i++)
        PUSH(arena, &names, text_copy(arena, git_tree_entry_name(git_tree_entry_byindex(tree, i))));
    strings_sort(&names);
    return names;
}

static void list_files(struct arena *arena, struct commit_source *checkpoint,
                       const struct differences *listed, struct files *out)
{
    EACH (entry, listed) {
        struct file file = {
            .path = path_inside(checkpoint->repo->wiki.prefix, entry->path),
            .kind = version_is_file(entry->after) ? FILE_REGULAR : FILE_SYMLINK,
        };

        if (entry->after.mode == GIT_FILEMODE_COMMIT)
            continue;
        /* A symlink's id says nothing about the bytes behind it. */
        if (file.kind == FILE_REGULAR)
            memcpy(&file.stamp, entry->after.id.id, sizeof(file.stamp));
        map_put(&checkpoint->files, str_of(file.path), entry);
        PUSH(arena, out, file);
    }
}

static void close_checkpoint(void *object)
{
    struct commit_source *checkpoint = object;

    git_tree_free(checkpoint->tree);
    pthread_mutex_destroy(&checkpoint->busy);
}

static bool open_source(struct arena *arena, struct repo *repo, const char *commit,
                        struct source **out, struct error *err)
{
    struct commit_source *checkpoint = NEW(arena, struct commit_source);
    struct source *source = NEW(arena, struct source);

    *checkpoint = (struct commit_source){
        .repo = repo, .commit = text_copy(arena, commit), .files = {.arena = arena}};
    pthread_mutex_init(&checkpoint->busy, NULL);
    arena_defer(arena, close_checkpoint, checkpoint);
    if (!tree_open(repo, commit, &checkpoint->tree, err))
        return false;
    *source = (struct source){
        .prefix = repo->wiki.prefix,
        .wiki = &repo->wiki,
        .context = checkpoint,
        .kind = checkpoint_kind,
        .read = checkpoint_read,
        .list = checkpoint_list,
        .names = checkpoint_names,
    };
    *out = source;
    return true;
}

bool repo_snapshot(struct arena *arena, struct repo *repo, const char *commit,
                   const struct snapshot *reuse, const struct snapshot **out, struct error *err)
{
    struct differences listed;
    struct source *source;

    if (!open_source(arena, repo, commit, &source, err) ||
        !commits_compare(arena, repo, NULL, commit, repo->wiki.prefix, &listed, err))
        return false;
    list_files(arena, source->context, &listed, &source->files);
    return snapshot_build(arena, source, reuse, out, err);
}

bool repo_snapshot_of(struct arena *arena, struct repo *repo, const char *commit,
                      const struct strings *pages, const struct snapshot **out, struct error *err)
{
    struct source *source;

    if (!open_source(arena, repo, commit, &source, err))
        return false;
    EACH (path, pages)
        PUSH(arena, &source->files, (struct file){*path, FILE_REGULAR});
    return snapshot_build(arena, source, NULL, out, err);
}
