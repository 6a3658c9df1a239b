/* Reads mkdocs.yml, the files that it inherits from, and zensical.toml. */
#include "corpus/sites/generators/host_redirects.h"
#include "corpus/sites/generators/mkdocs.h"
#include "corpus/sites/generators/settings_tree.h"

enum {
    MOST_LAYERS = 8
};

/* These make no page and change no link, and add anchors only where mkdocs_may_gain() looks. */
static const char *const harmless_plugins[] = {
    "search",      "autorefs",     "awesome-pages", "git-authors",   "git-committers",
    "glightbox",   "info",         "mermaid2",      "meta",          "git-revision-date",
    "minify",      "minify_html",  "mkdocstrings",  "optimize",      "git-revision-date-localized",
    "privacy",     "social",       "typeset",       "section-index", "open-in-new-tab",
    "htmlproofer", "table-reader", "mike",          "tags",          "exclude-search",
    NULL,
};

/* Without "markdown.extensions." or "pymdownx.". */
static const char *const harmless_extensions[] = {
    "abbr",
    "admonition",
    "arithmatex",
    "betterem",
    "caret",
    "codehilite",
    "critic",
    "def_list",
    "details",
    "escapeall",
    "fenced_code",
    "highlight",
    "inlinehilite",
    "keys",
    "magiclink",
    "mark",
    "md_in_html",
    "meta",
    "nl2br",
    "pathconverter",
    "progressbar",
    "sane_lists",
    "saneheaders",
    "snippets",
    "striphtml",
    "superfences",
    "tables",
    "tasklist",
    "tilde",
    "mdx_truly_sane_lists",
    "mdx_math",
    "callouts",
    "github-callouts",
    "fancylists",
    NULL,
};

struct layer {
    const char *path;
    const struct yaml *tree;
};

struct mkdocs_reader {
    const struct site_reader *reader;
    struct site *site; /* NULL while only the pages' folder is wanted */
    struct mkdocs *mkdocs;
    struct {
        VEC(struct layer);
    } layers;                  /* the marker first, and then what it inherits from */
    const struct layer *layer; /* the one being read */
    struct strings symbols;
    bool may_make_pages;
    bool has_navigation_plugin; /* one that may list pages which `nav` leaves out */
};

static void read_layers(struct mkdocs_reader *reading, const char *path)
{
    const struct site_reader *reader = reading->reader;

    do {
        const struct yaml *tree = site_tree(reader, reading->site, path);

        if (text_ends(path, ".toml") && yaml_get(tree, "project"))
            tree = yaml_get(tree, "project");
        PUSH(reader->arena, &reading->layers, (struct layer){path, tree});

        const char *parent = yaml_text(yaml_get(tree, "INHERIT"));
        const char *next = parent ? source_path(reader->arena, reader->source,
                                                path_folder(reader->arena, path), parent)
                                  : NULL;

        if (site_kind(reader, next) != FILE_REGULAR || reading->layers.count == MOST_LAYERS)
            next = NULL;
        if (parent && !next && reading->site)
            site_unmodelled(reader, reading->site, REACH_ALL, "the settings in '%s' (%s)", parent,
                            path);
        path = next;
    } while (path);
}

static const struct yaml *setting(const struct mkdocs_reader *reading, const char *keys)
{
    EACH (layer, &reading->layers) {
        if (yaml_at(layer->tree, keys))
            return yaml_at(layer->tree, keys);
    }
    return NULL;
}

/* `!ENV [NAME, default]` reads as a list. */
static const char *text_setting(const struct mkdocs_reader *reading, const char *keys)
{
    const struct yaml *node = setting(reading, keys);

    if (node && node->kind == YAML_LIST && node->children.count > 1)
        node = &node->children.items[node->children.count - 1];
    return yaml_text(node);
}

const char *mkdocs_content(const struct site_reader *reader, const char *marker)
{
    struct mkdocs_reader reading = {reader};

    read_layers(&reading, marker);
    return reading.layers.items[0].tree ? text_setting(&reading, "docs_dir")
                                        : site_setting(reader, marker, "docs_dir");
}

static void unmodelled(const struct mkdocs_reader *reading, unsigned reach, const char *kind,
                       const char *name)
{
    site_unmodelled(reading->reader, reading->site, reach, "the %s '%s' (%s)", kind, name,
                    reading->layer->path);
}

static void add_patterns(struct arena *arena, const struct yaml *node, struct strings *out)
{
    struct strings texts = yaml_texts(arena, node);

    EACH (text, &texts) {
        struct str rest = str_of(*text);

        for (struct str line; str_next_line(&rest, &line);) {
            const char *comment = str_find(line, str_of(" #"));

            line = str_trim(comment ? (struct str){line.ptr, (size_t)(comment - line.ptr)} : line);
            if (line.len && line.ptr[0] != '#')
                PUSH(arena, out, str_copy(arena, line));
        }
    }
}

/* The tree keeps no YAML tags, so the function's name is read from the lines of its setting. */
static const char *function_named(const struct mkdocs_reader *reading, const struct yaml *node)
{
    struct str rest = site_read(reading->reader, reading->layer->path);
    struct str line = str_of("");
    const char *object = yaml_text(node) ? node->text : yaml_text(yaml_get(node, "object"));

    for (int number = 0; number < node->text_line && str_next_line(&rest, &line);)
        number++;
    return object ? object : str_copy(reading->reader->arena, line);
}

static void read_slug_options(const struct mkdocs_reader *reading, const struct yaml *options,
                              struct slug_options *out)
{
    const struct yaml *separator = yaml_get(options, "separator");
    const struct yaml *slugify = yaml_get(options, "slugify");

    if (separator && separator->text)
        out->separator = separator->text;
    if (!slugify)
        return;

    const char *name = function_named(reading, slugify);

    out->keeps_case =
        strstr(name, "_cased") || (strstr(name, "slugs.slugify") && !yaml_at(slugify, "kwds.case"));
    if (strstr(name, "toc.slugify"))
        out->function = strstr(name, "slugify_unicode") ? SLUGIFY_UNICODE : SLUGIFY_ASCII;
    else
        out->function = SLUGIFY_PYMDOWN;
    if (!strstr(name, "toc.slugify") &&
        (!strstr(name, "pymdownx.slugs.") || yaml_at(slugify, "kwds.normalize")))
        unmodelled(reading, REACH_ANCHORS, "function under", "slugify");
}

static const char *without_prefix(const char *name, const char *prefix)
{
    return text_starts(name, prefix) ? name + strlen(prefix) : name;
}

static const char *symbols_of(const char *extension)
{
    if (text_equal(extension, "emoji"))
        return ":[-+\\w]+:";
    if (text_equal(extension, "smarty"))
        return "(?<!-)---?(?![->])";
    if (text_equal(extension, "smartsymbols"))
        return "\\((?:c|r|tm)\\)|\\bc/o\\b|\\+/-|<-->?|-->";
    return NULL;
}

static void read_extension(struct mkdocs_reader *reading, const char *full,
                           const struct yaml *options)
{
    struct mkdocs *mkdocs = reading->mkdocs;
    const char *name = without_prefix(without_prefix(full, "markdown.extensions."), "pymdownx.");
    bool extra = text_equal(name, "extra");
    bool known = name_among(name, LIST("extra", "attr_list", "footnotes", "toc", "tabbed")) ||
                 name_among(name, harmless_extensions) || text_starts(name, "blocks");

    /* TOML nests a name with a dot in it. */
    if (name_among(name, LIST("pymdownx", "markdown", "extensions"))) {
        for (size_t i = 0; options && options->kind == YAML_MAP && i < options->children.count; i++)
            read_extension(reading, options->children.items[i].key, &options->children.items[i]);
        return;
    }
    mkdocs->has_attributes |= extra || text_equal(name, "attr_list");
    if (extra || text_equal(name, "footnotes")) {
        const char *separator = yaml_text(yaml_get(options, "SEPARATOR"));

        mkdocs->footnote_separator = separator ? separator : ":";
        PUSH(reading->reader->arena, &reading->symbols, "\\[\\^[^\\]]*\\]");
    }
    if (text_equal(name, "toc"))
        read_slug_options(reading, options, &mkdocs->headings);
    if (text_equal(name, "tabbed")) {
        mkdocs->has_tabs = true;
        mkdocs->has_tab_slugs |= yaml_get(options, "slugify") != NULL;
        read_slug_options(reading, options, &mkdocs->tabs);
    }
    if (symbols_of(name))
        PUSH(reading->reader->arena, &reading->symbols, symbols_of(name));
    else if (!known)
        unmodelled(reading, REACH_ALL, "extension", full);
}

static void read_languages(struct mkdocs_reader *reading, const struct yaml *options)
{
    struct strings *all = &reading->mkdocs->languages;
    const struct yaml *languages = yaml_get(options, "languages");
    const char *usual = yaml_text(yaml_get(options, "default_language"));

    for (size_t i = 0; languages && i < languages->children.count; i++) {
        const struct yaml *language = &languages->children.items[i];
        const char *locale =
            languages->kind == YAML_MAP ? language->key : yaml_text(yaml_get(language, "locale"));

        if (!locale)
            continue;
        PUSH(reading->reader->arena, all, locale);
        if (text_equal(locale, usual) || yaml_flag(yaml_get(language, "default"), false)) {
            all->items[all->count - 1] = all->items[0];
            all->items[0] = locale;
        }
    }
    reading->mkdocs->language_folders =
        text_equal(yaml_text(yaml_get(options, "docs_structure")), "folder");
    if (!all->count)
        unmodelled(reading, REACH_ALL, "plugin", "i18n");
}

typedef void entry_reader(struct mkdocs_reader *reading, const char *name,
                          const struct yaml *options);

/* Plugins and extensions are a map of options, or a list of names and of such maps. */
static void read_entries(struct mkdocs_reader *reading, const struct yaml *node, entry_reader *read)
{
    if (yaml_text(node))
        read(reading, node->text, NULL);
    for (size_t i = 0; node && i < node->children.count; i++) {
        const struct yaml *child = &node->children.items[i];

        if (node->kind == YAML_MAP)
            read(reading, child->key, child);
        else
            read_entries(reading, child, read);
    }
}

static void add_redirect(struct mkdocs_reader *reading, const char *old, const struct yaml *target)
{
    (void)target;
    PUSH(reading->reader->arena, &reading->mkdocs->redirected, old);
}

static void read_plugin(struct mkdocs_reader *reading, const char *full, const struct yaml *options)
{
    struct arena *arena = reading->reader->arena;
    const char *name = without_prefix(full, "material/");

    if (!yaml_flag(yaml_get(options, "enabled"), true))
        return;
    if (text_equal(name, "group")) {
        read_entries(reading, yaml_get(options, "plugins"), read_plugin);
    } else if (text_equal(name, "redirects")) {
        read_entries(reading, yaml_get(options, "redirect_maps"), add_redirect);
    } else if (text_equal(name, "i18n")) {
        read_languages(reading, options);
    } else if (text_equal(name, "llmstxt")) {
        PUSH(arena, &reading->mkdocs->generated, "llms.txt");
        PUSH(arena, &reading->mkdocs->generated, "llms-full.txt");
    } else if (name_among(name, LIST("literate-nav", "awesome-nav"))) {
        reading->has_navigation_plugin = true;
    } else if (!name_among(name, harmless_plugins)) {
        unmodelled(reading, REACH_ALL, "plugin", full);
        reading->may_make_pages = reading->has_navigation_plugin = true;
    }
}

static void read_hook(struct mkdocs_reader *reading, const char *name, const struct yaml *options)
{
    (void)options;
    unmodelled(reading, REACH_ALL, "hook", name);
    reading->may_make_pages = true;
}

/* With languages, an entry names a page in whichever of them has it. */
static const char *page_named(const struct mkdocs_reader *reading, const char *name)
{
    const struct site_reader *reader = reading->reader;
    const char *content = reading->site->content;

    for (size_t i = 0; i < reading->mkdocs->languages.count; i++) {
        const char *path = source_path(reader->arena, reader->source, content,
                                       mkdocs_translation(reader->arena, reading->mkdocs, name, i));

        if (site_kind(reader, path) != FILE_ABSENT)
            return path;
    }
    return source_path(reader->arena, reader->source, content, name);
}

/* An inherited entry is reported at the marker's INHERIT. */
static void read_navigation(const struct mkdocs_reader *reading, const struct yaml *node)
{
    struct site *site = reading->site;
    const struct yaml *marker = reading->layers.items[0].tree;
    const char *text = yaml_text(node);

    EACH (child, &node->children)
        read_navigation(reading, child);
    if (!text || strchr(text, ':') || text[0] == '/')
        return;

    /* Plugins fill in "...", a folder or a pattern. */
    if (text_starts(text, "...") || strchr(text, '*') || !path_is_page(path_name(text))) {
        site->lists_pages = true;
        return;
    }

    const char *path = page_named(reading, text);
    int line = yaml_get(marker, "nav") ? node->text_line : yaml_get(marker, "INHERIT")->line;

    if (path)
        PUSH(reading->reader->arena, &site->navigation,
             (struct navigation_entry){text, path, line, reading->may_make_pages});
}

/* A list replaces the one that it inherits, and a map is merged into it. */
static void read_merged(struct mkdocs_reader *reading, const char *key, entry_reader *read)
{
    size_t count = 0;

    while (count < reading->layers.count) {
        const struct yaml *node = yaml_get(reading->layers.items[count++].tree, key);

        if (node && node->kind == YAML_LIST)
            break;
    }
    while (count--) {
        reading->layer = &reading->layers.items[count];
        read_entries(reading, yaml_get(reading->layer->tree, key), read);
    }
}

static void read_files(struct mkdocs_reader *reading)
{
    const struct site_reader *reader = reading->reader;
    struct mkdocs *mkdocs = reading->mkdocs;
    const struct yaml *folder_urls = setting(reading, "use_directory_urls");
    const char *theme = text_setting(reading, "theme.custom_dir");

    mkdocs->folder_urls = true;
    if (folder_urls && !yaml_bool(folder_urls, &mkdocs->folder_urls))
        unmodelled(reading, REACH_FILES, "value of", "use_directory_urls");
    PUSH(reader->arena, &mkdocs->excluded, ".*");
    PUSH(reader->arena, &mkdocs->excluded, "/templates/");
    add_patterns(reader->arena, setting(reading, "exclude_docs"), &mkdocs->excluded);
    add_patterns(reader->arena, setting(reading, "draft_docs"), &mkdocs->drafts);
    add_patterns(reader->arena, setting(reading, "not_in_nav"), &mkdocs->unlisted);
    if (theme)
        mkdocs->theme_folder =
            source_path(reader->arena, reader->source, reading->site->root, theme);
    reading->site->url_path = site_url_path(reader->arena, text_setting(reading, "site_url"));
}

void mkdocs_read(const struct site_reader *reader, struct site *site)
{
    struct mkdocs *mkdocs = NEW(reader->arena, struct mkdocs);
    struct mkdocs_reader reading = {reader, site, mkdocs};

    site->settings = mkdocs;
    mkdocs->headings.separator = mkdocs->tabs.separator = "-";
    read_layers(&reading, site->marker);
    reading.layer = reading.layers.items;
    read_files(&reading);
    host_redirects_read(reader, site, site->content);

    /* Zensical turns these on when its settings name none. */
    if (text_starts(path_name(site->marker), "zensical") &&
        !setting(&reading, "markdown_extensions")) {
        EACH_NAME (name, LIST("extra", "emoji", "smartsymbols", "tabbed"))
            read_extension(&reading, *name, NULL);
    }
    read_merged(&reading, "markdown_extensions", read_extension);
    read_merged(&reading, "plugins", read_plugin);
    read_merged(&reading, "hooks", read_hook);
    if (reading.symbols.count)
        mkdocs->symbols = strings_join(reader->arena, &reading.symbols, "|");

    const struct yaml *navigation = setting(&reading, "nav");

    if (navigation && navigation->children.count) {
        site->lists_pages = reading.has_navigation_plugin;
        read_navigation(&reading, navigation);
    }
}
