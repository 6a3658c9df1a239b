/* MkDocs, and Zensical, which reads the same settings. It turns a markdown link that names a file
 * into that file's URL, and leaves every other link, and all HTML, as it is written. */
#include "corpus/sites/generators/mkdocs.h"

#include "corpus/links/address.h"
#include "corpus/sites/generators/url_table.h"

/* As in .gitignore, the last pattern that matches decides. */
static bool matches(const struct strings *patterns, const char *name)
{
    bool matched = false;

    EACH (pattern, patterns) {
        bool negated = **pattern == '!';

        if (glob_covers(*pattern + negated, name))
            matched = !negated;
    }
    return matched;
}

const char *mkdocs_translation(struct arena *arena, const struct mkdocs *mkdocs, const char *name,
                               size_t language)
{
    const char *locale = mkdocs->languages.items[language];
    const char *extension = path_extension(name);

    if (mkdocs->language_folders)
        return path_join(arena, locale, name);
    return text_format(arena, "%.*s.%s%s", (int)(strlen(name) - strlen(extension)), name, locale,
                       extension);
}

/* A file's name without its language, and that language's index. */
struct neutral {
    const char *name;
    size_t language;
};

static struct neutral neutral_of(struct arena *arena, const struct mkdocs *mkdocs, const char *name)
{
    for (size_t i = 0; i < mkdocs->languages.count; i++) {
        const char *locale = mkdocs->languages.items[i];
        const char *ending = text_format(arena, ".%s%s", locale, path_extension(name));

        if (mkdocs->language_folders && path_inside(locale, name))
            return (struct neutral){path_inside(locale, name), i};
        if (!mkdocs->language_folders && text_ends(name, ending))
            return (struct neutral){text_format(arena, "%.*s%s",
                                                (int)(strlen(name) - strlen(ending)), name,
                                                path_extension(name)),
                                    i};
    }
    return (struct neutral){name, 0};
}

static const char *url_of(struct arena *arena, const struct mkdocs *mkdocs, struct neutral file)
{
    const char *name =
        path_join(arena, file.language ? mkdocs->languages.items[file.language] : "", file.name);

    if (!names_page_file(name) || text_ends(name, ".mdx"))
        return name;

    const char *folder = path_folder(arena, name);
    const char *stem = path_stem(arena, name);
    bool is_index = text_equal(stem, "index") || text_equal(stem, "README");

    if (!mkdocs->folder_urls)
        return path_join(arena, folder, text_format(arena, "%s.html", is_index ? "index" : stem));
    if (!is_index)
        folder = path_join(arena, folder, stem);
    return text_format(arena, "%s%s", folder, *folder ? "/" : "");
}

static const char *name_of(struct arena *arena, const struct snapshot *snapshot, const char *path)
{
    return urls_inside(arena, snapshot->source, snapshot->site.content, path);
}

static const char *why_unbuilt(struct arena *arena, const struct snapshot *snapshot,
                               const char *path, const char *name)
{
    const struct mkdocs *mkdocs = snapshot->site.settings;

    if (matches(&mkdocs->excluded, name))
        return "MkDocs leaves it out of the site (see exclude_docs)";
    if (matches(&mkdocs->drafts, name))
        return "MkDocs does not publish drafts (see draft_docs)";
    if (text_equal(path_name(path), "README.md") &&
        snapshot_page(snapshot, path_join(arena, path_folder(arena, path), "index.md")))
        return "MkDocs builds the index.md beside it in its place";
    return NULL;
}

/* Each language shows the default one's file where it has none of its own. */
static void add_files(struct url_table *urls, const struct snapshot *snapshot, size_t fallback_for)
{
    struct arena *arena = urls->by_url.arena;
    const struct mkdocs *mkdocs = snapshot->site.settings;

    EACH (file, &snapshot->files) {
        const char *name = name_of(arena, snapshot, file->path);
        struct neutral neutral = name ? neutral_of(arena, mkdocs, name) : (struct neutral){0};

        if (!name || (fallback_for && neutral.language))
            continue;
        neutral.language += fallback_for;
        urls_add(urls, (struct built_file){file->path, url_of(arena, mkdocs, neutral),
                                           why_unbuilt(arena, snapshot, file->path, name)});
    }
}

static const void *mkdocs_table(struct arena *arena, const struct snapshot *snapshot)
{
    const struct mkdocs *mkdocs = snapshot->site.settings;
    struct url_table *urls = urls_new(arena);

    for (size_t language = 0; !language || language < mkdocs->languages.count; language++)
        add_files(urls, snapshot, language);
    EACH (old, &mkdocs->redirected)
        urls_add(urls, (struct built_file){NULL, url_of(arena, mkdocs, (struct neutral){*old})});
    EACH (url, &mkdocs->generated)
        urls_add(urls, (struct built_file){NULL, *url});
    EACH_NAME (url, LIST("sitemap.xml", "sitemap.xml.gz", "404.html", "search/search_index.json"))
        urls_add(urls, (struct built_file){NULL, *url});
    if (mkdocs->theme_folder)
        PUSH(arena, &urls->mounts, (struct mount){mkdocs->theme_folder, ""});
    return urls;
}

/* The file that a relative markdown link names: in the page's language, or else in the default. */
static struct place named_file(const struct query *query, const char *path)
{
    struct arena *arena = query->arena;
    const struct site *site = &query->snapshot->site;
    const struct mkdocs *mkdocs = site->settings;
    const char *whole = query_below(query, query->folder, path);
    const char *name = whole ? name_of(arena, query->snapshot, whole) : NULL;
    const char *from = name_of(arena, query->snapshot, query->from->path);
    struct place place = {0};

    if (name && from && mkdocs->languages.count) {
        struct neutral wanted = neutral_of(arena, mkdocs, name);
        size_t own = text_equal(wanted.name, name) ? neutral_of(arena, mkdocs, from).language
                                                   : wanted.language;
        const char *tries[] = {mkdocs_translation(arena, mkdocs, wanted.name, own), wanted.name,
                               mkdocs_translation(arena, mkdocs, wanted.name, 0)};

        for (size_t i = 0; !place.path && i < COUNT_OF(tries); i++)
            place = query_file(query, query_below(query, site->content, tries[i]));
    }
    if (whole && !place.path)
        place = query_file(query, whole);
    if (name && !place.path && mkdocs->theme_folder)
        place = query_file(query, query_below(query, mkdocs->theme_folder, name));
    return place;
}

static bool mkdocs_resolve(const struct query *query, const struct link *link, struct target *out)
{
    const char *path = urls_link_path(query, link);
    bool markdown = link->form != LINK_HTML;

    if (!path)
        return false;
    if (markdown && path[0] != '/' && urls_target(query, link, named_file(query, path), out))
        return true;
    if (markdown && path[0] == '/' && names_page_file(path))
        return urls_target(query, link, find_by_path(query, path), out);
    return urls_resolve(query, link, path, out);
}

/* A link between translations leaves out the language. */
static bool spell_translation(const struct query *query, const struct link *link, const char *to,
                              struct strings *out)
{
    struct arena *arena = query->arena;
    const struct mkdocs *mkdocs = query->snapshot->site.settings;
    const char *from = name_of(arena, query->snapshot, query->from->path);
    const char *name = name_of(arena, query->snapshot, to);

    if (!from || !name || !mkdocs->languages.count)
        return false;

    const char *ways[] = {
        path_relative(arena, path_folder(arena, neutral_of(arena, mkdocs, from).name),
                      neutral_of(arena, mkdocs, name).name),
        path_relative(arena, path_folder(arena, from), name),
    };

    for (size_t i = 0; i < COUNT_OF(ways); i++)
        PUSH(arena, out, address_encode(arena, link->form, ways[i], link->target));
    return true;
}

static bool mkdocs_spell(const struct query *query, const struct link *link, const char *to,
                         struct strings *out)
{
    const char *old = urls_link_path(query, link);

    if (!old)
        return false;
    if (link->form != LINK_HTML && old[0] != '/' && (names_page_file(old) || !names_page_file(to)))
        return spell_translation(query, link, to, out);
    return !names_page_file(old) && urls_spell(query, link, to, out);
}

/* A translation is listed through the default language's page. */
static bool mkdocs_is_unlisted(struct arena *arena, const struct snapshot *snapshot,
                               const char *path)
{
    const struct mkdocs *mkdocs = snapshot->site.settings;
    const char *name = snapshot->site.lists_pages ? NULL : name_of(arena, snapshot, path);

    return name && (matches(&mkdocs->unlisted, name) || matches(&mkdocs->excluded, name) ||
                    matches(&mkdocs->drafts, name) || neutral_of(arena, mkdocs, name).language);
}

const struct profile mkdocs_profile = {
    .name = "mkdocs",
    .title = "MkDocs",
    .markers = LIST("mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml"),
    .content = "docs",
    .entries = LIST("index.md", "README.md"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .find_content = mkdocs_content,
    .read_settings = mkdocs_read,
    .slugs = mkdocs_slugs,
    .more_anchors = mkdocs_anchors,
    .may_gain_anchor = mkdocs_may_gain,
    .is_unlisted = mkdocs_is_unlisted,
    .build_table = mkdocs_table,
    .resolve = mkdocs_resolve,
    .spell = mkdocs_spell,
};
