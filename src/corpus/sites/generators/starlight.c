/* Starlight, the documentation theme of Astro. */
#include "config/wiki.h"
#include "corpus/links/anchors.h"
#include "corpus/sites/generators/served.h"

#define STARLIGHT "@astrojs/starlight"

struct starlight {
    struct strings locales;  /* the folders of the languages that fall back */
    const char *main_locale; /* the folder that they fall back to; "" for the root */
    const char *pages;       /* src/pages, from the repository's root */
    const char *ending;      /* of a page's URL: "/" or "" */
};

/* These add no page and no anchor, and change no link. */
static const char *const harmless[] = {
    "astro/config",
    STARLIGHT,
    "@astrojs/starlight-docsearch",
    "@astrojs/alpinejs",
    "@astrojs/mdx",
    "@astrojs/partytown",
    "@astrojs/preact",
    "@astrojs/react",
    "@astrojs/sitemap",
    "@astrojs/solid-js",
    "@astrojs/svelte",
    "@astrojs/tailwind",
    "@astrojs/vue",
    "astro-expressive-code",
    "astro-icon",
    "astro-mermaid",
    "rehype-external-links",
    "rehype-katex",
    "rehype-mermaid",
    "remark-gfm",
    "remark-math",
    "starlight-image-zoom",
    "starlight-links-validator",
    "starlight-llms-txt",
    "starlight-sidebar-topics",
    "starlight-theme-*",
    NULL,
};

/* Astro slugs each name in the path as GitHub slugs a heading. */
static const char *slug_of_path(struct arena *arena, const char *name)
{
    struct str rest = str_of(url_without_extension(arena, name) + 1);
    struct buf slug = {.arena = arena};

    for (struct str part; str_next(&rest, '/', &part);) {
        struct heading heading = {.text = str_copy(arena, part)};
        struct page page = {.headings = {.items = &heading, .count = 1}};

        buf_format(&slug, "/%s", page_slugs(arena, &page, SLUG_GITHUB).items[0]);
    }
    return buf_str(&slug).ptr;
}

static const char *starlight_url(struct arena *arena, const struct served *served, const char *name,
                                 const struct page *page)
{
    const struct starlight *starlight = served->own;
    const char *doc = path_inside(served->content, name);
    const char *custom = path_inside(starlight->pages, name);
    const char *url = page_field(page, "slug");

    if ((!doc && !custom) || path_name(name)[0] == '_')
        return NULL;
    if (!doc)
        url = url_without_extension(arena, custom);
    url = url_without_index(arena, text_format(arena, "/%s", url ? url : slug_of_path(arena, doc)));
    url = path_clean(arena, url + strspn(url, "/"));
    return text_format(arena, "/%s%s", url, *url ? starlight->ending : "");
}

static const char *untranslated(struct arena *arena, const struct served *served, const char *url)
{
    const struct starlight *starlight = served->own;

    EACH (locale, &starlight->locales) {
        const char *inner = path_inside(*locale, url + 1);

        if (inner)
            return text_format(arena, "/%s", path_join(arena, starlight->main_locale, inner));
    }
    return NULL;
}

/* Astro drops a slug's last hyphen in some versions and not in others. The title is #_top. */
static struct strings starlight_anchors(struct arena *arena, const struct site *site,
                                        const struct page *page)
{
    struct strings anchors = page_slugs(arena, page, SLUG_GITHUB);

    (void)site;
    EACH (slug, &anchors) {
        if (text_ends(*slug, "-"))
            *slug = str_copy(arena, (struct str){*slug, strlen(*slug) - 1});
    }
    PUSH(arena, &anchors, "_top");
    return anchors;
}

static const struct url_rules starlight_rules = {
    .url_of = starlight_url,
    .fallback = untranslated,
    .has_drafts = true,
    .components = LIST("Aside", "Badge", "Card", "Code", "Icon", "Image", "LinkButton", "LinkCard",
                       "Picture", "TabItem", "Tabs"),
};

static bool uses_starlight(const struct site_reader *reader, const char *marker)
{
    return str_find(site_read(reader, marker), str_of(STARLIGHT)) != NULL;
}

static const char *find_docs(const struct site_reader *reader, const char *marker)
{
    struct arena *arena = reader->arena;
    struct strings wrappers = {0};
    struct js config = js_exported(js_read(arena, site_read(reader, marker)), &wrappers);
    const char *folder = js_text(js_get(config, "srcDir"));

    return served_content(arena, marker, path_join(arena, folder ? folder : "src", "content/docs"));
}

static void read_locales(const struct site_reader *reader, struct site *site, struct js options,
                         struct starlight *starlight)
{
    struct js locales = js_get(options, "locales");
    struct js_members members = js_members(locales);
    const char *first = served_setting(reader, site, options, "defaultLocale", "root");

    if (js_present(locales) && !js_is_whole(locales))
        served_computed(reader, site, REACH_FILES, "locales");
    starlight->main_locale =
        js_present(js_get(locales, first)) && !text_equal(first, "root") ? first : "";
    EACH (locale, &members) {
        if (locale->key && !text_equal(locale->key, starlight->main_locale))
            PUSH(reader->arena, &starlight->locales, locale->key);
    }
}

static void check_plugins(const struct site_reader *reader, struct site *site, struct js file,
                          struct js config)
{
    struct js options = js_argument(file, STARLIGHT);
    struct js markdown = js_get(config, "markdown");

    if (js_present(file) && !js_is_whole(options))
        served_computed(reader, site, REACH_ALL, "starlight");
    if (js_present(markdown) && !js_is_whole(markdown))
        served_computed(reader, site, REACH_ALL, "markdown");
    served_check_plugins(reader, site, REACH_ALL, js_plugins(js_get(config, "integrations")),
                         harmless);
    served_check_plugins(reader, site, REACH_ALL, js_plugins(js_get(options, "plugins")), harmless);
    EACH_NAME (key, LIST("remarkPlugins", "rehypePlugins", "processor")) {
        struct js_members lists = js_search(file, *key);

        EACH (list, &lists)
            served_check_plugins(reader, site, REACH_ALL, js_plugins(list->value), harmless);
    }
    if (js_present(js_get(config, "i18n")))
        site_unmodelled(reader, site, REACH_FILES, "the setting 'i18n' (%s)", site->marker);
}

/* The collection's loader, and any middleware, can put a page at any URL. */
static void check_programs(const struct site_reader *reader, struct site *site, const char *source)
{
    EACH_NAME (extension, LIST("ts", "js", "mjs", "mts")) {
        const char *collections = served_path(
            reader, site, text_format(reader->arena, "%s/content.config.%s", source, *extension));
        const char *middleware = served_path(
            reader, site, text_format(reader->arena, "%s/middleware.%s", source, *extension));
        struct str text = site_read(reader, collections);

        if (str_find(text, str_of("generateId")) ||
            (str_find(text, str_of("loader:")) && !str_find(text, str_of("docsLoader()"))))
            site_unmodelled(reader, site, REACH_FILES, "a loader of its own (%s)", collections);
        if (site_kind(reader, middleware) != FILE_ABSENT)
            site_unmodelled(reader, site, REACH_FILES, "middleware (%s)", middleware);
    }
}

static void read_redirects(const struct site_reader *reader, struct site *site,
                           struct served *served, struct js redirects)
{
    struct js_members members = js_members(redirects);

    if (js_present(redirects) && !js_is_whole(redirects))
        served_computed(reader, site, REACH_FILES, "redirects");
    EACH (redirect, &members)
        served_add_redirect(served, redirect->key, site->marker);
    served_add_host_redirects(reader, site, served);
}

/* Markdoc pages are pages of the site, though not of the wiki. */
static void add_markdoc_pages(const struct site_reader *reader, struct served *served)
{
    struct arena *arena = reader->arena;

    EACH (file, &reader->source->files) {
        const char *url = text_ends(file->path, ".mdoc")
                              ? starlight_url(arena, served, served_name(arena, served, file->path),
                                              page_unread(arena, file->path, ""))
                              : NULL;

        if (url)
            served_add_file(served, url, file->path);
    }
}

static void read_sidebar(const struct site_reader *reader, struct site *site, struct js options,
                         const char *locale)
{
    struct js_leaves leaves = js_leaves(js_get(options, "sidebar"), NULL);

    EACH (leaf, &leaves) {
        bool names_page = !leaf->key || text_equal(leaf->key, "items") ||
                          text_equal(leaf->key, "slug") || text_equal(leaf->key, "link");

        if (names_page)
            served_add_sidebar_entry(
                reader, site, leaf->value,
                text_format(reader->arena, "%s/%s", locale,
                            js_text(leaf->value) + (js_text(leaf->value)[0] == '/')),
                false);
    }
}

static void read_starlight(const struct site_reader *reader, struct site *site)
{
    struct arena *arena = reader->arena;
    struct served *served = served_new(reader, site, &starlight_rules);
    struct starlight *starlight = NEW(arena, struct starlight);
    struct js file = path_is_meta(site->marker) ? (struct js){0}
                                                : js_read(arena, site_read(reader, site->marker));
    struct js config = served_read_config(reader, site, file, harmless);
    const char *source = served_setting(reader, site, config, "srcDir", "src");
    const char *pages = served_path(reader, site, path_join(arena, source, "pages"));
    const char *public =
        served_path(reader, site, served_setting(reader, site, config, "publicDir", "public"));
    const char *slash = served_setting(reader, site, config, "trailingSlash", "ignore");
    const char *format = served_setting(reader, site, config, "build.format", "directory");

    served->own = starlight;
    served->checks_links = true;
    starlight->pages = served_name(arena, served, pages ? pages : "src/pages");
    starlight->ending = text_equal(slash, "never") || text_equal(format, "file") ? "" : "/";
    if (public)
        PUSH(arena, &served->public, public);
    served_read_base(reader, site, config, "base");
    read_locales(reader, site, js_argument(file, STARLIGHT), starlight);
    read_redirects(reader, site, served, js_get(config, "redirects"));
    check_plugins(reader, site, file, config);
    check_programs(reader, site, source);
    served_add_file(served, "/404", site->marker);
    served_add_custom_pages(reader, served, pages);
    served_add_outside_pages(reader, served, site->content);
    add_markdoc_pages(reader, served);
    read_sidebar(reader, site, js_argument(file, STARLIGHT), starlight->main_locale);
}

const struct profile starlight_profile = {
    .name = "starlight",
    .title = "Starlight",
    .markers = LIST("astro.config.mjs", "astro.config.ts", "astro.config.js", "astro.config.mts",
                    "docs/astro.config.mjs", "docs/astro.config.ts"),
    .content = "src/content/docs",
    .entries = LIST("index.mdx", "index.md"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .is_marker = uses_starlight,
    .find_content = find_docs,
    .read_settings = read_starlight,
    .more_anchors = starlight_anchors,
    .build_table = served_table,
    .resolve = served_resolve,
    .spell = served_spell,
};
