/* Files and folders. Errors name the path, and descriptors are close-on-exec. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <sys/stat.h>

void fd_cleanup(const int *fd);

/* AUTO_FD int fd = open(...); */
#define AUTO_FD CLEANUP(fd_cleanup)

/* These follow symlinks. */
bool file_exists(const char *path);
bool dir_exists(const char *path);

int64_t stat_mtime_ns(const struct stat *info);
int64_t stat_ctime_ns(const struct stat *info);

/* The bytes are followed by a NUL. More than `limit` bytes fail with EFBIG. */
MUST_USE bool file_read(struct arena *arena, const char *path, size_t limit, struct str *out,
                        struct error *err);
MUST_USE bool fd_read_all(struct arena *arena, int fd, size_t limit, struct str *out,
                          struct error *err);

/* A small file's text without surrounding space, or NULL when it cannot be read. */
const char *file_read_note(struct arena *arena, const char *path);

/* False leaves the cause in errno. */
MUST_USE bool fd_write_all(int fd, struct str bytes);

/* The writers create missing parent folders. */

/* Writes in place: for scratch files that nobody else reads yet. */
MUST_USE bool file_write(const char *path, struct str bytes, struct error *err);

/* Readers see the old bytes or the new, also after a crash. The file keeps its owner and mode. */
MUST_USE bool file_replace(const char *path, struct str bytes, struct error *err);

/* One O_APPEND write, so records from several processes do not mix. Not synced. */
MUST_USE bool file_append(const char *path, struct str bytes, struct error *err);

MUST_USE bool dir_create(const char *path, struct error *err);

/* The names in a folder, sorted. A missing folder has none. */
MUST_USE bool dir_list(struct arena *arena, const char *path, struct strings *out,
                       struct error *err);

/* Removes a file or a whole folder, following no symlink. A missing path is fine. */
MUST_USE bool tree_remove(const char *path, struct error *err);

/* A new private folder under $TMPDIR, removed with everything in it when `arena` is freed. */
MUST_USE bool dir_temporary(struct arena *arena, const char **out, struct error *err);
MUST_USE bool dir_temporary_in(struct arena *arena, const char *parent, const char **out,
                               struct error *err);
