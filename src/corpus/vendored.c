#include "corpus/vendored.h"

#include "base/path.h"

#include <strings.h>

static const char *const foreign_folders[] = {
    "vendor",     "vendored", "_vendor",      "third_party", "third-party",
    "thirdparty", "3rdparty", "node_modules", "deps",
};

static const char *const licences[] = {
    "LICENSE", "LICENSE.md", "LICENSE.txt", "LICENSE-MIT", "LICENCE", "COPYING", "UNLICENSE",
};

/* What follows the first such folder in the path, or NULL. */
static const char *below_foreign_folder(const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        size_t length = (size_t)(slash - path);

        for (size_t i = 0; i < COUNT_OF(foreign_folders); i++)
            if (length == strlen(foreign_folders[i]) &&
                strncasecmp(path, foreign_folders[i], length) == 0)
                return slash + 1;
    }
    return NULL;
}

bool path_is_foreign(const char *path)
{
    return below_foreign_folder(path);
}

bool path_is_vendored(const char *path, file_test *exists, const void *context)
{
    const char *at = below_foreign_folder(path);

    if (!at)
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();

    if (exists(context, text_format(scratch, "%.*smodules.txt", (int)(at - path), path)))
        return true;
    for (; (at = strchr(at, '/')); at++) {
        const char *folder = str_copy(scratch, (struct str){path, (size_t)(at - path)});

        for (size_t i = 0; i < COUNT_OF(licences); i++)
            if (exists(context, path_join(scratch, folder, licences[i])))
                return true;
    }
    return false;
}
