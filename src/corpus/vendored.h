/* Copies of other projects in a repository. Their documents are not the wiki's to tend, and the
 * next update of the copy would undo any edit. */
#pragma once

#include <stdbool.h>

/* True below a folder with a name such as "vendor" or "third_party". */
bool path_is_foreign(const char *path);

typedef bool file_test(const void *context, const char *path);

/* True when that folder has Go's list of modules, or one below it that holds `path` has a licence.
 * A wiki's own notes on its vendors have neither. `exists` tells whether the wiki has a file. */
bool path_is_vendored(const char *path, file_test *exists, const void *context);
