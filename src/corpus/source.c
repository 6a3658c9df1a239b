#include "corpus/source.h"

#include "base/parallel.h"
#include "base/path.h"
#include "corpus/gitignore.h"
#include "corpus/page/page.h"
#include "corpus/vendored.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct entry {
    struct page_stat stat; /* only its path, unless the walk is for pages */
    enum file_kind kind;
    struct folder *folder; /* FILE_FOLDER */
    const char *name;
};

struct folder {
    const char *path;
    const struct gitignore *rules;
    int error;
    struct {
        VEC(struct entry);
    } entries; /* in the order that makes whole paths sorted */
};

struct folders {
    VEC(struct folder *);
};

/* Folders are read one depth at a time, each depth on all cores. */
struct walk {
    const struct wiki *wiki;
    const struct policy *policy; /* set when only pages are wanted, with their stat */
    int root;
    bool by_sight; /* what a file manager shows: ignored files, but no hidden ones */
    struct folders depth;
};

struct disk {
    struct wiki wiki;
    struct files files;
    struct unreadable_folders unreadable;
    int root;
};

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const struct file *)a)->path, ((const struct file *)b)->path);
}

const struct file *files_find(const struct files *files, const char *path)
{
    struct file key = {.path = path};

    return files->count ? bsearch(&key, files->items, files->count, sizeof key, compare_files)
                        : NULL;
}

static enum file_kind kind_at(int folder, const char *path, struct stat *info)
{
    if (fstatat(folder, *path ? path : ".", info, AT_SYMLINK_NOFOLLOW) != 0)
        return FILE_ABSENT;
    if (S_ISREG(info->st_mode))
        return FILE_REGULAR;
    if (S_ISDIR(info->st_mode))
        return FILE_FOLDER;
    return S_ISLNK(info->st_mode) ? FILE_SYMLINK : FILE_ABSENT;
}

static enum file_kind kind_of_entry(DIR *stream, const struct dirent *entry)
{
    struct stat info;

    if (entry->d_type == DT_REG)
        return FILE_REGULAR;
    return entry->d_type == DT_DIR ? FILE_FOLDER : kind_at(dirfd(stream), entry->d_name, &info);
}

/* A folder sorts as its name followed by a slash. */
static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    size_t i = 0;

    while (a->name[i] && a->name[i] == b->name[i])
        i++;

    int byte_a = a->name[i] ? (unsigned char)a->name[i] : a->kind == FILE_FOLDER ? '/' : 0;
    int byte_b = b->name[i] ? (unsigned char)b->name[i] : b->kind == FILE_FOLDER ? '/' : 0;

    return byte_a - byte_b;
}

static bool is_wanted(struct arena *arena, const struct walk *walk, const struct folder *folder,
                      const struct entry *entry)
{
    const char *path = entry->stat.path;
    bool is_folder = entry->kind == FILE_FOLDER;

    if (entry->kind == FILE_ABSENT || text_equal(entry->name, "node_modules"))
        return false;
    if (walk->by_sight)
        return !path_is_hidden(entry->name);
    if (walk->policy && is_folder && (path_is_hidden(entry->name) || path_is_meta(path)))
        return false;
    if (walk->policy && !is_folder &&
        (entry->kind != FILE_REGULAR || !path_is_page(path) ||
         globs_cover(&walk->policy->ignore, path)))
        return false;
    return !folder->rules || path_is_meta(path) ||
           !gitignore_matches(folder->rules, path_join(arena, walk->wiki->prefix, path), is_folder);
}

/* False for the root of another repository, whose files this one does not hold. */
static bool list_entries(struct arena *arena, const struct walk *walk, struct folder *folder,
                         DIR *stream)
{
    const struct wiki *wiki = walk->wiki;

    for (const struct dirent *found; (found = readdir(stream));) {
        const char *name = found->d_name;

        if (name[0] == '.' && text_equal(name, ".git") && *folder->path && wiki->repo_root)
            return false;
        if (name[0] == '.' && (!name[1] || text_equal(name, "..") || text_equal(name, ".git")))
            continue;

        const char *path = path_join(arena, folder->path, text_copy(arena, name));

        if (text_equal(name, ".gitignore"))
            folder->rules = gitignore_add(arena, folder->rules, path_join(arena, wiki->root, path),
                                          path_join(arena, wiki->prefix, folder->path));
        PUSH(arena, &folder->entries,
             (struct entry){{path}, kind_of_entry(stream, found), NULL, path_name(path)});
    }
    return true;
}

static bool add_stat(int folder, struct entry *entry)
{
    struct stat info;

    if (kind_at(folder, entry->name, &info) != FILE_REGULAR)
        return false;
    entry->stat = (struct page_stat){entry->stat.path,     info.st_size, stat_mtime_ns(&info),
                                     stat_ctime_ns(&info), info.st_ino,  info.st_nlink > 1};
    return true;
}

static bool is_file_below(const void *walk, const char *path)
{
    struct stat info;

    return kind_at(((const struct walk *)walk)->root, path, &info) == FILE_REGULAR;
}

static void read_folder(struct arena *arena, size_t index, void *context)
{
    const struct walk *walk = context;
    struct folder *folder = walk->depth.items[index];
    int fd = openat(walk->root, *folder->path ? folder->path : ".",
                    O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    size_t kept = 0;

    if (!stream) {
        folder->error = errno;
        fd_cleanup(&fd);
        return;
    }
    if (!list_entries(arena, walk, folder, stream) ||
        (walk->policy && folder->entries.count &&
         path_is_vendored(folder->entries.items[0].stat.path, is_file_below, walk)))
        folder->entries.count = 0;
    EACH (entry, &folder->entries) {
        if (is_wanted(arena, walk, folder, entry) &&
            (!walk->policy || entry->kind == FILE_FOLDER || add_stat(fd, entry)))
            folder->entries.items[kept++] = *entry;
    }
    folder->entries.count = kept;
    closedir(stream);
    SORT(&folder->entries, compare_entries);
}

/* The rules that reach the wiki from above. A wiki that they ignore as a whole is still the one
 * that the user asked for, so then there are none. */
static const struct gitignore *rules_above(struct arena *arena, const struct wiki *wiki)
{
    if (!wiki->repo_root)
        return NULL;

    const char *common = file_read_note(arena, path_join(arena, wiki->git_dir, "commondir"));
    const char *shared = path_join(arena, wiki->git_dir, common ? common : "");
    const struct gitignore *rules =
        gitignore_add(arena, NULL, path_join(arena, shared, "info/exclude"), "");
    struct str rest = str_of(wiki->prefix);
    const char *folder = "";
    struct str name;

    while (rest.len && str_next(&rest, '/', &name)) {
        const char *file =
            path_join(arena, path_join(arena, wiki->repo_root, folder), ".gitignore");

        rules = gitignore_add(arena, rules, file, folder);
        folder = path_join(arena, folder, str_copy(arena, name));
        if (gitignore_matches(rules, folder, true))
            return NULL;
    }
    return rules;
}

/* A folder below the root that cannot be read has no entries, as for git. */
static bool walk_folders(struct arena *arena, struct walk *walk, struct folder *top,
                         struct error *err)
{
    *top = (struct folder){.path = "", .rules = rules_above(arena, walk->wiki)};
    PUSH(arena, &walk->depth, top);
    while (walk->depth.count) {
        struct folders next = {0};

        parallel_for(arena, walk->depth.count, read_folder, walk);
        EACH (parent, &walk->depth) {
            EACH (entry, &(*parent)->entries) {
                if (entry->kind != FILE_FOLDER)
                    continue;
                entry->folder = NEW(arena, struct folder);
                *entry->folder = (struct folder){entry->stat.path, (*parent)->rules};
                PUSH(arena, &next, entry->folder);
            }
        }
        walk->depth = next;
    }
    errno = top->error;
    return !top->error || FAIL_ERRNO(err, "cannot list %s", walk->wiki->root);
}

static void collect_files(struct arena *arena, const struct folder *folder, struct files *out)
{
    EACH (entry, &folder->entries) {
        if (entry->folder)
            collect_files(arena, entry->folder, out);
        else
            PUSH(arena, out, (struct file){entry->stat.path, entry->kind});
    }
}

static void collect_unreadable(struct arena *arena, const struct folder *folder,
                               struct unreadable_folders *out)
{
    /* A folder may be removed between being listed and being opened. */
    if (folder->error && folder->error != ENOENT)
        PUSH(arena, out, (struct unreadable_folder){folder->path, folder->error});
    EACH (entry, &folder->entries)
        if (entry->folder)
            collect_unreadable(arena, entry->folder, out);
}

static void collect_pages(struct arena *arena, const struct folder *folder, struct page_stats *out)
{
    PUSH(arena, &out->folders, folder->path);
    EACH (entry, &folder->entries) {
        if (entry->folder)
            collect_pages(arena, entry->folder, out);
        else
            PUSH(arena, out, entry->stat);
    }
}

static int compare_pages(const void *a, const void *b)
{
    return strcmp(((const struct page_stat *)a)->path, ((const struct page_stat *)b)->path);
}

/* The policy is not trusted, so a file counts only where it really is in the repository. */
static bool can_include(struct arena *arena, const struct wiki *wiki, const char *path)
{
    const char *named = path_clean(arena, path_join(arena, wiki->root, path));

    return path_inside(wiki->repo_root ? wiki->repo_root : wiki->root, named) &&
           text_equal(path_real(arena, named), named) &&
           text_equal(path_relative(arena, wiki->root + 1, named + 1), path);
}

static void add_included(struct arena *arena, const struct walk *walk, struct page_stats *out)
{
    size_t own = out->count;

    EACH (path, &walk->policy->include) {
        struct entry entry = {{*path}, .name = *path};

        if (path_is_page(*path))
            continue;
        PUSH(arena, &out->beside, *path);
        if (can_include(arena, walk->wiki, *path) && !globs_cover(&walk->policy->ignore, *path) &&
            add_stat(walk->root, &entry))
            PUSH(arena, out, entry.stat);
    }
    if (out->count > own)
        SORT(out, compare_pages);
}

bool pages_on_disk(struct arena *arena, const struct wiki *wiki, const struct policy *policy,
                   struct page_stats *out, struct error *err)
{
    AUTO_FD int root = open(wiki->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct walk walk = {wiki, policy, root};
    struct folder top;

    if (root < 0)
        return FAIL_ERRNO(err, "cannot open %s", wiki->root);
    if (!walk_folders(arena, &walk, &top, err))
        return false;
    *out = (struct page_stats){0};
    collect_pages(arena, &top, out);
    add_included(arena, &walk, out);
    return true;
}

static enum file_kind disk_kind(void *context, const char *path)
{
    const struct disk *disk = context;
    struct stat info;
    enum file_kind kind = kind_at(disk->root, path, &info);

    if (kind == FILE_ABSENT && errno == EACCES)
        EACH (folder, &disk->unreadable)
            if (path_inside(folder->path, path))
                return FILE_REGULAR;
    return kind;
}

/* Where a path that the walk did not vouch for really is, or NULL when it may not be read.
 * Outside git, symlinks count only while they stay in the wiki. */
static const char *confined_path(struct arena *arena, const struct wiki *wiki, const char *path)
{
    const char *named = path_clean(arena, path_join(arena, wiki->root, path));
    const char *real = path_real(arena, named);

    if (!real)
        return NULL;

    const char *inside = path_inside(wiki->repo_root ? wiki->repo_root : wiki->root, real);

    errno = EACCES;
    if (inside)
        return path_inside(".git", inside) ? NULL : real;
    return !wiki->repo_root && text_equal(real, named) ? real : NULL;
}

static bool disk_read(void *context, struct arena *arena, const char *path, size_t limit,
                      struct str *out, struct error *err)
{
    const struct disk *disk = context;
    const struct file *listed = files_find(&disk->files, path);
    const char *safe =
        listed && listed->kind == FILE_REGULAR ? path : confined_path(arena, &disk->wiki, path);
    AUTO_FD int fd =
        safe ? openat(disk->root, safe, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK) : -1;

    if (fd < 0)
        return FAIL_ERRNO(err, "cannot read %s", path);
    if (fd_read_all(arena, fd, limit, out, err))
        return true;
    error_prefix(err, "%s", path);
    return false;
}

static struct strings disk_list(void *context, struct arena *arena, const char *folder)
{
    const struct disk *disk = context;
    struct wiki other = {.root = confined_path(arena, &disk->wiki, folder), .prefix = ""};
    AUTO_FD int root = other.root ? open(other.root, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    struct walk walk = {.wiki = &other, .root = root, .by_sight = true};
    struct files files = {0};
    struct strings paths = {0};
    struct folder top;
    struct error ignored;

    if (root >= 0 && walk_folders(arena, &walk, &top, &ignored))
        collect_files(arena, &top, &files);
    EACH (file, &files)
        PUSH(arena, &paths, file->path);
    return paths;
}

static struct strings disk_names(void *context, struct arena *arena, const char *folder)
{
    const char *real = confined_path(arena, &((const struct disk *)context)->wiki, folder);
    struct strings names = {0};
    struct error ignored;

    return real && dir_list(arena, real, &names, &ignored) ? names : (struct strings){0};
}

static void close_disk(void *disk)
{
    fd_cleanup(&((struct disk *)disk)->root);
}

bool source_from_disk(struct arena *arena, const struct wiki *wiki, struct source *out,
                      struct error *err)
{
    struct disk *disk = NEW(arena, struct disk);
    struct folder top;

    disk->wiki = *wiki;
    disk->root = open(wiki->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (disk->root < 0)
        return FAIL_ERRNO(err, "cannot open %s", wiki->root);
    arena_defer(arena, close_disk, disk);
    if (!walk_folders(arena, &(struct walk){wiki, NULL, disk->root}, &top, err))
        return false;
    collect_files(arena, &top, &disk->files);
    collect_unreadable(arena, &top, &disk->unreadable);
    *out = (struct source){
        .prefix = wiki->repo_root ? wiki->prefix : wiki->root + 1,
        .outside_git = !wiki->repo_root,
        .files = disk->files,
        .unreadable = disk->unreadable,
        .wiki = &disk->wiki,
        .context = disk,
        .kind = disk_kind,
        .read = disk_read,
        .list = disk_list,
        .names = disk_names,
    };
    return true;
}

bool source_is_behind_symlink(struct arena *arena, const struct source *source, const char *path)
{
    while (*(path = path_folder(arena, path))) {
        if (source->kind(source->context, path) == FILE_SYMLINK)
            return true;
    }
    return false;
}

static bool is_listed(const void *files, const char *path)
{
    return files_find(files, path);
}

bool source_is_vendored(const struct source *source, const char *path)
{
    return path_is_vendored(path, is_listed, &source->files);
}

struct files source_files(struct arena *arena, const struct source *source,
                          const struct policy *policy)
{
    struct files all = {0};

    EACH (path, &policy->include) {
        if (!source->outside_git && !files_find(&source->files, *path) && !path_is_page(*path) &&
            text_equal(source_path(arena, source, "", *path), *path) &&
            source->kind(source->context, *path) == FILE_REGULAR &&
            !source_is_behind_symlink(arena, source, *path))
            PUSH(arena, &all, (struct file){*path, FILE_REGULAR});
    }
    if (all.count == 0)
        return source->files;
    EACH (file, &source->files)
        PUSH(arena, &all, *file);
    SORT(&all, compare_files);
    return all;
}

const char *source_path(struct arena *arena, const struct source *source, const char *folder,
                        const char *relative)
{
    const char *path = path_clean(arena, path_join(arena, folder, relative));

    if (!path_inside("..", path))
        return path;

    const char *whole = path_clean(arena, path_join(arena, source->prefix, path));

    return path_inside("..", whole) ? NULL : path_relative(arena, source->prefix, whole);
}
