#include "corpus/sites/generators/site_files.h"

#include "base/path.h"

const char *site_name_of(struct arena *arena, const struct site *site, const char *prefix,
                         const char *path)
{
    const char *name = path_inside(path_clean(arena, path_join(arena, prefix, site->content)),
                                   path_clean(arena, path_join(arena, prefix, path)));

    return name && !path_inside("..", name) ? name : NULL;
}

struct strings site_files(struct arena *arena, const struct snapshot *snapshot)
{
    const struct source *source = snapshot->source;
    const char *content = snapshot->site.content;
    struct strings paths = {0};

    EACH (file, &snapshot->files) {
        if (site_name_of(arena, &snapshot->site, source->prefix, file->path))
            PUSH(arena, &paths, file->path);
    }
    if (!path_inside("..", content))
        return paths;

    struct strings names = source->list(source->context, arena, content);

    EACH (name, &names) {
        const char *path = source_path(arena, source, content, *name);

        if (path && path_inside("..", path))
            PUSH(arena, &paths, path);
    }
    return paths;
}

struct target site_target(const struct query *query, const struct link *link, struct place place,
                          const char *fragment)
{
    struct target target = {TARGET_LIVE, place.path, place.page, fragment};

    if (fragment)
        check_fragment(query, link, place, &target);
    return target;
}

struct target site_unserved(struct place place, const char *fragment)
{
    return (struct target){TARGET_NO_FILE, place.path, place.page, fragment, DOUBT_UNSERVED};
}

const char *site_way(struct arena *arena, const char *folder, const char *path, const char *like)
{
    const char *way = path_relative(arena, folder, path);

    return text_starts(like, "./") && !path_inside("..", way) ? text_format(arena, "./%s", way)
                                                              : way;
}
