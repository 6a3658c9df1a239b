#include "search/listing.h"

#include "base/path.h"
#include "corpus/page/page.h"

#include <time.h>

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#define ZFS_MAGIC 0x2FC12FC1
#endif

#define NS_PER_SECOND 1000000000LL
#define FINE_TICK_NS (NS_PER_SECOND / 20)
#define COARSE_TICK_NS (3 * NS_PER_SECOND) /* for file systems that keep whole or even seconds */
#define CLOCK_SKEW_NS (60 * NS_PER_SECOND)

uint64_t stamp_of(const struct page_stat *file)
{
    const int64_t facts[] = {file->size, file->mtime_ns, file->ctime_ns, (int64_t)file->inode};

    return str_hash((struct str){(const char *)facts, sizeof facts}) | 1;
}

uint64_t stamp_digest(const char *path, uint64_t stamp)
{
    const uint64_t both[] = {str_hash(str_of(path)), stamp};

    return str_hash((struct str){(const char *)both, sizeof both});
}

/* Any write sets ctime, and nobody can set it back. One far ahead is from before the clock was
 * corrected, so the next write will differ from it too. */
bool stamp_is_settled(const struct listing *listing, const struct page_stat *file)
{
    int64_t tick = file->ctime_ns % NS_PER_SECOND == 0 ? COARSE_TICK_NS : FINE_TICK_NS;

    return file->ctime_ns < listing->time_ns - tick ||
           file->ctime_ns > listing->time_ns + CLOCK_SKEW_NS;
}

static uint64_t text_digest(struct arena *arena, const char *folder, const char *name)
{
    const char *path = path_join(arena, folder, name);
    struct error ignored;
    struct str text;

    return file_read(arena, path, PAGE_MAX_BYTES, &text, &ignored)
               ? stamp_digest(path, str_hash(text))
               : 0;
}

uint64_t listing_rules_digest(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    uint64_t digest = text_digest(scratch, wiki->root, CONFIG_FILE);

    if (!wiki->git_dir)
        return digest;
    for (const char *folder = wiki->prefix; *folder;) {
        folder = path_folder(scratch, folder);
        digest += text_digest(scratch, path_join(scratch, wiki->repo_root, folder), ".gitignore");
    }
    return digest + text_digest(scratch, wiki->git_dir, "info/exclude");
}

bool listing_take(struct arena *arena, const struct wiki *wiki, struct listing *out,
                  struct error *err)
{
    struct timespec now;
    struct policy policy;

    clock_gettime(CLOCK_REALTIME, &now);
    *out = (struct listing){
        .wiki = wiki,
        .time_ns = now.tv_sec * NS_PER_SECOND + now.tv_nsec,
        .rules_digest = listing_rules_digest(wiki),
    };
    if (!policy_load(arena, wiki, &policy, err) ||
        !pages_on_disk(arena, wiki, &policy, &out->pages, err))
        return false;
    EACH (page, &out->pages) {
        out->digest += stamp_digest(page->path, stamp_of(page));
        out->bytes += page->size > PAGE_MAX_BYTES ? 0 : page->size;
    }
    return true;
}

bool folder_is_local(const char *folder)
{
#ifdef __linux__
    static const uint32_t LOCAL[] = {
        EXT4_SUPER_MAGIC, BTRFS_SUPER_MAGIC,     XFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
        TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, ZFS_MAGIC,
    };
    struct statfs info;

    if (statfs(folder, &info) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(LOCAL); i++) {
        if ((uint32_t)info.f_type == LOCAL[i])
            return true;
    }
#else
    (void)folder;
#endif
    return false;
}
