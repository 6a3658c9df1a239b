#include "git/changeset.h"

#include "git/convert.h"
#include "git/index.h"
#include "git/status.h"

enum {
    MAX_FILE_BYTES = 8 << 20,
    MAX_TOTAL_BYTES = 128 << 20,
};

struct collector {
    struct arena *arena;
    struct repo *repo;
    struct changeset *out;
    size_t bytes;
};

/* One side of a file. */
struct side {
    struct str text;
    bool unread;
};

static const struct side UNREAD = {{"", 0}, true};

static size_t room(const struct collector *collector)
{
    return size_min(MAX_FILE_BYTES, MAX_TOTAL_BYTES - size_min(collector->bytes, MAX_TOTAL_BYTES));
}

static struct side side_of_text(struct collector *collector, struct str text)
{
    collector->bytes += text.len;
    return memchr(text.ptr, '\0', text.len) ? UNREAD : (struct side){text};
}

static struct side side_in_git(struct collector *collector, const char *path,
                               struct version version)
{
    struct error absent;
    struct str text;
    git_object_t type;
    size_t size;

    if (!version_is_file(version))
        return (struct side){0};
    if (git_odb_read_header(&size, &type, collector->repo->objects, &version.id) < 0 ||
        size > room(collector) ||
        !version_read(collector->arena, collector->repo, path, version, &text, &absent))
        return UNREAD;
    return side_of_text(collector, text);
}

static struct side side_on_disk(struct collector *collector, const char *path)
{
    struct arena *arena = collector->arena;
    const char *file = path_on_disk(arena, collector->repo, path);
    struct error unreadable;
    struct stat info;
    struct str text;

    if (lstat(file, &info) < 0 || !S_ISREG(info.st_mode))
        return (struct side){0};
    if (!file_read(arena, file, room(collector), &text, &unreadable) ||
        !convert_to_git(arena, collector->repo, path, text, &text, &unreadable))
        return UNREAD;
    return side_of_text(collector, text);
}

static void add_file(struct collector *collector, const char *path, struct side before,
                     struct side after)
{
    struct changed_file file = {path_in_wiki(collector->arena, collector->repo, path), before.text,
                                after.text, before.unread || after.unread};
    bool on_both_sides = file.before.ptr && file.after.ptr;

    if (file.unread)
        file.before.len = file.after.len = 0;
    else if (on_both_sides ? str_equal(file.before, file.after)
                           : !file.before.ptr && !file.after.ptr)
        return;
    PUSH(collector->arena, collector->out, file);
}

bool changeset_of_commits(struct arena *arena, struct repo *repo, const char *from, const char *to,
                          struct changeset *out, struct error *err)
{
    struct collector collector = {arena, repo, out};
    struct differences files;

    *out = (struct changeset){.base = from};
    if (!commits_compare(arena, repo, from, to, "", &files, err))
        return false;
    EACH (file, &files) {
        struct side before = side_in_git(&collector, file->path, file->before);

        add_file(&collector, file->path, before, side_in_git(&collector, file->path, file->after));
    }
    return true;
}

/* What others have added to `since` after HEAD left it is not the user's change. */
static bool find_base(struct arena *arena, struct repo *repo, const char *since, const char *head,
                      const char **base, struct error *err)
{
    git_oid ours;
    git_oid theirs;
    git_oid fork;

    *base = head;
    if (!since)
        return true;
    if (!repo_resolve(arena, repo, since, base, err))
        return false;
    if (head && git_oid_fromstr(&ours, head) == 0 && git_oid_fromstr(&theirs, *base) == 0 &&
        git_merge_base(&fork, repo->git, &ours, &theirs) == 0)
        *base = id_text(arena, &fork);
    return true;
}

/* `git commit -a` shows its hooks the coming commit in an index of its own. */
static bool open_hook_index(struct arena *arena, struct repo *repo, git_index **out)
{
    const char *named = env_get("GIT_INDEX_FILE");
    const char *path = named ? path_real(arena, named) : NULL;

    return path && path_inside(repo->wiki.git_dir, path) && !text_equal(path_name(path), "index") &&
           git_index_open(out, path) == 0;
}

bool changeset_of_user(struct arena *arena, struct repo *repo, struct own_change which,
                       struct changeset *out, struct error *err)
{
    struct collector collector = {arena, repo, out};
    AUTO(git_index) index = NULL;
    AUTO(git_tree) base = NULL;
    struct differences committed;
    struct strings paths = {0};
    struct map uncommitted = {.arena = arena};
    const char *head;

    *out = (struct changeset){0};
    if (!repo_head(arena, repo, &head, err) ||
        !find_base(arena, repo, which.since, head, &out->base, err) ||
        !tree_open(repo, out->base, &base, err) ||
        !commits_compare(arena, repo, out->base, head, "", &committed, err) ||
        !(which.staged || status_dirty(arena, repo, "", &paths, err)) ||
        !(open_hook_index(arena, repo, &index) || index_current(repo, &index, err)) ||
        (which.staged && !status_staged(arena, repo, index, "", &paths, err)))
        return false;
    EACH (path, &paths)
        map_add(&uncommitted, str_of(*path));
    EACH (file, &committed)
        PUSH(arena, &paths, file->path);
    strings_sort(&paths);
    EACH (path, &paths) {
        if (path > paths.items && text_equal(path[-1], *path))
            continue;

        const git_index_entry *entry = git_index_get_bypath(index, *path, 0);
        struct version staged = entry ? index_version(entry) : (struct version){0};
        struct side before = side_in_git(&collector, *path, tree_find(base, *path));
        bool on_disk = !which.staged && map_has(&uncommitted, str_of(*path));

        add_file(&collector, *path, before,
                 on_disk ? side_on_disk(&collector, *path)
                         : side_in_git(&collector, *path, staged));
    }
    return true;
}

const struct changed_file *changeset_find(const struct changeset *changeset, const char *path)
{
    EACH (file, changeset) {
        if (text_equal(file->path, path))
            return file;
    }
    return NULL;
}
