/* What the readers of VitePress's, Starlight's, Docusaurus's and Mintlify's settings share. */
#include "corpus/sites/generators/served.h"

#include "base/toml.h"
#include "config/wiki.h"

const char *served_name(struct arena *arena, const struct served *served, const char *path)
{
    return path_clean(arena, path_join(arena, served->prefix, path));
}

const char *served_path(const struct site_reader *reader, const struct site *site,
                        const char *relative)
{
    return source_path(reader->arena, reader->source, site->root, relative);
}

struct served *served_new(const struct site_reader *reader, struct site *site,
                          const struct url_rules *rules)
{
    struct served *served = NEW(reader->arena, struct served);

    if (!path_is_meta(site->marker))
        site->root = path_folder(reader->arena, site->marker);
    served->rules = rules;
    served->prefix = reader->source->prefix;
    served->content = served_name(reader->arena, served, site->content);
    served->others.arena = served->redirects.arena = reader->arena;
    site->settings = served;
    return served;
}

const char *served_content(struct arena *arena, const char *marker, const char *content)
{
    const char *below = path_name(path_folder(arena, marker));

    return path_join(arena, text_equal(below, "..") ? "" : below, content);
}

struct strings served_files(const struct site_reader *reader, const char *folder)
{
    const struct source *source = reader->source;

    return site_kind(reader, folder) == FILE_FOLDER
               ? source->list(source->context, reader->arena, folder)
               : (struct strings){0};
}

void served_computed(const struct site_reader *reader, struct site *site, unsigned reach,
                     const char *key)
{
    site_unmodelled(reader, site, reach, "the computed setting '%s' (%s)", key, site->marker);
}

void served_check_plugins(const struct site_reader *reader, struct site *site, unsigned reach,
                          struct strings plugins, const char *const *harmless)
{
    struct strings recorded = {0};

    EACH (plugin, &plugins) {
        bool known = strings_has(&recorded, *plugin);

        EACH_NAME (pattern, harmless)
            known |= glob_match(*pattern, *plugin);
        if (known)
            continue;
        PUSH(reader->arena, &recorded, *plugin);
        if (text_equal(*plugin, JS_OWN_CODE))
            site_unmodelled(reader, site, reach, "a plugin %s (%s)", *plugin, site->marker);
        else
            site_unmodelled(reader, site, reach, "the plugin '%s' (%s)", *plugin, site->marker);
    }
}

struct js served_read_config(const struct site_reader *reader, struct site *site, struct js file,
                             const char *const *harmless)
{
    struct strings wrappers = {0};
    struct js config = js_exported(file, &wrappers);

    served_check_plugins(reader, site, REACH_ALL, wrappers, harmless);
    if (js_present(file) && !path_is_meta(site->marker) && !js_is_whole(config))
        site_unmodelled(reader, site, REACH_ALL, "settings that are computed (%s)", site->marker);
    return config;
}

const char *served_setting(const struct site_reader *reader, struct site *site, struct js settings,
                           const char *keys, const char *usual)
{
    struct js value = js_get(settings, keys);

    if (js_present(value) && !js_text(value))
        served_computed(reader, site, REACH_FILES, keys);
    return js_text(value) ? js_text(value) : usual;
}

void served_read_base(const struct site_reader *reader, struct site *site, struct js settings,
                      const char *key)
{
    const char *base = served_setting(reader, site, settings, key, "");

    base = path_clean(reader->arena, base + strspn(base, "/"));
    site->url_path = *base ? base : NULL;
}

/* A parameter may match anything, so all from the first one on is left open. */
static void add_url(struct served *served, struct map *map, const char *url, const char *path)
{
    struct arena *arena = map->arena;
    const char *rooted = text_format(arena, "/%s", url + strspn(url, "/"));
    int fixed = (int)strcspn(rooted, ":[*(");

    if (!rooted[fixed]) {
        map_put(map, str_of(served_key(arena, served, rooted)), path);
        return;
    }
    PUSH(arena, &served->uncertain, text_format(arena, "%.*s*", fixed, rooted));
    PUSH(arena, &served->uncertain, text_format(arena, "%.*s*/**", fixed, rooted));
}

void served_add_file(struct served *served, const char *url, const char *path)
{
    add_url(served, &served->others, url, path);
}

void served_add_redirect(struct served *served, const char *url, const char *path)
{
    if (url && !strstr(url, "://"))
        add_url(served, &served->redirects, url, path);
}

bool served_is_uncertain(const struct served *served, const char *key)
{
    EACH (pattern, &served->uncertain) {
        if (glob_match(*pattern, key))
            return true;
    }
    return false;
}

static const char *file_with_stem(const struct site_reader *reader, const char *stem)
{
    EACH_NAME (ending, LIST(".md", ".mdx", "/index.md", "/index.mdx")) {
        const char *path =
            path_clean(reader->arena, text_format(reader->arena, "./%s%s", stem, *ending));

        if (site_kind(reader, path) != FILE_ABSENT)
            return path;
    }
    return NULL;
}

static bool may_have_no_page(const struct site_reader *reader, const struct site *site,
                             const char *key)
{
    const struct served *served = site->settings;
    bool is_public = false;

    EACH (folder, &served->public) {
        EACH_NAME (ending, LIST("", ".html")) {
            const char *name = text_format(reader->arena, ".%s%s", key, *ending);

            is_public |= site_kind(reader, source_path(reader->arena, reader->source, *folder,
                                                       name)) != FILE_ABSENT;
        }
    }
    return is_public || site_doubt(site, REACH_FILES) || served_is_uncertain(served, key) ||
           map_has(&served->redirects, str_of(key)) || *path_extension(key);
}

void served_add_sidebar_entry(const struct site_reader *reader, struct site *site, struct js entry,
                              const char *url, bool must_exist)
{
    struct arena *arena = reader->arena;

    /* Mintlify also lists endpoints, as "GET /users". */
    if (!url || strpbrk(url, ": %") || text_starts(url, "//"))
        return;
    url += url[0] == '/';

    const char *key = served_key(arena, site->settings,
                                 text_format(arena, "/%.*s", (int)strcspn(url, "?#"), url));
    const char *stem = source_path(arena, reader->source, site->content, key + (key[0] == '/'));
    const char *path = stem ? file_with_stem(reader, stem) : NULL;

    /* A folder that is not here may be generated. */
    if (!path && stem && must_exist && !may_have_no_page(reader, site, key) &&
        site_kind(reader, text_ends(key, "/") ? stem : path_folder(arena, stem)) == FILE_FOLDER)
        path = text_format(arena, "%s%s", stem, path_extension(site->profile->entries[0]));
    if (path)
        PUSH(arena, &site->navigation,
             (struct navigation_entry){js_text(entry), path, js_line(entry)});
}

void served_add_outside_pages(const struct site_reader *reader, struct served *served,
                              const char *folder)
{
    struct arena *arena = reader->arena;

    if (!folder || !path_inside("..", folder))
        return;

    struct strings names = served_files(reader, folder);

    EACH (name, &names) {
        const char *path = source_path(arena, reader->source, folder, *name);

        if (!path_is_page(*name) || !path_inside("..", path))
            continue;

        const char *url = served->rules->url_of(arena, served, served_name(arena, served, path),
                                                page_unread(arena, path, ""));

        if (!url)
            continue;
        served_add_file(served, url, path);

        /* A slug in its frontmatter may have put it elsewhere in its folder. */
        const char *near = text_format(arena, "%.*s*", (int)(path_name(url) - url), url);

        if (!strings_has(&served->uncertain, near))
            PUSH(arena, &served->uncertain, near);
    }
}

void served_add_custom_pages(const struct site_reader *reader, struct served *served,
                             const char *folder)
{
    struct arena *arena = reader->arena;
    struct strings names = served_files(reader, folder);

    EACH (name, &names) {
        const char *path = source_path(arena, reader->source, folder, *name);
        const char *url = url_without_index(arena, url_without_extension(arena, *name));
        bool is_own_page = path_is_page(path) && !path_inside("..", path);

        if (strstr(url, "/_") || is_own_page)
            continue;
        /* An endpoint such as [slug].png.ts makes only files of its kind. */
        if (strchr(url, '[') && *path_extension(url) && !strchr(path_extension(url), ']'))
            PUSH(arena, &served->uncertain, text_format(arena, "/**/*%s", path_extension(url)));
        else
            served_add_file(served, url, path);
    }
}

/* A rule for every URL is a host's way to name its "not found" page, and says nothing. */
static void add_host_redirect(const struct site *site, struct served *served, const char *from,
                              const char *path)
{
    if (!from || from[0] != '/' || strchr("*(:", from[1]))
        return;

    const char *inner = site->url_path ? path_inside(site->url_path, from + 1) : NULL;

    served_add_redirect(served, inner ? inner : from, path);
}

static void add_redirects_file(const struct site_reader *reader, const struct site *site,
                               struct served *served, const char *folder)
{
    const char *path = source_path(reader->arena, reader->source, folder, "_redirects");
    struct str text = site_read(reader, path);

    for (struct str line; str_next_line(&text, &line);) {
        char *from = str_copy(reader->arena, str_trim(line));
        bool is_error_page = str_ends(str_trim(line), " 404");

        from[strcspn(from, " \t")] = '\0';
        add_host_redirect(site, served, is_error_page ? NULL : from, path);
    }
}

static void add_host_settings(const struct site_reader *reader, const struct site *site,
                              struct served *served, const char *folder)
{
    struct arena *arena = reader->arena;
    const char *vercel = source_path(arena, reader->source, folder, "vercel.json");
    const char *netlify = source_path(arena, reader->source, folder, "netlify.toml");
    struct js settings = js_read(arena, site_read(reader, vercel));
    struct yaml_problem ignored;
    const struct yaml *rules =
        yaml_get(toml_read(arena, site_read(reader, netlify), &ignored), "redirects");

    EACH_NAME (key, LIST("redirects", "rewrites")) {
        struct js_members sources = js_search(js_get(settings, *key), "source");

        EACH (source, &sources)
            add_host_redirect(site, served, js_text(source->value), vercel);
    }
    for (size_t i = 0; rules && i < rules->children.count; i++)
        add_host_redirect(site, served, yaml_text(yaml_get(&rules->children.items[i], "from")),
                          netlify);
}

void served_add_host_redirects(const struct site_reader *reader, const struct site *site,
                               struct served *served)
{
    const char *above = served_path(reader, site, "..");

    EACH (folder, &served->public)
        add_redirects_file(reader, site, served, *folder);
    add_host_settings(reader, site, served, site->root);
    if (above)
        add_host_settings(reader, site, served, above);
}
