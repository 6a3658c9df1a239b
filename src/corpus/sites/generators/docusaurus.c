/* Docusaurus. */
#include "corpus/sites/generators/served.h"

#include <ctype.h>
#include <strings.h>

/* One version of one instance of the docs plugin. */
struct docs {
    const char *folder; /* from the repository's root */
    const char *route;  /* without a slash at either end */
    bool keeps_numbers;
};

struct docusaurus {
    VEC(struct docs);
    const char *pages; /* src/pages, from the repository's root */
    bool trailing_slash;
};

/* These are modelled here, or add no page and no anchor and change no link. */
static const char *const harmless[] = {
    "classic",
    "content-blog",
    "content-docs",
    "ideal-image",
    "@docusaurus/preset-classic",
    "@docusaurus/plugin-client-redirects",
    "@docusaurus/plugin-content-blog",
    "@docusaurus/plugin-content-docs",
    "@docusaurus/plugin-google-*",
    "@docusaurus/plugin-ideal-image",
    "@docusaurus/plugin-pwa",
    "@docusaurus/plugin-sitemap",
    "@docusaurus/plugin-vercel-analytics",
    "@docusaurus/remark-plugin-npm2yarn",
    "@docusaurus/theme-*",
    "@easyops-cn/docusaurus-search-local",
    "docusaurus-lunr-search",
    "docusaurus-plugin-image-zoom",
    "docusaurus-plugin-sass",
    "rehype-katex",
    "remark-math",
    NULL,
};

/* "02-start" gives "start". A date or a version, such as "2.1-notes", keeps its number. */
static const char *without_number(const char *name)
{
    const char *mark = name + strspn(name, "0123456789");
    const char *marks = mark + strspn(mark, " ");
    const char *rest = marks + strspn(marks, "-_.");
    const char *word = rest + strspn(rest, " ");
    bool is_version = *mark && strchr("-_.", *mark) && isdigit((unsigned char)mark[1]);

    return mark == name || rest == marks || is_version || strchr("-_.", *word) ? name : word;
}

static const char *without_numbers(struct arena *arena, const char *path)
{
    struct str rest = str_of(path);
    const char *kept = "";

    for (struct str name; str_next(&rest, '/', &name);)
        kept = path_join(arena, kept, without_number(str_copy(arena, name)));
    return kept;
}

/* A page's URL below its docs' route. That of a folder's own page ends in a slash. */
static const char *slug_of(struct arena *arena, const struct docs *docs, const char *name,
                           const struct page *page)
{
    const char *folder = path_folder(arena, name);
    const char *stem = path_stem(arena, name);
    const char *slug = page_field(page, "slug");
    const char *id = page_field(page, "id");
    bool is_index = strcasecmp(stem, "index") == 0 || strcasecmp(stem, "readme") == 0 ||
                    strcasecmp(stem, path_name(folder)) == 0;
    bool parses = true;

    if (!yaml_bool(yaml_get(page->fields, "parse_number_prefixes"), &parses))
        parses = true;
    if (parses && !docs->keeps_numbers) {
        folder = without_numbers(arena, folder);
        stem = without_number(stem);
    }
    if (slug && slug[0] == '/')
        return slug;
    return text_format(arena, "/%s/%s", folder, slug ? slug : is_index ? "" : id ? id : stem);
}

static const char *docusaurus_url(struct arena *arena, const struct served *served,
                                  const char *name, const struct page *page)
{
    const struct docusaurus *docusaurus = served->own;
    const char *custom = path_inside(docusaurus->pages, name);
    const struct docs *nearest = NULL;

    if (custom)
        return url_without_index(arena, url_without_extension(arena, custom));
    EACH (docs, docusaurus) {
        if (path_inside(docs->folder, name) &&
            (!nearest || strlen(docs->folder) > strlen(nearest->folder)))
            nearest = docs;
    }
    name = nearest ? path_inside(nearest->folder, name) : NULL;
    if (!name || name[0] == '_' || strstr(name, "/_"))
        return NULL;

    const char *slug = slug_of(arena, nearest, name, page);
    const char *url = path_clean(arena, text_format(arena, "./%s%s", nearest->route, slug));

    bool has_slash = served->either_slash ? text_ends(slug, "/") : docusaurus->trailing_slash;

    return text_format(arena, "/%s%s", url, *url && has_slash ? "/" : "");
}

static const struct url_rules docusaurus_rules = {
    .url_of = docusaurus_url,
    .components = LIST("DocCardList", "Image", "TabItem", "Tabs", "ThemedImage", "TOCInline"),
    .adds_base = true,
    .md_names_file = true,
    .has_drafts = true,
};

/* The options of each instance of a plugin, as "content-docs", and of its part of a preset. */
static struct js_members instances_of(struct arena *arena, struct js config, const char *plugin,
                                      const char *preset_key)
{
    struct js_members instances = {0};

    EACH_NAME (key, LIST("presets", "plugins")) {
        struct js_members entries = js_members(js_get(config, *key));

        EACH (entry, &entries) {
            struct js_members pair = js_members(entry->value);
            const char *name = js_text(pair.count ? pair.items[0].value : entry->value);
            struct js options = pair.count > 1 ? pair.items[1].value : (struct js){0};

            if (name && preset_key && text_ends(name, "classic") && js_is_whole(options))
                options = js_get(options, preset_key);
            else if (!name || !(text_ends(name, plugin) || text_ends(name, "classic")))
                continue;
            if (!js_is(options, "false") && (preset_key || text_ends(name, plugin)))
                PUSH(arena, &instances, (struct js_member){name, options});
        }
    }
    return instances;
}

/* The first folder of docs that holds the wiki, or else the first that exists. */
static const char *find_docs(const struct site_reader *reader, const char *marker)
{
    struct arena *arena = reader->arena;
    struct strings wrappers = {0};
    struct js config = js_exported(js_read(arena, site_read(reader, marker)), &wrappers);
    struct js_members instances = instances_of(arena, config, "content-docs", "docs");
    const char *found = NULL;

    EACH (instance, &instances) {
        const char *set = js_text(js_get(instance->value, "path"));
        const char *folder = set ? set : "docs";
        const char *path = source_path(arena, reader->source, path_folder(arena, marker), folder);

        if (site_kind(reader, path) == FILE_FOLDER && (!found || !path[strspn(path, "./")]))
            found = served_content(arena, marker, folder);
    }
    return found;
}

struct docusaurus_reader {
    const struct site_reader *reader;
    struct site *site;
    struct served *served;
    struct docusaurus *docusaurus;
};

static const char *route_setting(const struct docusaurus_reader *reading, struct js options,
                                 const char *key, const char *usual)
{
    const char *route = served_setting(reading->reader, reading->site, options, key, usual);

    return path_clean(reading->reader->arena, route + strspn(route, "/"));
}

static void add_docs(const struct docusaurus_reader *reading, const char *path, struct docs docs)
{
    struct arena *arena = reading->reader->arena;
    struct strings *uncertain = &reading->served->uncertain;
    const char *route = text_format(arena, "%s%s", *docs.route ? "/" : "", docs.route);

    if (!path)
        return;
    docs.folder = served_name(arena, reading->served, path);
    PUSH(arena, reading->docusaurus, docs);
    EACH_NAME (list, LIST("/category/**", "/tags", "/tags/**"))
        PUSH(arena, uncertain, text_format(arena, "%s%s", route, *list));
    if (path_inside("..", path) && *route)
        PUSH(arena, uncertain, text_format(arena, "%s/**", route));
    served_add_outside_pages(reading->reader, reading->served, path);
}

/* Its own `path`; else nothing for the last version, and its name for any other. */
static const char *version_route(const struct docusaurus_reader *reading, struct js options,
                                 const char *version, const char *last)
{
    struct js_members versions = js_members(js_get(options, "versions"));
    const char *usual = text_equal(version, "current") ? "next" : version;

    usual = text_equal(version, last) ? "" : usual;
    EACH (member, &versions) {
        if (text_equal(member->key, version))
            return route_setting(reading, member->value, "path", usual);
    }
    return usual;
}

static void read_docs(const struct docusaurus_reader *reading, struct js options)
{
    const struct site_reader *reader = reading->reader;
    struct arena *arena = reader->arena;
    struct site *site = reading->site;
    const char *id = served_setting(reader, site, options, "id", "default");
    const char *prefix = text_equal(id, "default") ? "" : text_format(arena, "%s_", id);
    const char *list = served_path(reader, site, text_format(arena, "%sversions.json", prefix));
    const char *route = route_setting(reading, options, "routeBasePath", "docs");
    struct js numbers = js_get(options, "numberPrefixParser");
    struct strings versions = {0};

    EACH_NAME (key, LIST("versions", "onlyIncludeVersions", "disableVersioning")) {
        struct js value = js_get(options, *key);

        if (js_present(value) && !js_is_whole(value) && !js_is(value, "false") &&
            !js_is(value, "true"))
            served_computed(reader, site, REACH_FILES, *key);
    }
    if (js_present(numbers) && !js_is(numbers, "false") && !js_is(numbers, "true"))
        served_computed(reader, site, REACH_FILES, "numberPrefixParser");
    if (js_present(options) && !js_is_whole(options))
        served_computed(reader, site, REACH_ALL, "docs");
    if (!js_is(js_get(options, "disableVersioning"), "true"))
        (void)js_texts(js_read(arena, site_read(reader, list)), &versions);
    PUSH(arena, &versions, "current");

    const char *last = served_setting(reader, site, options, "lastVersion", versions.items[0]);
    const char *moved = served_setting(reader, site, options, "path", NULL);
    const char *current = served_path(reader, site, moved ? moved : "docs");

    if (!moved && site_kind(reader, current) != FILE_FOLDER)
        current = site->content;
    EACH (version, &versions) {
        const char *old = text_format(arena, "%sversioned_docs/version-%s", prefix, *version);

        add_docs(
            reading, text_equal(*version, "current") ? current : served_path(reader, site, old),
            (struct docs){
                .route = path_join(arena, route, version_route(reading, options, *version, last)),
                .keeps_numbers = js_is(numbers, "false"),
            });
    }
}

static void read_redirects(const struct docusaurus_reader *reading, struct js options)
{
    struct js_members redirects = js_members(js_get(options, "redirects"));
    bool whole = js_is_whole(options) && !js_present(js_get(options, "createRedirects")) &&
                 (redirects.count || js_texts(js_get(options, "redirects"), &(struct strings){0}));

    EACH (redirect, &redirects) {
        struct js from = js_get(redirect->value, "from");
        struct strings urls = {0};

        whole &= js_text(from) || (js_is_list(from) && js_texts(from, &urls));
        served_add_redirect(reading->served, js_text(from), reading->site->marker);
        EACH (url, &urls)
            served_add_redirect(reading->served, *url, reading->site->marker);
    }
    if (!whole)
        served_computed(reading->reader, reading->site, REACH_FILES, "redirects");
}

/* A category's generated index is at /category/NAME, unless a slug puts it elsewhere. */
static void add_category_slugs(const struct docusaurus_reader *reading, const char *path)
{
    struct arena *arena = reading->reader->arena;
    struct str text = site_read(reading->reader, path);
    struct js_members slugs = js_search(js_read(arena, text), "slug");
    struct yaml_problem ignored;
    const char *in_yaml =
        yaml_text(yaml_get(yaml_get(yaml_read(arena, text, &ignored), "link"), "slug"));

    for (size_t i = 0; i <= slugs.count; i++) {
        const char *slug = i < slugs.count ? js_text(slugs.items[i].value) : in_yaml;

        for (size_t k = 0; slug && k < reading->docusaurus->count; k++) {
            const char *route = reading->docusaurus->items[k].route;

            served_add_redirect(reading->served,
                                path_clean(arena, text_format(arena, "./%s/%s", route, slug)),
                                path);
        }
    }
}

static void read_categories(const struct docusaurus_reader *reading)
{
    bool has_translations = false;

    EACH_NAME (name, LIST("sidebars.js", "sidebars.ts", "sidebars.json"))
        add_category_slugs(reading, served_path(reading->reader, reading->site, *name));
    EACH (file, &reading->reader->source->files) {
        if (text_starts(path_name(file->path), "_category_."))
            add_category_slugs(reading, file->path);
        has_translations |= path_is_page(file->path) && strstr(file->path, "/docusaurus-plugin-");
    }
    if (has_translations)
        site_unmodelled(reading->reader, reading->site, REACH_ALL, "translated pages (i18n/)");
}

static void check_plugins(const struct site_reader *reader, struct site *site, struct js file,
                          struct js config)
{
    EACH_NAME (key, LIST("presets", "plugins", "themes"))
        served_check_plugins(reader, site, REACH_FILES, js_plugins(js_get(config, *key)), harmless);
    EACH_NAME (key, LIST("remarkPlugins", "rehypePlugins", "beforeDefaultRemarkPlugins",
                         "beforeDefaultRehypePlugins")) {
        struct js_members lists = js_search(file, *key);

        EACH (list, &lists)
            served_check_plugins(reader, site, REACH_ALL, js_plugins(list->value), harmless);
    }
    EACH_NAME (key, LIST("markdown.preprocessor", "markdown.parseFrontMatter")) {
        if (js_present(js_get(config, *key)))
            served_computed(reader, site, REACH_ALL, *key);
    }
}

static void read_instances(const struct docusaurus_reader *reading, struct js config)
{
    struct arena *arena = reading->reader->arena;
    struct js_members docs = instances_of(arena, config, "content-docs", "docs");
    struct js_members blogs = instances_of(arena, config, "content-blog", "blog");
    struct js_members redirects = instances_of(arena, config, "client-redirects", NULL);

    if (!docs.count)
        read_docs(reading, (struct js){0});
    EACH (instance, &docs)
        read_docs(reading, instance->value);
    EACH (blog, &blogs) {
        const char *route = route_setting(reading, blog->value, "routeBasePath", "blog");

        served_add_file(reading->served, text_format(arena, "%s*", route), NULL);
    }
    EACH (instance, &redirects)
        read_redirects(reading, instance->value);
}

static void read_docusaurus(const struct site_reader *reader, struct site *site)
{
    struct arena *arena = reader->arena;
    struct served *served = served_new(reader, site, &docusaurus_rules);
    struct docusaurus_reader reading = {reader, site, served, NEW(arena, struct docusaurus)};
    struct js file = js_read(arena, site_read(reader, site->marker));
    struct js config = served_read_config(reader, site, file, harmless);
    const char *pages = served_path(reader, site, "src/pages");
    struct strings folders = {0};

    served->own = reading.docusaurus;
    reading.docusaurus->trailing_slash = js_is(js_get(config, "trailingSlash"), "true");
    served->either_slash =
        !reading.docusaurus->trailing_slash && !js_is(js_get(config, "trailingSlash"), "false");
    reading.docusaurus->pages = served_name(arena, served, pages);
    served_read_base(reader, site, config, "baseUrl");
    if (!js_texts(js_get(config, "staticDirectories"), &folders))
        served_computed(reader, site, REACH_FILES, "staticDirectories");
    if (!folders.count)
        PUSH(arena, &folders, "static");
    EACH (folder, &folders) {
        if (served_path(reader, site, *folder))
            PUSH(arena, &served->public, served_path(reader, site, *folder));
    }
    read_instances(&reading, config);
    read_categories(&reading);
    check_plugins(reader, site, file, config);
    served_add_custom_pages(reader, served, pages);
    served_add_host_redirects(reader, site, served);
}

const struct profile docusaurus_profile = {
    .name = "docusaurus",
    .title = "Docusaurus",
    .markers = LIST("docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs",
                    "docusaurus.config.cjs", "website/docusaurus.config.js",
                    "website/docusaurus.config.ts"),
    .content = "docs",
    .assets = LIST("static"),
    .entries = LIST("index.md", "index.mdx", "README.md", "intro.md", "intro.mdx"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .links_from_root = true,
    .find_content = find_docs,
    .read_settings = read_docusaurus,
    .build_table = served_table,
    .resolve = served_resolve,
    .spell = served_spell,
};
