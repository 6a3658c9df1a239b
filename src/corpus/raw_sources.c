#include "corpus/raw_sources.h"

#include "base/path.h"

#define RAW_FOLDER "raw"

struct strings raw_folders_outside(struct arena *arena, const struct snapshot *wiki)
{
    const char *prefix = str_of(wiki->source->prefix).ptr;
    const char *places[] = {"../" RAW_FOLDER, path_relative(arena, prefix, RAW_FOLDER)};
    struct strings folders = {0};

    for (size_t i = 0; *prefix && !wiki->source->outside_git && i < COUNT_OF(places); i++) {
        bool is_new = text_starts(places[i], "../") && !strings_has(&folders, places[i]);

        if (is_new && snapshot_kind(wiki, places[i]) == FILE_FOLDER)
            PUSH(arena, &folders, places[i]);
    }
    return folders;
}

static bool is_raw_inside(const char *path)
{
    bool in_folder = text_starts(path, RAW_FOLDER "/") || strstr(path, "/" RAW_FOLDER "/");

    return in_folder && !path_is_hidden(path) && !path_is_meta(path);
}

struct strings raw_files(struct arena *arena, const struct snapshot *wiki)
{
    const struct source *source = wiki->source;
    struct strings folders = raw_folders_outside(arena, wiki);
    struct strings paths = {0};

    EACH (file, &wiki->files)
        if (is_raw_inside(file->path))
            PUSH(arena, &paths, file->path);
    EACH (folder, &folders) {
        struct strings inside = source->list(source->context, arena, *folder);

        EACH (name, &inside)
            if (!path_is_hidden(*name))
                PUSH(arena, &paths, path_join(arena, *folder, *name));
    }
    return paths;
}

static bool is_raw(struct arena *arena, const struct snapshot *wiki, const char *path)
{
    if (!text_starts(path, "../"))
        return is_raw_inside(path);

    struct strings folders = raw_folders_outside(arena, wiki);

    EACH (folder, &folders)
        if (path_inside(*folder, path))
            return !path_is_hidden(path_inside(*folder, path));
    return false;
}

bool raw_read(struct arena *arena, const struct snapshot *wiki, const char *path, struct str *out)
{
    return is_raw(arena, wiki, path) && snapshot_kind(wiki, path) == FILE_REGULAR &&
           snapshot_read(arena, wiki, path, out) && str_count(*out, '\0') == 0;
}
