#include "corpus/sites/generators/url_table.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/page/syntax.h"
#include "corpus/sites/generators/site_files.h"

#include <limits.h>

static const char index_name[] = "index.html";

struct url_table *urls_new(struct arena *arena)
{
    struct url_table *urls = NEW(arena, struct url_table);

    urls->by_url.arena = urls->by_path.arena = arena;
    return urls;
}

/* "a", "a/" and "a/index.html" reach the same page. */
static struct str key_of(struct arena *arena, const char *url)
{
    if (text_equal(path_name(url), index_name))
        url = path_folder(arena, url);
    return str_of(unicode_normal(arena, str_of(path_clean(arena, url))));
}

void urls_add(struct url_table *urls, struct built_file file)
{
    struct arena *arena = urls->by_url.arena;
    struct built_file *kept = memcpy(NEW(arena, struct built_file), &file, sizeof file);
    const struct built_file **slot = (void *)map_slot(&urls->by_url, key_of(arena, file.url));

    if (!*slot || ((*slot)->unbuilt && !file.unbuilt))
        *slot = kept;
    if (file.path && !map_has(&urls->by_path, str_of(file.path)))
        map_put(&urls->by_path, str_of(file.path), kept);
}

static const struct url_table *table_of(const struct query *query)
{
    return lookup_table(query->snapshot);
}

const struct built_file *urls_file(const struct query *query, const char *path)
{
    return map_get(&table_of(query)->by_path, str_of(path));
}

const char *urls_inside(struct arena *arena, const struct source *source, const char *folder,
                        const char *path)
{
    return path_inside(path_clean(arena, path_join(arena, source->prefix, folder)),
                       path_clean(arena, path_join(arena, source->prefix, path)));
}

const char *urls_link_path(const struct query *query, const struct link *link)
{
    struct address address = address_of(query->arena, link);

    return address.external || !*address.path || strlen(address.path) > PATH_MAX ? NULL
                                                                                 : address.path;
}

/* The folder from which a browser counts a relative link on the query's page, or NULL. */
static const char *base_of(const struct query *query)
{
    const struct built_file *from = urls_file(query, query->from->path);

    if (!from)
        return NULL;
    return text_ends(from->url, "/") ? path_clean(query->arena, from->url)
                                     : path_folder(query->arena, from->url);
}

static const char *base_path_of(const struct query *query)
{
    return query->snapshot->site.url_path ? query->snapshot->site.url_path : "";
}

const char *urls_clean(struct arena *arena, const char *url)
{
    for (url = path_clean(arena, url); path_inside("..", url);)
        url = path_inside("..", url);
    return url;
}

/* True for a relative path with more "../" than there are folders above the page. */
static bool climbs_too_far(const struct query *query, const char *path)
{
    struct arena *arena = query->arena;
    const char *base = path[0] == '/' ? NULL : base_of(query);

    return base && path_inside("..", path_clean(arena, path_join(arena, base, path)));
}

const char *urls_from_page(const struct query *query, const char *path)
{
    struct arena *arena = query->arena;
    const char *site = base_path_of(query);
    const char *base = path[0] == '/' ? "" : base_of(query);

    if (!base)
        return NULL;

    const char *whole = urls_clean(
        arena, path[0] == '/' ? path + 1 : path_join(arena, path_join(arena, site, base), path));
    const char *inside = path_inside(site, whole);

    /* A build is often given another base path than the one in the settings. */
    if (!inside && path[0] == '/')
        inside = whole;
    return inside;
}

static const struct built_file *file_at(const struct query *query, const char *url)
{
    return map_get(&table_of(query)->by_url, key_of(query->arena, url));
}

bool urls_has(const struct query *query, const char *url)
{
    return file_at(query, url) != NULL;
}

static struct place mounted_at(const struct query *query, const char *url)
{
    struct place place = {0};

    EACH (mount, &table_of(query)->mounts) {
        const char *name = path_inside(mount->url, url);
        const char *path = name ? query_below(query, mount->folder, name) : NULL;

        if (path && !place.path)
            place = query_file(query, path);
        if (path && !place.path)
            place = query_file(query, path_join(query->arena, path, index_name));
    }
    return place;
}

/* A page that is not built is read on the forge, where the site's rules do not hold. */
static bool is_read_on_site(const struct query *query, const struct link *link)
{
    const struct built_file *from = urls_file(query, query->from->path);

    return from && !from->unbuilt && !link->unrendered &&
           !in_code_shortcode(query->from->bytes, link->span.start);
}

static void mark_unserved(const struct query *query, const struct link *link, const char *why,
                          struct target *target)
{
    if (!is_read_on_site(query, link))
        return;
    *target =
        site_unserved((struct place){target->path, FILE_REGULAR, target->page}, target->fragment);
    target->why = why;
}

bool urls_target(const struct query *query, const struct link *link, struct place place,
                 struct target *out)
{
    if (!place.path)
        return false;

    const struct built_file *file = urls_file(query, place.path);
    struct target target = site_target(query, link, place, address_of(query->arena, link).fragment);

    if (target.state != TARGET_LIVE && in_code_shortcode(query->from->bytes, link->span.start))
        return false;
    if (file && file->unbuilt)
        mark_unserved(query, link, file->unbuilt, &target);
    *out = target;
    return true;
}

bool urls_resolve(const struct query *query, const struct link *link, const char *path,
                  struct target *out)
{
    struct arena *arena = query->arena;
    const char *url = urls_from_page(query, path);
    const struct built_file *file = url ? file_at(query, url) : NULL;

    /* Most hosts add the extension. */
    if (url && !file && !text_ends(path, "/"))
        file = file_at(query, text_format(arena, "%s.html", url));
    if (file && !file->path) {
        *out = (struct target){TARGET_EXTERNAL};
        return true;
    }

    struct place place = file  ? lookup_path(arena, query->snapshot, file->path)
                         : url ? mounted_at(query, url)
                               : (struct place){0};

    if (urls_target(query, link, place, out)) {
        if (out->state == TARGET_LIVE && !*base_path_of(query) && climbs_too_far(query, path))
            mark_unserved(query, link, "the link has too many '../' for a site with a base path",
                          out);
        return true;
    }
    if (!urls_target(query, link, find_by_path(query, address_of(arena, link).path), out))
        return false;

    /* A plugin may turn a file's name into its URL. A dead anchor is the surer finding. */
    bool may_be_turned = *path_extension(path) && site_doubt(&query->snapshot->site, REACH_FILES);

    if (out->state == TARGET_LIVE && !may_be_turned && urls_file(query, out->path))
        mark_unserved(query, link, NULL, out);
    return true;
}

static const char *url_of(const struct query *query, const char *path)
{
    const struct built_file *file = urls_file(query, path);

    if (file)
        return file->url;
    EACH (mount, &table_of(query)->mounts) {
        const char *name = urls_inside(query->arena, query->snapshot->source, mount->folder, path);

        if (name && *name)
            return path_join(query->arena, mount->url, name);
    }
    return NULL;
}

/* The way from the page, or from the host's root, as the old path took it. No slash ends it. */
static const char *way_to(const struct query *query, const char *old, const char *url)
{
    struct arena *arena = query->arena;
    const char *site = base_path_of(query);

    if (old[0] == '/')
        return text_format(arena, "/%s",
                           path_inside(site, old + 1) ? path_join(arena, site, url) : url);

    const char *base = base_of(query);
    const char *way = base ? path_relative(arena, base, url) : NULL;

    if (way && text_starts(old, "./") && *way && !address_is_relative(way))
        return text_format(arena, "./%s", way);
    return way && !*way ? "." : way;
}

bool urls_spell(const struct query *query, const struct link *link, const char *to,
                struct strings *out)
{
    struct arena *arena = query->arena;
    const char *old = urls_link_path(query, link);
    const char *url = old ? url_of(query, to) : NULL;
    const char *way = url ? way_to(query, old, path_clean(arena, url)) : NULL;

    if (!way)
        return false;
    if (!*url || text_ends(url, "/")) {
        const char *slash = text_ends(way, "/") ? "" : "/";

        if (text_ends(old, ".html"))
            way = text_format(arena, "%s%s%s", way, slash, index_name);
        else if (text_ends(old, "/") || text_ends(way, "."))
            way = text_format(arena, "%s%s", way, slash);
    }
    PUSH(arena, out, address_encode(arena, link->form, way, link->target));
    return true;
}
