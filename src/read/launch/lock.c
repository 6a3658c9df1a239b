#include "read/launch/lock.h"

#include "base/date.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

enum {
    TRIES = 100
};

/* A probe holds a shared lock for an instant. Only then is it worth trying again. */
bool lock_take(int fd)
{
    for (int try = 0; try < TRIES; try++) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0)
            return true;
        if (errno != EWOULDBLOCK || flock(fd, LOCK_SH | LOCK_NB) != 0)
            return false;
        flock(fd, LOCK_UN);
        time_sleep(0.0002);
    }
    errno = EWOULDBLOCK;
    return false;
}

enum lock_state lock_probe(const char *path)
{
    AUTO_FD int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return LOCK_ABSENT;
    return flock(fd, LOCK_SH | LOCK_NB) == 0 ? LOCK_FREE : LOCK_HELD;
}
