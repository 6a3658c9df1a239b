/* Jekyll, and GitHub Pages: the profile and its settings. */
#include "corpus/sites/generators/jekyll.h"

#include "corpus/sites/generators/generator.h"

#include <strings.h>

/* These add no page and change no link or id, or else are modelled. */
static const char *const known_plugins[] = {
    "github-pages",
    "jekyll",
    "jekyll-avatar",
    "jekyll-default-layout",
    "jekyll-feed",
    "jekyll-gist",
    "jekyll-github-metadata",
    "jekyll-include-cache",
    "jekyll-last-modified-at",
    "jekyll-mentions",
    "jekyll-optional-front-matter",
    "jekyll-paginate",
    "jekyll-readme-index",
    "jekyll-redirect-from",
    "jekyll-relative-links",
    "jekyll-remote-theme",
    "jekyll-sass-converter",
    "jekyll-seo-tag",
    "jekyll-sitemap",
    "jekyll-titles-from-headings",
    "jekyll-watch",
    "jemoji",
    NULL,
};

/* These bring only layouts, and files under assets/. */
static const char *const known_themes[] = {
    "minima",
    "just-the-docs",
    "jekyll-theme-architect",
    "jekyll-theme-cayman",
    "jekyll-theme-dinky",
    "jekyll-theme-hacker",
    "jekyll-theme-leap-day",
    "jekyll-theme-merlot",
    "jekyll-theme-midnight",
    "jekyll-theme-minimal",
    "jekyll-theme-modernist",
    "jekyll-theme-primer",
    "jekyll-theme-slate",
    "jekyll-theme-tactile",
    "jekyll-theme-time-machine",
    NULL,
};

static bool is_among(const char *const *names, const char *wanted)
{
    EACH_NAME (name, names) {
        if (text_equal(*name, wanted))
            return true;
    }
    return false;
}

static const char *beside(const struct site_reader *reader, const char *marker, const char *name)
{
    return source_path(reader->arena, reader->source, path_folder(reader->arena, marker), name);
}

static bool is_jupyter_book(const struct site_reader *reader, const char *marker)
{
    struct str text = site_read(reader, marker);

    return site_kind(reader, beside(reader, marker, "_toc.yml")) != FILE_ABSENT ||
           str_find(text, str_of("\nsphinx:")) || str_find(text, str_of("\nexecute:"));
}

static bool is_hexo(const struct site_reader *reader, const char *marker)
{
    return site_setting(reader, marker, "source_dir") ||
           site_setting(reader, marker, "public_dir") ||
           str_find(site_read(reader, beside(reader, marker, "package.json")), str_of("\"hexo\""));
}

/* Hexo and Jupyter Book name their settings the same. */
static bool is_marker(const struct site_reader *reader, const char *marker)
{
    return !is_jupyter_book(reader, marker) && !is_hexo(reader, marker);
}

static const char *find_content(const struct site_reader *reader, const char *marker)
{
    const char *source = site_setting(reader, marker, "source");
    const char *folder = text_starts(marker, "docs/") ? "docs" : "";

    return path_join(reader->arena, folder, source && *source != '/' ? source : "");
}

/* The gems that Jekyll may load. False without a Gemfile that builds the site. */
static bool read_gems(const struct site_reader *reader, const struct site *site,
                      struct strings *plugins)
{
    const char *path = beside(reader, site->marker, "Gemfile");
    bool in_group = false;

    if (site_kind(reader, path) == FILE_ABSENT)
        path = beside(reader, site->marker, "../Gemfile");

    struct str text = path ? site_read(reader, path) : str_of("");
    bool beside_settings = text_equal(path, beside(reader, site->marker, "Gemfile"));

    for (struct str line; str_next_line(&text, &line);) {
        const char *words = str_copy(reader->arena, str_trim(line));
        const char *quote = strpbrk(words, "\"'");
        bool names_group = strstr(words, ":jekyll_plugins") != NULL;

        if (text_starts(words, "group") || text_starts(words, "end"))
            in_group = names_group;
        if (!quote || !(text_starts(words, "gem ") || text_starts(words, "gem(")))
            continue;

        const char *gem =
            str_copy(reader->arena, (struct str){quote + 1, strcspn(quote + 1, "\"'")});

        if (in_group || names_group || text_equal(gem, "github-pages") || text_equal(gem, "jekyll"))
            PUSH(reader->arena, plugins, gem);
    }
    return beside_settings || strings_has(plugins, "jekyll");
}

static bool is_enabled(const struct jekyll *jekyll, const char *section)
{
    bool enabled;

    return !yaml_bool(yaml_get(yaml_get(jekyll->config, section), "enabled"), &enabled) || enabled;
}

static void add_generated(struct arena *arena, const struct strings *plugins, struct jekyll *jekyll)
{
    const char *feed = yaml_text(yaml_get(yaml_get(jekyll->config, "feed"), "path"));
    const char *pages = yaml_text(yaml_get(jekyll->config, "paginate_path"));

    if (strings_has(plugins, "jekyll-feed") || jekyll->has_theme) {
        PUSH(arena, &jekyll->generated, feed ? feed + (*feed == '/') : "feed.xml");
        PUSH(arena, &jekyll->generated, "feed/");
    }
    if (strings_has(plugins, "jekyll-sitemap")) {
        PUSH(arena, &jekyll->generated, "sitemap.xml");
        PUSH(arena, &jekyll->generated, "robots.txt");
    }
    if (yaml_get(jekyll->config, "paginate")) {
        pages = pages ? pages + (*pages == '/') : "page";
        PUSH(arena, &jekyll->generated, str_copy(arena, (struct str){pages, strcspn(pages, ":")}));
    }
}

/* Without a Gemfile, the site is taken to be built by GitHub Pages, which adds plugins of its own.
 */
static void read_plugins(const struct site_reader *reader, struct site *site, struct jekyll *jekyll)
{
    struct arena *arena = reader->arena;
    struct strings plugins = yaml_texts(arena, yaml_get(jekyll->config, "plugins"));
    struct strings gems = yaml_texts(arena, yaml_get(jekyll->config, "gems"));
    const char *own = yaml_text(yaml_get(jekyll->config, "plugins_dir"));
    const char *folder = source_path(arena, reader->source, site->content, own ? own : "_plugins");
    bool on_pages = !read_gems(reader, site, &gems) || strings_has(&gems, "github-pages");

    EACH (gem, &gems)
        PUSH(arena, &plugins, *gem);
    EACH (plugin, &plugins) {
        if (!is_among(known_plugins, *plugin) && !is_among(known_themes, *plugin))
            site_unmodelled(reader, site, REACH_ALL, "the plugin '%s' (%s)", *plugin, site->marker);
    }
    if (site_kind(reader, folder) != FILE_ABSENT)
        site_unmodelled(reader, site, REACH_ALL, "the plugins in %s", folder);

    jekyll->relative_links = (on_pages || strings_has(&plugins, "jekyll-relative-links")) &&
                             is_enabled(jekyll, "relative_links");
    jekyll->bare_pages = (on_pages || strings_has(&plugins, "jekyll-optional-front-matter")) &&
                         is_enabled(jekyll, "optional_front_matter");
    jekyll->readme_index = (on_pages || strings_has(&plugins, "jekyll-readme-index")) &&
                           is_enabled(jekyll, "readme_index");
    jekyll->redirects = strings_has(&plugins, "jekyll-redirect-from");
    add_generated(arena, &plugins, jekyll);
}

static void read_theme(const struct site_reader *reader, struct site *site, struct jekyll *jekyll)
{
    const char *remote = yaml_text(yaml_get(jekyll->config, "remote_theme"));
    const char *theme = remote ? remote : yaml_text(yaml_get(jekyll->config, "theme"));

    jekyll->has_theme = theme != NULL;
    if (!theme || text_starts(theme, "pages-themes/"))
        return;

    const char *name = path_name(str_copy(reader->arena, (struct str){theme, strcspn(theme, "@")}));

    if (!is_among(known_themes, name))
        site_unmodelled(reader, site, REACH_ALL, "the theme '%s' (%s)", theme, site->marker);
}

static void read_markdown(const struct site_reader *reader, struct site *site,
                          struct jekyll *jekyll)
{
    static const char *const id_options[] = {"auto_id_prefix", "auto_id_stripping",
                                             "transliterated_header_ids", "gfm_quirks"};
    const struct yaml *kramdown = yaml_get(jekyll->config, "kramdown");
    const char *engine = yaml_text(yaml_get(jekyll->config, "markdown"));
    const char *input = yaml_text(yaml_get(kramdown, "input"));
    bool has_ids;

    jekyll->classic_ids = input && strcasecmp(input, "kramdown") == 0;
    if (engine && strcasecmp(engine, "kramdown") != 0)
        site_unmodelled(reader, site, REACH_ANCHORS, "the markdown engine '%s' (%s)", engine,
                        site->marker);
    if (yaml_bool(yaml_get(kramdown, "auto_ids"), &has_ids) && !has_ids)
        site_unmodelled(reader, site, REACH_ANCHORS, "the setting 'auto_ids' (%s)", site->marker);
    for (size_t i = 0; i < COUNT_OF(id_options); i++) {
        if (yaml_get(kramdown, id_options[i]))
            site_unmodelled(reader, site, REACH_ANCHORS, "the setting '%s' (%s)", id_options[i],
                            site->marker);
    }
}

static void read_settings(const struct site_reader *reader, struct site *site)
{
    struct arena *arena = reader->arena;
    struct jekyll *jekyll = NEW(arena, struct jekyll);
    const struct yaml *config = yaml_read(arena, site_read(reader, site->marker), &site->problem);
    const char *base = yaml_text(yaml_get(config, "baseurl"));
    const char *collections = yaml_text(yaml_get(config, "collections_dir"));

    *jekyll = (struct jekyll){
        .config = config,
        .prefix = reader->source->prefix,
        .excluded = yaml_texts(arena, yaml_get(config, "exclude")),
        .included = yaml_texts(arena, yaml_get(config, "include")),
        .collections_dir = collections ? path_clean(arena, collections) : "",
    };
    PUSH(arena, &jekyll->excluded, "node_modules");
    PUSH(arena, &jekyll->excluded, "vendor/bundle/");
    site->settings = jekyll;
    if (base && strstr(base, "://"))
        site->url_path = site_url_path(arena, base);
    else if (base && base[strspn(base, "/")])
        site->url_path = path_clean(arena, base + strspn(base, "/"));
    if (!config)
        site_unmodelled(reader, site, REACH_ALL, "settings that cannot be read (%s)", site->marker);
    read_theme(reader, site, jekyll);
    read_plugins(reader, site, jekyll);
    read_markdown(reader, site, jekyll);
}

const struct profile jekyll_profile = {
    .name = "jekyll",
    .title = "Jekyll",
    .markers = LIST("_config.yml", "_config.yaml", "docs/_config.yml"),
    .content = "",
    .entries = LIST("index.md", "index.markdown", "README.md"),
    .lists_pages = true,
    .rendered = true,
    .is_marker = is_marker,
    .find_content = find_content,
    .read_settings = read_settings,
    .slugs = kramdown_slugs,
    .more_anchors = kramdown_more_anchors,
    .build_table = jekyll_build_table,
    .resolve = jekyll_resolve,
    .spell = jekyll_spell,
    .url_folder = jekyll_url_folder,
};
