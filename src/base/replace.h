/* The steps that every safe replacement of a file shares: file_replace(), `groom mv` and
 * publishing. A function that returns false leaves the cause in errno. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* Gives a new file the owner and mode of the one that it replaces, as far as this user and the file
 * system allow. So a run as root leaves a page with its owner. */
bool fd_take_permissions(int fd, const struct stat *replaced);

/* A rename that fails with EEXIST where `to` exists. */
bool rename_to_free_name(const char *from, const char *to);

/* Whether an errno says that the file system lacks hard links, or the flags of renameat2(). */
bool link_unsupported(int code);
bool rename_flags_unsupported(int code);
