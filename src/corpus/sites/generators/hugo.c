/* Hugo. It leaves links as they are written, but for `ref` and `relref` and under a render hook. */
#include "corpus/sites/generators/hugo.h"

#include "corpus/links/address.h"
#include "corpus/sites/generators/settings_tree.h"

struct hugo_table {
    struct url_table urls; /* first, as url_table.c reads the table too */
    struct map pages;      /* page_key() -> path */
    struct map bundles;    /* page_key() of a folder -> the built_file of its index or _index */
};

/* Many programs have a config.toml. */
static bool is_hugo_marker(const struct site_reader *reader, const char *marker)
{
    return !text_starts(path_name(marker), "config.") || site_setting(reader, marker, "baseURL");
}

static struct str page_key(struct arena *arena, const char *language, const char *logical)
{
    return str_of(text_format(arena, "%s:%s", language, logical));
}

static bool is_content_page(const char *name)
{
    return names_page_file(name) ||
           name_among(path_extension(name), LIST(".html", ".adoc", ".org", ".rst", ".pandoc"));
}

static const char *why_unbuilt(const struct hugo *hugo, const struct yaml *fields)
{
    const struct yaml *build = yaml_get(fields, yaml_get(fields, "build") ? "build" : "_build");
    const char *render = yaml_text(yaml_get(build, "render"));

    if (yaml_flag(yaml_get(fields, "draft"), false) &&
        !yaml_flag(yaml_get(hugo->config, "buildDrafts"), false))
        return "it is a draft, which Hugo does not publish";
    if (yaml_flag(yaml_get(fields, "headless"), false) ||
        name_among(render, LIST("never", "link", "false")))
        return "its frontmatter tells Hugo not to render it";
    return NULL;
}

struct builder {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct hugo *hugo;
    struct hugo_table *table;
};

/* The nearest folder above the file that has an index or an _index, and the file's name in it. */
static const struct built_file *bundle_of(const struct builder *builder, struct hugo_name file,
                                          const char **inside)
{
    struct arena *arena = builder->arena;

    for (const char *folder = file.name; *folder;) {
        folder = path_folder(arena, folder);

        const struct built_file *bundle =
            map_get(&builder->table->bundles, page_key(arena, file.language, folder));

        *inside = path_inside(folder, file.name);
        if (bundle)
            return bundle;
    }
    return NULL;
}

static bool is_leaf(const struct built_file *bundle)
{
    return bundle && text_starts(path_name(bundle->path), "index.");
}

static void add_generated(const struct builder *builder, const char *language, const char *url)
{
    const char *folder = hugo_language_folder(builder->hugo, language);

    urls_add(&builder->table->urls,
             (struct built_file){NULL, path_join(builder->arena, folder, url)});
}

static void add_page(const struct builder *builder, struct place place, struct hugo_name file)
{
    struct arena *arena = builder->arena;
    const struct yaml *fields = place.page ? place.page->fields : NULL;
    const char *inside = "";
    const struct built_file *bundle = bundle_of(builder, file, &inside);
    struct built_file page = {place.path, hugo_page_url(arena, builder->hugo, file, fields),
                              why_unbuilt(builder->hugo, fields)};
    const char *stem = path_join(arena, path_folder(arena, file.name), path_stem(arena, file.name));

    map_put(&builder->table->pages, page_key(arena, file.language, hugo_logical(arena, stem)),
            place.path);
    if (!page.url)
        return;
    if (is_leaf(bundle) && !text_equal(inside, file.name) && !text_equal(bundle->path, place.path))
        page.unbuilt = "Hugo builds only the index.md of a leaf bundle";
    urls_add(&builder->table->urls, page);
}

static void add_bundle(const struct builder *builder, struct place place, struct hugo_name file)
{
    struct arena *arena = builder->arena;
    struct built_file *bundle = NEW(arena, struct built_file);

    if (!is_content_page(file.name) ||
        !name_among(path_stem(arena, file.name), LIST("index", "_index")))
        return;
    bundle->path = place.path;
    bundle->url = hugo_page_url(arena, builder->hugo, file, place.page ? place.page->fields : NULL);
    map_put(&builder->table->bundles, page_key(arena, file.language, path_folder(arena, file.name)),
            bundle);
}

/* A file that is no page is copied to the folder of its bundle's URL. */
static void add_resource(const struct builder *builder, struct place place, struct hugo_name file)
{
    struct arena *arena = builder->arena;
    const char *inside = file.name;
    const struct built_file *bundle = bundle_of(builder, file, &inside);
    const char *folder = bundle ? bundle->url : hugo_language_folder(builder->hugo, file.language);

    if (!folder)
        return;
    if (text_ends(folder, ".html"))
        folder = path_join(arena, path_folder(arena, folder), path_stem(arena, folder));
    urls_add(&builder->table->urls,
             (struct built_file){place.path, path_join(arena, path_clean(arena, folder), inside)});
}

static void add_content(const struct builder *builder, struct place place, struct hugo_name file)
{
    if (is_content_page(file.name))
        add_page(builder, place, file);
    if (!is_content_page(file.name) || text_ends(file.name, ".html"))
        add_resource(builder, place, file);
}

/* Aliases, and the lists of taxonomies and their terms, give way to pages at the same URL. */
static void add_other_urls(const struct builder *builder, struct place place, struct hugo_name file)
{
    struct arena *arena = builder->arena;
    const struct hugo *hugo = builder->hugo;
    struct url_table *urls = &builder->table->urls;
    const struct built_file *own = map_get(&urls->by_path, str_of(place.path));

    if (!own || !place.page)
        return;

    struct strings aliases = yaml_texts(arena, yaml_get(place.page->fields, "aliases"));
    const char *above = path_folder(arena, path_clean(arena, own->url));

    EACH (alias, &aliases) {
        const char *language = hugo_language_folder(hugo, file.language);
        bool absolute = **alias == '/';

        EACH_NAME (folder, LIST(absolute ? "" : above, language))
            urls_add(urls,
                     (struct built_file){place.path, path_join(arena, *folder, *alias + absolute)});
    }
    EACH (taxonomy, &hugo->taxonomies) {
        struct strings terms = yaml_texts(arena, yaml_get(place.page->fields, *taxonomy));

        add_generated(builder, file.language, *taxonomy);
        EACH (term, &terms)
            add_generated(builder, file.language,
                          text_format(arena, "%s/%s", *taxonomy, hugo_urlize(arena, hugo, *term)));
    }
}

static void each_file(const struct builder *builder,
                      void (*add)(const struct builder *, struct place, struct hugo_name))
{
    EACH (file, &builder->snapshot->files) {
        struct hugo_name name = hugo_name_of(builder->arena, builder->hugo, file->path);

        if (name.name)
            add(builder, lookup_listed(builder->arena, builder->snapshot, file->path), name);
    }
}

static const void *hugo_table(struct arena *arena, const struct snapshot *snapshot)
{
    struct hugo_table *table = NEW(arena, struct hugo_table);
    struct builder builder = {arena, snapshot, snapshot->site.settings, table};

    *table = (struct hugo_table){*urls_new(arena), {.arena = arena}, {.arena = arena}};
    table->urls.mounts = builder.hugo->statics;
    each_file(&builder, add_bundle);
    each_file(&builder, add_content);
    each_file(&builder, add_other_urls);
    EACH_NAME (url, LIST("sitemap.xml", "404.html"))
        urls_add(&table->urls, (struct built_file){NULL, *url});
    return table;
}

/* Hugo looks beside the page and then from the root, in any letter case and in the page's
 * language. */
struct place hugo_find_page(const struct query *query, const char *path)
{
    const struct snapshot *snapshot = query->snapshot;
    struct arena *arena = query->arena;

    if (snapshot->profile->build_table != hugo_table)
        return (struct place){0};

    const struct hugo *hugo = snapshot->site.settings;
    const struct hugo_table *table = lookup_table(snapshot);
    struct hugo_name from = hugo_name_of(arena, hugo, query->from->path);
    const char *nearby = from.name && path[0] != '/' ? path_folder(arena, from.name) : "";

    EACH_NAME (folder, LIST(nearby, path[0] == '.' ? NULL : "")) {
        const char *name = urls_clean(arena, path_join(arena, *folder, path + strspn(path, "/")));
        const char *found =
            map_get(&table->pages, page_key(arena, from.language, hugo_logical(arena, name)));

        if (found && from.name)
            return lookup_listed(arena, snapshot, found);
    }
    return (struct place){0};
}

/* A list's feeds and later pages, such as posts/index.xml and posts/page/2/. */
static bool is_made_for_list(const struct query *query, const char *path)
{
    struct arena *arena = query->arena;
    const char *url = urls_from_page(query, path);

    if (!url)
        return false;

    const char *name = path_name(url);
    const char *list = path_folder(arena, url);

    if (*name && !name[strspn(name, "0123456789")] && text_equal(path_name(list), "page"))
        list = path_folder(arena, list);
    else if (!name_among(name, LIST("index.xml", "index.json", "feed.xml", "atom.xml", "rss.xml")))
        return false;
    return !*list || urls_has(query, list) || find_by_path(query, path_folder(arena, path)).path;
}

static bool is_hooked(const struct hugo *hugo, const struct link *link)
{
    return link->form != LINK_HTML && (link->embed ? hugo->image_hook : hugo->link_hook);
}

/* What a render hook finds: a page, or a file beside the page or under assets/. */
static struct place found_by_hook(const struct query *query, const char *path)
{
    struct place place = hugo_find_page(query, path);
    const char *assets = query_below(query, query->snapshot->site.root, "assets");

    EACH_NAME (folder, LIST(path[0] == '/' ? assets : query->folder, assets)) {
        if (!place.path)
            place = query_file(query, query_below(query, *folder, path + strspn(path, "/")));
    }
    return place;
}

static bool hugo_resolve(const struct query *query, const struct link *link, struct target *out)
{
    const char *path = urls_link_path(query, link);

    if (!path)
        return false;

    struct target hooked;
    bool by_hook = is_hooked(query->snapshot->site.settings, link) &&
                   urls_target(query, link, found_by_hook(query, path), &hooked);
    bool by_url = urls_resolve(query, link, path, out);

    /* Older versions have no hook of their own, so the URL counts where only that works. */
    if (by_hook && (hooked.state == TARGET_LIVE || !by_url || out->state != TARGET_LIVE))
        *out = hooked;
    if (by_hook || by_url)
        return true;
    *out = (struct target){TARGET_EXTERNAL};
    return is_made_for_list(query, path);
}

/* A link that names a file, or that a hook finds from its page's file, is spelt by path. */
static bool hugo_spell(const struct query *query, const struct link *link, const char *to,
                       struct strings *out)
{
    const char *old = urls_link_path(query, link);

    if (!old || names_page_file(old))
        return false;
    if (old[0] != '/' && is_hooked(query->snapshot->site.settings, link) && !text_ends(old, "/"))
        return false;
    return urls_spell(query, link, to, out);
}

static const char *hugo_url_folder(struct arena *arena, const struct site *site,
                                   const struct page *page)
{
    struct hugo_name file = hugo_name_of(arena, site->settings, page->path);
    const char *url = file.name ? hugo_page_url(arena, site->settings, file, page->fields) : NULL;

    if (!url)
        return NULL;
    return text_ends(url, "/") ? path_clean(arena, url) : path_folder(arena, url);
}

const struct profile hugo_profile = {
    .name = "hugo",
    .title = "Hugo",
    .markers = LIST("hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config/_default",
                    "config.toml", "config.yaml", "config.yml"),
    .content = "content",
    .assets = LIST("static", "assets"),
    .entries = LIST("_index.md", "index.md"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .links_from_root = true,
    .is_marker = is_hugo_marker,
    .find_content = hugo_content,
    .read_settings = hugo_read,
    .slugs = hugo_slugs,
    .more_anchors = hugo_anchors,
    .may_gain_anchor = hugo_may_gain,
    .build_table = hugo_table,
    .resolve = hugo_resolve,
    .spell = hugo_spell,
    .url_folder = hugo_url_folder,
};
