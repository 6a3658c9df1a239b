#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

bool fd_take_permissions(int fd, const struct stat *replaced)
{
    if (fchown(fd, replaced->st_uid, replaced->st_gid) < 0 && errno == ENOSPC)
        return false;
    return fchmod(fd, replaced->st_mode & 0777) == 0 || errno == EPERM || errno == ENOTSUP;
}

bool link_unsupported(int code)
{
    return code == EPERM || code == ENOTSUP || code == ENOSYS || code == EMLINK || code == EXDEV;
}

bool rename_flags_unsupported(int code)
{
    return code == EINVAL || code == ENOSYS || code == ENOTSUP;
}

bool rename_to_free_name(const char *from, const char *to)
{
    struct stat taken;

#ifdef RENAME_NOREPLACE
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    if (!rename_flags_unsupported(errno))
        return false;
#endif
    if (link(from, to) == 0)
        return unlink(from) == 0;
    if (!link_unsupported(errno))
        return false;
    if (lstat(to, &taken) < 0)
        return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}
