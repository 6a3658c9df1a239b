#include "config/env_file.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "config/settings.h"

#include <stdlib.h>
#include <string.h>

const char *env_file_path(struct arena *arena)
{
    return path_join(arena, path_folder(arena, settings_path(arena)), "env");
}

/* Nothing is expanded. Quotes around a value go, and so does a comment after it. */
static struct str value_of(struct str written)
{
    if (str_starts(written, "'") || str_starts(written, "\"")) {
        const char *end = memchr(written.ptr + 1, *written.ptr, written.len - 1);

        return end ? str_slice(written, 1, (size_t)(end - written.ptr)) : written;
    }

    const char *comment = str_find(written, str_of(" #"));

    return comment ? str_trim(str_slice(written, 0, (size_t)(comment - written.ptr))) : written;
}

void env_file_load(void)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct str rest = str_skip_bom(str_of(file_read_note(arena, env_file_path(arena))));

    for (struct str line, name; str_next_line(&rest, &line);) {
        line = str_trim(line);
        if (str_starts(line, "export "))
            line = str_slice(line, strlen("export "), line.len);
        if (str_starts(line, "#") || !str_count(line, '=') || !str_next(&line, '=', &name))
            continue;

        const char *variable = str_copy(arena, str_trim(name));

        if (!env_get(variable))
            setenv(variable, str_copy(arena, value_of(str_trim(line))), 1);
    }
}
