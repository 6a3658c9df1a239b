#include "corpus/sites/signs.h"

#include "corpus/links/address.h"
#include "corpus/sites/generators/generator.h"

#include <strings.h>

enum {
    MOST_STEPS_UP = 8,
    PAGES_FOR_A_HABIT = 3,
};

/* Settings files that only site generators have. */
static const char *const generator_files[] = {
    ".eleventy.js",    "eleventy.config.*",
    "quartz.config.*", "rspress.config.*",
    "gatsby-config.*", "_quarto.yml",
    "docfx.json",      ".gitbook.yaml",
    "book.json",       "retype.y*ml",
    "pelicanconf.py",  "antora.yml",
    ".vuepress",       "theme.config.*",
    "myst.yml",        "_bookdown.yml",
    "_pkgdown.yml",    "writerside.cfg",
    "docs.yml",        "toc.yml",
    ".gitbook",        NULL,
};

/* What any site has among its pages, though a repository of code may have it at its root. */
static const char *const site_files[] = {
    "CNAME",       ".nojekyll",  "index.html", "package.json", "Gemfile", "netlify.toml",
    "vercel.json", "_redirects", "make.jl",    "_meta.*",      NULL,
};

/* Common names of a generator's settings file, and keys in it, for generators that groom does not
 * know. */
static const char *const settings_files[] = {
    "*config.*", "*.config", "*site*.*", "*docs*.*", "*.toml", "package.json", NULL,
};
static const char *const site_words[] = {
    "sidebar", "navbar",    "site_name",  "siteName",   "site_url", "siteUrl", "base_url",
    "baseURL", "permalink", "docs:build", "build:docs", "docs:dev", NULL,
};

/* Frontmatter that only a generator reads. */
static const char *const site_keys[] = {
    "layout",    "permalink", "sidebar_position", "sidebar_label",
    "nav_order", "weight",    "ms.topic",         NULL,
};

static bool matches_any(const char *const *patterns, const char *name)
{
    EACH_NAME (pattern, patterns) {
        if (glob_match(*pattern, name))
            return true;
    }
    return false;
}

static bool speaks_of_a_site(const struct site_reader *reader, const char *path)
{
    struct str text = site_read(reader, path);

    EACH_NAME (word, site_words) {
        if (str_find(text, str_of(*word)))
            return true;
    }
    return false;
}

/* A program's own settings, such as ".kilnpress/config.ts", are a sign whatever they say. */
static bool holds_script_settings(const struct site_reader *reader, const char *folder)
{
    EACH_NAME (name, LIST("config.js", "config.mjs", "config.ts", "config.mts")) {
        if (site_kind(reader, path_join(reader->arena, folder, *name)) == FILE_REGULAR)
            return true;
    }
    return false;
}

/* `is_root` tells the repository's root, which holds the settings of much besides the pages. */
static bool is_sign(const struct site_reader *reader, const char *path, bool is_root)
{
    const char *name = path_name(path);

    if (path_is_page(name) || text_equal(name, ".git"))
        return false;
    if (matches_any(generator_files, name) || text_equal(name, "CNAME"))
        return true;
    if (!is_root && (matches_any(site_files, name) || glob_match("*.config.*", name)))
        return true;
    if (name[0] == '.' && holds_script_settings(reader, path))
        return true;
    return matches_any(settings_files, name) && speaks_of_a_site(reader, path);
}

static const char *sign_among_files(const struct site_reader *reader)
{
    const struct source *source = reader->source;
    const char *folder = "";

    for (int step = 0; folder && step <= MOST_STEPS_UP; step++) {
        const char *above = source_path(reader->arena, source, folder, "..");
        struct strings names = source->names(source->context, reader->arena, folder);

        EACH (name, &names) {
            const char *path = path_join(reader->arena, folder, *name);

            if (is_sign(reader, path, !above || source->outside_git))
                return path;
        }
        /* Outside git, the folders above may be anyone's. */
        folder = source->outside_git && step > 0 ? NULL : above;
    }
    return NULL;
}

/* A link to a page without its ending is dead on a forge and in an editor, so an author who mostly
 * writes those reads the pages somewhere else. */
static bool links_by_url(const struct snapshot *snapshot)
{
    size_t urls = 0;
    size_t files = 0;

    EACH (node, &snapshot->nodes) {
        for (size_t i = 0; i < node->page->links.count; i++) {
            const struct link *link = &node->page->links.items[i];
            const struct target *target = &node->targets[i];
            bool is_article = target->page && !path_is_folder_page(target->path);

            if (link->form == LINK_WIKI || link->include || *link->target == '#' ||
                !(is_article || target->state == TARGET_NO_FILE))
                continue;

            AUTO_ARENA struct arena *scratch = arena_new();
            const char *path = address_of(scratch, link).path;

            if (path && address_is_url(path) && !path_is_auxiliary(node->page->path))
                urls++;
            else
                files++;
        }
    }
    return urls > files;
}

static const char *site_key_of(const struct page *page)
{
    EACH_NAME (key, site_keys) {
        if (page_field(page, *key))
            return *key;
    }
    return NULL;
}

/* <doc:Name> and <xref:Name> lead somewhere only after a build. */
static bool links_to_symbols(const struct page *page)
{
    EACH (link, &page->links)
        if (text_starts(link->target, "doc:") || text_starts(link->target, "xref:"))
            return true;
    return false;
}

/* GitBook writes this file, and often no settings. */
static bool is_gitbook_summary(const struct page *page)
{
    return text_equal(page->path, "SUMMARY.md") && text_equal(page->title, "Table of contents");
}

/* A vault's links have no endings, and its notes have properties of any name. */
static const char *sign_among_pages(struct arena *arena, const struct snapshot *snapshot)
{
    size_t enough = size_min(PAGES_FOR_A_HABIT, (snapshot->nodes.count + 1) / 2);
    size_t with_keys = 0;

    if (snapshot->profile->links_by_name)
        return NULL;
    EACH (node, &snapshot->nodes) {
        const struct page *page = node->page;
        const char *key = site_key_of(page);

        if (path_is_auxiliary(page->path))
            continue;
        if (strcasecmp(path_extension(page->path), ".mdx") == 0)
            return page->path;
        if (is_gitbook_summary(page) || links_to_symbols(page))
            return page->path;
        if (key && ++with_keys >= enough)
            return text_format(arena, "`%s` in the frontmatter of %s", key, page->path);
    }
    return links_by_url(snapshot) ? "most links have no '.md'" : NULL;
}

/* True when the profile stands for one program, whose rules it has. */
static bool is_modelled(const struct snapshot *snapshot)
{
    return snapshot->profile->rendered || snapshot->profile->read_settings ||
           snapshot->policy.profile;
}

static bool is_settings_of_site(const struct site_reader *reader, const char *path)
{
    const char *name = path_name(path);

    for (const struct profile *const *profile = profiles; *profile; profile++) {
        EACH_NAME (marker, (*profile)->markers) {
            if ((*profile)->rendered && text_equal(*marker, name) &&
                (!(*profile)->is_marker || (*profile)->is_marker(reader, path)))
                return true;
        }
    }
    return matches_any(generator_files, name);
}

struct strings signs_of_inner_sites(struct arena *arena, const struct snapshot *snapshot)
{
    struct site_reader reader = {arena, snapshot->source};
    struct strings folders = {0};

    if (is_modelled(snapshot))
        return folders;
    EACH (file, &snapshot->files) {
        /* Some generators keep their settings in a hidden folder, such as .vitepress. */
        const char *hidden = strstr(file->path, "/.");
        const char *path = file->path;

        if (!strchr(path, '/') || path_is_page(path))
            continue;
        if (hidden)
            path = str_copy(
                arena, (struct str){path, (size_t)(hidden - path) + 1 + strcspn(hidden + 1, "/")});
        if (is_settings_of_site(&reader, path) && !strings_has(&folders, path_folder(arena, path)))
            PUSH(arena, &folders, path_folder(arena, path));
    }
    return folders;
}

const char *sign_of_generator(struct arena *arena, const struct snapshot *snapshot)
{
    if (is_modelled(snapshot))
        return NULL;

    const char *sign = sign_among_files(&(struct site_reader){arena, snapshot->source});

    return sign ? sign : sign_among_pages(arena, snapshot);
}
