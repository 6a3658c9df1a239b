#include "search/stat_cache.h"

#include "base/parallel.h"
#include "base/path.h"

#include <fcntl.h>
#include <stdatomic.h>

#define STAT_CACHE_FILE "checklist"
#define STAT_CACHE_FORMAT "1 " GROOM_VERSION

enum {
    LARGEST_STAT_CACHE = 256 << 20,
    PATHS_PER_STEP = 16,
};

/* The paths follow, each ended by a NUL. */
struct header {
    uint64_t listing_digest;
    uint64_t sum;
};

struct check {
    int root;
    struct strings paths;
    _Atomic uint64_t sum;
};

static uint64_t first_sum(uint64_t listing_digest, uint64_t rules_digest)
{
    return stamp_digest(STAT_CACHE_FORMAT, listing_digest) + rules_digest;
}

static bool look_at(int root, const char *path, struct page_stat *out, dev_t *device)
{
    struct stat info;

    if (fstatat(root, *path ? path : ".", &info, 0) != 0)
        return false;
    *out = (struct page_stat){path, info.st_size, stat_mtime_ns(&info), stat_ctime_ns(&info),
                              info.st_ino};
    *device = info.st_dev;
    return true;
}

/* The folders are stamped after the listing was taken. That is safe, because only stamps older than
 * the listing are kept. */
static bool add_folders(struct arena *arena, const struct listing *listing, struct page_stats *out)
{
    AUTO_FD int root = open(listing->wiki->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct page_stat file;
    dev_t home;
    dev_t device;

    if (root < 0 || !look_at(root, "", &file, &home))
        return false;
    EACH (folder, &listing->pages.folders) {
        if (look_at(root, path_join(arena, *folder, ".gitignore"), &file, &device))
            PUSH(arena, out, file);
        if (!look_at(root, *folder, &file, &device) || device != home)
            return false;
        PUSH(arena, out, file);
    }
    return true;
}

static bool is_listed(const struct listing *listing, const char *path)
{
    EACH (page, &listing->pages) {
        if (text_equal(page->path, path))
            return true;
    }
    return false;
}

void stat_cache_save(const struct listing *listing)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct header header = {listing->digest, first_sum(listing->digest, listing->rules_digest)};
    struct page_stats files = {0};
    struct buf out = {.arena = scratch};
    struct error ignored;

    EACH (page, &listing->pages) {
        if (!stamp_is_settled(listing, page))
            return;
        PUSH(scratch, &files, *page);
    }
    if (!folder_is_local(listing->wiki->root) || !add_folders(scratch, listing, &files))
        return;
    buf_add(&out, (struct str){(const char *)&header, sizeof header});
    EACH (file, &files) {
        if (!stamp_is_settled(listing, file))
            return;
        header.sum += stamp_digest(file->path, stamp_of(file));
        buf_add(&out, (struct str){file->path, strlen(file->path) + 1});
    }
    /* A missing file adds nothing to the sum until it comes. */
    EACH (path, &listing->pages.beside) {
        if (!is_listed(listing, *path))
            buf_add(&out, (struct str){*path, strlen(*path) + 1});
    }
    memcpy(out.ptr, &header, sizeof header);
    if (!file_write(path_join(scratch, listing->wiki->cache_dir, STAT_CACHE_FILE), buf_str(&out),
                    &ignored))
        return;
}

static void check_paths(struct arena *arena, size_t step, void *context)
{
    struct check *check = context;
    size_t end = size_min((step + 1) * PATHS_PER_STEP, check->paths.count);
    uint64_t sum = 0;

    (void)arena;
    for (size_t i = step * PATHS_PER_STEP; i < end; i++) {
        struct page_stat file;
        dev_t device;

        if (look_at(check->root, check->paths.items[i], &file, &device))
            sum += stamp_digest(file.path, stamp_of(&file));
    }
    atomic_fetch_add(&check->sum, sum);
}

bool stat_cache_holds(const struct wiki *wiki, uint64_t *digest)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    AUTO_FD int root = open(wiki->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct header header;
    struct error ignored;
    struct str bytes;

    if (root < 0 ||
        !file_read(scratch, path_join(scratch, wiki->cache_dir, STAT_CACHE_FILE),
                   LARGEST_STAT_CACHE, &bytes, &ignored) ||
        bytes.len <= sizeof header)
        return false;
    memcpy(&header, bytes.ptr, sizeof header);

    struct check check = {.root = root,
                          .sum = first_sum(header.listing_digest, listing_rules_digest(wiki))};

    for (size_t at = sizeof header; at < bytes.len; at += strlen(bytes.ptr + at) + 1)
        PUSH(scratch, &check.paths, bytes.ptr + at);
    parallel_for(scratch, (check.paths.count + PATHS_PER_STEP - 1) / PATHS_PER_STEP, check_paths,
                 &check);
    *digest = header.listing_digest;
    return check.sum == header.sum;
}
