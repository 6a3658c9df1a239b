#include "search/change_watch.h"

#ifdef __linux__

#include "base/date.h"
#include "base/path.h"
#include "search/listing.h"

#include <sys/inotify.h>
#include <unistd.h>

/* A new mount, or a write through a mapping that stays open, sends no event. */
#define TRUST_SECONDS 60

#define CHANGES                                                                                    \
    (IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF |   \
     IN_MOVE_SELF)

struct change_watch {
    const struct wiki *wiki;
    int fd;
    int newest;       /* the highest watch descriptor */
    bool covered;     /* every folder was watched before it was last listed */
    double listed_at; /* on the monotonic clock */
    uint64_t surroundings;
};

static void watch_close(void *object)
{
    struct change_watch *watch = object;

    fd_cleanup(&watch->fd);
}

struct change_watch *change_watch_new(struct arena *arena, const struct wiki *wiki)
{
    struct change_watch *watch = NEW(arena, struct change_watch);

    *watch = (struct change_watch){.wiki = wiki, .fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    arena_defer(arena, watch_close, watch);
    return watch;
}

/* What can change without an event: the rules outside, and the root by a move further up. */
static uint64_t hash_surroundings(const struct wiki *wiki)
{
    struct stat root;

    return stat(wiki->root, &root) == 0 ? listing_rules_digest(wiki) + root.st_ino : 0;
}

bool change_watch_is_quiet(struct change_watch *watch)
{
    char events[8192];
    uint64_t surroundings = hash_surroundings(watch->wiki);
    bool quiet = watch->covered && surroundings == watch->surroundings &&
                 time_monotonic() - watch->listed_at < TRUST_SECONDS;

    while (watch->fd >= 0 && read(watch->fd, events, sizeof events) > 0)
        quiet = false;
    watch->surroundings = surroundings;
    watch->covered = quiet;
    return quiet;
}

/* Giving up returns the watches, of which the user's other programs may be short too. */
static void give_up(struct change_watch *watch)
{
    watch_close(watch);
    watch->fd = -1;
}

void change_watch_cover(struct change_watch *watch, const struct page_stats *pages)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    bool covered = true;

    struct strings folders = {0};

    EACH (page, pages)
        covered &= !page->hard_linked;
    EACH (folder, &pages->folders)
        PUSH(scratch, &folders, *folder);
    EACH (path, &pages->beside)
        PUSH(scratch, &folders, path_folder(scratch, *path));
    for (size_t i = 0; i < folders.count && watch->fd >= 0; i++) {
        const char *folder = path_join(scratch, watch->wiki->root, folders.items[i]);
        int descriptor = inotify_add_watch(watch->fd, folder, CHANGES | IN_ONLYDIR);

        if (descriptor > 0 && descriptor <= watch->newest)
            continue;
        /* This folder may have changed between its listing and its watch. */
        covered = false;
        if (descriptor > 0 && folder_is_local(folder))
            watch->newest = descriptor;
        else if (dir_exists(folder))
            give_up(watch);
    }
    watch->covered = covered && watch->fd >= 0;
    watch->listed_at = time_monotonic();
}

#else

struct change_watch *change_watch_new(struct arena *arena, const struct wiki *wiki)
{
    (void)arena;
    (void)wiki;
    return NULL;
}

bool change_watch_is_quiet(struct change_watch *watch)
{
    (void)watch;
    return false;
}

void change_watch_cover(struct change_watch *watch, const struct page_stats *pages)
{
    (void)watch;
    (void)pages;
}

#endif
