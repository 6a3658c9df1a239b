#include "read/launch/claim.h"

#include "base/file.h"
#include "read/launch/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define CLAIM_FOLDER "claim"
#define CLAIM_OWNER CLAIM_FOLDER "/owner"

enum {
    TRIES = 8
};

bool claim_is(struct arena *arena, const struct wiki *wiki, int fd)
{
    struct stat held;
    struct stat current;

    return fstat(fd, &held) == 0 &&
           stat(wiki_state_path(arena, wiki, CLAIM_OWNER), &current) == 0 &&
           held.st_dev == current.st_dev && held.st_ino == current.st_ino;
}

int claim_take(struct arena *arena, const struct wiki *wiki, struct error *err)
{
    const char *folder = wiki_state_path(arena, wiki, CLAIM_FOLDER);

    if (!dir_exists(wiki->state_dir) && !dir_create(wiki->state_dir, err))
        return -1;
    /* Another round is needed only when the last owner let go between two of these steps. */
    for (int try = 0; try < TRIES; try++) {
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            break;

        int fd =
            open(wiki_state_path(arena, wiki, CLAIM_OWNER), O_RDWR | O_CREAT | O_CLOEXEC, 0666);

        if (fd < 0 && errno == ENOENT)
            continue;

        bool locked = fd >= 0 && lock_take(fd);

        if (locked && claim_is(arena, wiki, fd))
            return fd;
        fd_cleanup(&fd);
        if (!locked)
            break;
        errno = EWOULDBLOCK;
    }
    error_set_errno(err, "cannot claim %s", folder);
    return -1;
}

bool claim_held(struct arena *arena, const struct wiki *wiki)
{
    return lock_probe(wiki_state_path(arena, wiki, CLAIM_OWNER)) == LOCK_HELD;
}

void claim_release(struct arena *arena, const struct wiki *wiki)
{
    unlink(wiki_state_path(arena, wiki, CLAIM_OWNER));
    rmdir(wiki_state_path(arena, wiki, CLAIM_FOLDER));
}
