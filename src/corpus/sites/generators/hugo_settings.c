/* Reads Hugo's settings, from one file or from config/, and looks through its themes and layouts.
 */
#include "corpus/sites/generators/host_redirects.h"
#include "corpus/sites/generators/hugo.h"
#include "corpus/sites/generators/settings_tree.h"

#include <strings.h>

struct hugo_reader {
    const struct site_reader *reader;
    struct site *site; /* NULL while only the pages' folder is wanted */
    struct hugo *hugo;
    const char *root;
};

static const char *below(const struct hugo_reader *reading, const char *folder, const char *name)
{
    return folder && name
               ? source_path(reading->reader->arena, reading->reader->source, folder, name)
               : NULL;
}

static struct strings files_in(const struct hugo_reader *reading, const char *folder)
{
    const struct source *source = reading->reader->source;

    if (site_kind(reading->reader, folder) != FILE_FOLDER)
        return (struct strings){0};
    return source->list(source->context, reading->reader->arena, folder);
}

/* Later values win, and maps are merged. */
static void merge(struct arena *arena, struct yaml *into, const struct yaml *from)
{
    EACH (child, &from->children) {
        struct yaml *known = (struct yaml *)yaml_get(into, child->key);

        if (known && known->kind == YAML_MAP && child->kind == YAML_MAP)
            merge(arena, known, child);
        else if (known)
            *known = *child;
        else
            PUSH(arena, &into->children, *child);
    }
}

static const struct yaml *under_key(struct arena *arena, const char *key, const struct yaml *tree)
{
    struct yaml *map = NEW(arena, struct yaml);

    map->kind = YAML_MAP;
    PUSH(arena, &map->children, *tree);
    map->children.items[0].key = key;
    return map;
}

/* In config/, markup.toml holds what is under `markup`, and permalinks.fr.toml one language's. */
static void merge_file(const struct hugo_reader *reading, struct yaml *config, const char *path)
{
    struct arena *arena = reading->reader->arena;
    const char *stem = path_stem(arena, path);
    const char *key = path_stem(arena, stem);

    if (!name_among(path_extension(path), LIST(".toml", ".yaml", ".yml", ".json")))
        return;

    const struct yaml *tree = site_tree(reading->reader, reading->site, path);

    if (!tree || tree->kind != YAML_MAP)
        return;
    if (*path_extension(stem) && strcasecmp(key, "languages") == 0)
        key = "config";
    if (!name_among(key, LIST("hugo", "config")) && !yaml_get(tree, key))
        tree = under_key(arena, key, tree);
    if (*path_extension(stem))
        tree = under_key(arena, "languages", under_key(arena, path_extension(stem) + 1, tree));
    merge(arena, config, tree);
}

static const struct yaml *read_config(const struct hugo_reader *reading, const char *marker)
{
    struct yaml *config = NEW(reading->reader->arena, struct yaml);

    config->kind = YAML_MAP;
    EACH_NAME (name, LIST("config.json", "config.yml", "config.yaml", "config.toml")) {
        const char *path = below(reading, reading->root, *name);

        if (text_ends(marker, "_default") && site_kind(reading->reader, path) == FILE_REGULAR)
            merge_file(reading, config, path);
    }
    if (!text_ends(marker, CONFIG_FILE))
        merge_file(reading, config, marker);
    EACH_NAME (name, LIST("config/_default", "config/production")) {
        const char *folder = below(reading, reading->root, *name);
        struct strings files = files_in(reading, folder);

        strings_sort(&files);
        EACH (file, &files)
            merge_file(reading, config, below(reading, folder, *file));
    }
    return config;
}

static void add_content(const struct hugo_reader *reading, const char *name, const char *target,
                        const char *language)
{
    const char *folder = below(reading, reading->root, name);

    if (folder)
        PUSH(reading->reader->arena, &reading->hugo->content,
             (struct content_folder){folder, target, language});
}

static void add_static(const struct hugo_reader *reading, const char *folder, const char *url)
{
    if (folder)
        PUSH(reading->reader->arena, &reading->hugo->statics, (struct mount){folder, url});
}

static void unmodelled(const struct hugo_reader *reading, unsigned reach, const char *kind,
                       const char *name)
{
    if (reading->site)
        site_unmodelled(reading->reader, reading->site, reach, "the %s '%s' (%s)", kind, name,
                        reading->site->marker);
}

/* Pages that are mounted from outside the wiki have URLs that groom does not know. */
static void read_mount(const struct hugo_reader *reading, const struct yaml *mount)
{
    struct arena *arena = reading->reader->arena;
    const char *source = yaml_text(yaml_get(mount, "source"));
    const char *written = yaml_text(yaml_get(mount, "target"));
    struct strings languages = yaml_texts(arena, yaml_at(mount, "sites.matrix.languages"));

    if (!source || !written)
        return;

    const char *target = path_clean(arena, written);
    const char *folder = below(reading, reading->root, source);
    bool is_content = path_inside("content", target) != NULL;
    bool is_static = path_inside("static", target) != NULL;
    bool overlaps = folder && (!path_inside("..", folder) || !folder[strspn(folder, "./")]);

    if (is_content)
        add_content(reading, source, path_inside("content", target),
                    languages.count == 1 ? languages.items[0] : yaml_text(yaml_get(mount, "lang")));
    if (is_static)
        add_static(reading, folder, path_inside("static", target));
    if ((is_content && !overlaps) ||
        (is_static && !text_equal(source, "static") && strstr(source, "node_modules")))
        unmodelled(reading, REACH_FILES, "mount of", source);
}

static void read_folders(const struct hugo_reader *reading)
{
    struct arena *arena = reading->reader->arena;
    struct hugo *hugo = reading->hugo;
    const struct yaml *languages = yaml_get(hugo->config, "languages");
    const struct yaml *mounts = yaml_at(hugo->config, "module.mounts");
    const char *content = yaml_text(yaml_get(hugo->config, "contentDir"));
    struct strings statics = yaml_texts(arena, yaml_get(hugo->config, "staticDir"));

    for (size_t i = 0; mounts && i < mounts->children.count; i++)
        read_mount(reading, &mounts->children.items[i]);

    bool mounted = hugo->content.count > 0;

    for (size_t i = 0; languages && languages->kind == YAML_MAP && i < languages->children.count;
         i++) {
        const struct yaml *language = &languages->children.items[i];

        PUSH(arena, &hugo->languages, language->key);
        if (!mounted)
            add_content(reading, yaml_text(yaml_get(language, "contentDir")), "", language->key);
        EACH_NAME (key, LIST("baseURL", "permalinks", "staticDir", "uglyURLs")) {
            if (yaml_get(language, *key))
                unmodelled(reading, REACH_FILES, "language's own", *key);
        }
    }
    if (!mounted)
        add_content(reading, content ? content : "content", "", NULL);
    if (!statics.count)
        PUSH(arena, &statics, "static");
    EACH (name, &statics)
        add_static(reading, below(reading, reading->root, *name), "");
}

static const char *root_of(struct arena *arena, const char *marker)
{
    const char *folder = path_folder(arena, marker);

    return text_ends(marker, "config/_default") ? path_folder(arena, folder) : folder;
}

/* The first folder that holds the wiki, as content/ does where each language has one below it. */
const char *hugo_content(const struct site_reader *reader, const char *marker)
{
    struct hugo hugo = {0};
    struct hugo_reader reading = {reader, NULL, &hugo, root_of(reader->arena, marker)};

    hugo.config = read_config(&reading, marker);

    const char *own = yaml_text(yaml_get(hugo.config, "contentDir"));

    add_content(&reading, own, "", NULL);
    add_content(&reading, "content", "", NULL);
    read_folders(&reading);
    EACH (content, &hugo.content) {
        if (!content->folder[strspn(content->folder, "./")])
            return urls_inside(reader->arena, reader->source, reading.root, content->folder);
    }
    return own;
}

/* A heading hook that uses .Anchor keeps Hugo's ids. */
static void read_layouts(const struct hugo_reader *reading, const char *root)
{
    const char *folder = below(reading, root, "layouts");
    struct strings files = files_in(reading, folder);

    EACH (file, &files) {
        const char *path = below(reading, folder, *file);
        bool link = text_starts(path_name(*file), "render-link.");
        bool image = text_starts(path_name(*file), "render-image.");
        bool heading = text_starts(path_name(*file), "render-heading.") &&
                       !str_find(site_read(reading->reader, path), str_of(".Anchor"));

        reading->hugo->link_hook |= link;
        reading->hugo->image_hook |= image;
        if (link || image || heading)
            site_unmodelled(reading->reader, reading->site, heading ? REACH_ANCHORS : REACH_FILES,
                            "the render hook %s", path);
    }
}

/* A theme is known only when its files are in the repository and it brings no pages or modules. */
static void read_theme(const struct hugo_reader *reading, const char *name)
{
    const struct site_reader *reader = reading->reader;
    const char *themes = yaml_text(yaml_get(reading->hugo->config, "themesDir"));
    const char *folder =
        below(reading, below(reading, reading->root, themes ? themes : "themes"), name);
    bool known = site_kind(reader, below(reading, folder, "layouts")) == FILE_FOLDER;

    EACH_NAME (sign, LIST("content", "go.mod", ".git"))
        known &= site_kind(reader, below(reading, folder, *sign)) == FILE_ABSENT;
    if (!known)
        unmodelled(reading, REACH_ALL, "theme or module", name);
    add_static(reading, below(reading, folder, "static"), "");
    read_layouts(reading, folder);
}

static void read_themes(const struct hugo_reader *reading)
{
    const struct yaml *config = reading->hugo->config;
    const struct yaml *imports = yaml_at(config, "module.imports");
    struct strings names = yaml_texts(reading->reader->arena, yaml_get(config, "theme"));

    for (size_t i = 0; imports && i < imports->children.count; i++) {
        const char *path = yaml_text(yaml_get(&imports->children.items[i], "path"));

        if (path && !yaml_flag(yaml_get(&imports->children.items[i], "disable"), false))
            PUSH(reading->reader->arena, &names, path);
    }
    EACH (name, &names)
        read_theme(reading, *name);
    read_layouts(reading, reading->root);
}

/* Hugo's own hooks are on by default in a site with several languages. */
static bool uses_embedded_hook(const struct hugo *hugo, const char *kind)
{
    const struct yaml *hook = yaml_get(yaml_at(hugo->config, "markup.goldmark.renderHooks"), kind);
    const char *use = yaml_text(yaml_get(hook, "useEmbedded"));

    if (use && !text_equal(use, "auto"))
        return !text_equal(use, "never");
    return yaml_flag(yaml_get(hook, "enableDefault"), hugo->languages.count > 1);
}

static void read_markup(const struct hugo_reader *reading)
{
    struct hugo *hugo = reading->hugo;
    const struct yaml *goldmark = yaml_at(hugo->config, "markup.goldmark");
    const struct yaml *typographer = yaml_at(goldmark, "extensions.typographer");
    const char *handler = yaml_text(yaml_at(hugo->config, "markup.defaultMarkdownHandler"));
    const char *ids = yaml_text(yaml_at(goldmark, "parser.autoIDType"));

    if (!ids)
        ids = yaml_text(yaml_at(goldmark, "parser.autoHeadingIDType"));
    if (text_equal(ids, "github-ascii"))
        hugo->ids = HUGO_IDS_ASCII;
    else if (text_equal(ids, "blackfriday"))
        hugo->ids = HUGO_IDS_BLACKFRIDAY;
    if (handler && strcasecmp(handler, "goldmark") != 0)
        unmodelled(reading, REACH_ANCHORS, "markdown handler", handler);
    hugo->smart_dashes =
        yaml_flag(typographer, true) && !yaml_flag(yaml_get(typographer, "disable"), false);
    hugo->link_hook |= uses_embedded_hook(hugo, "link");
    hugo->image_hook |= uses_embedded_hook(hugo, "image");
}

static void check_permalinks(const struct hugo_reader *reading, const struct yaml *node)
{
    if (yaml_text(node) && !hugo_knows_pattern(reading->reader->arena, node->text))
        unmodelled(reading, REACH_FILES, "permalink", node->text);
    for (size_t i = 0; node && node->kind == YAML_MAP && i < node->children.count; i++)
        check_permalinks(reading, &node->children.items[i]);
    if (node && node->kind == YAML_LIST)
        unmodelled(reading, REACH_FILES, "list under", "permalinks");
}

static void read_urls(const struct hugo_reader *reading)
{
    struct arena *arena = reading->reader->arena;
    struct hugo *hugo = reading->hugo;
    const struct yaml *taxonomies = yaml_get(hugo->config, "taxonomies");
    const char *language = yaml_text(yaml_get(hugo->config, "defaultContentLanguage"));
    struct strings dates = yaml_texts(arena, yaml_at(hugo->config, "frontmatter.date"));

    hugo->default_language = language ? language : "en";
    reading->site->url_path = site_url_path(arena, yaml_text(yaml_get(hugo->config, "baseURL")));
    check_permalinks(reading, yaml_get(hugo->config, "permalinks"));
    if (strings_has(&dates, ":filename"))
        unmodelled(reading, REACH_FILES, "source of dates and slugs", ":filename");
    EACH_NAME (key, LIST("versions", "roles")) {
        if (yaml_get(hugo->config, *key))
            unmodelled(reading, REACH_FILES, "setting", *key);
    }
    if (!taxonomies) {
        PUSH(arena, &hugo->taxonomies, "tags");
        PUSH(arena, &hugo->taxonomies, "categories");
    }
    for (size_t i = 0; taxonomies && i < taxonomies->children.count; i++) {
        if (yaml_text(&taxonomies->children.items[i]))
            PUSH(arena, &hugo->taxonomies, taxonomies->children.items[i].text);
    }
    EACH (file, &reading->reader->source->files) {
        if (text_starts(path_name(file->path), "_content.") && text_ends(file->path, ".gotmpl"))
            site_unmodelled(reading->reader, reading->site, REACH_FILES, "the content adapter %s",
                            file->path);
    }
}

void hugo_read(const struct site_reader *reader, struct site *site)
{
    struct hugo *hugo = NEW(reader->arena, struct hugo);
    struct hugo_reader reading = {reader, site, hugo, site->root};

    site->settings = hugo;
    hugo->source = memcpy(NEW(reader->arena, struct source), reader->source, sizeof *hugo->source);
    hugo->config = read_config(&reading, site->marker);
    if (text_ends(site->marker, CONFIG_FILE))
        add_content(&reading, "", "", NULL);
    read_folders(&reading);
    read_urls(&reading);
    read_themes(&reading);
    read_markup(&reading);
    host_redirects_read(reader, site, below(&reading, site->root, "static"));
}
