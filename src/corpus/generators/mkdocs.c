/* MkDocs, and Zensical, which reads the same settings. */
#include "base/path.h"
#include "corpus/anchors.h"
#include "corpus/frontmatter.h"
#include "corpus/generators/generator.h"

static void read_navigation(const struct site_reader *reader, const struct yaml *node,
                            struct site *site)
{
    const char *text = yaml_text(node);

    EACH (child, &node->children)
        read_navigation(reader, child, site);
    if (!text || strchr(text, ':') || text[0] == '/')
        return;

    /* Plugins fill in "...", a folder or a pattern. */
    if (text_starts(text, "...") || strchr(text, '*') || !path_is_page(path_name(text))) {
        site->lists_pages = true;
        return;
    }

    const char *path = source_path(reader->arena, reader->source, site->content, text);

    if (path)
        PUSH(reader->arena, &site->navigation,
             (struct navigation_entry){text, path, node->text_line});
}

static void read_mkdocs(const struct site_reader *reader, struct site *site)
{
    struct str text = site_read(reader, site->marker);
    const struct yaml *settings = text_ends(site->marker, ".toml")
                                      ? simple_fields(reader->arena, text, '=')
                                      : yaml_read(reader->arena, text, &site->problem);
    const struct yaml *navigation = yaml_get(settings, "nav");

    site->custom_slugs = str_find(text, str_of("slugify")) != NULL;
    site->url_path = site_url_path(reader->arena, yaml_text(yaml_get(settings, "site_url")));
    if (navigation && navigation->children.count) {
        site->lists_pages = false;
        read_navigation(reader, navigation, site);
    }
}

static struct strings mkdocs_slugs(struct arena *arena, const struct site *site,
                                   const struct page *page)
{
    return page_slugs(arena, page, site->custom_slugs ? SLUG_GITHUB : SLUG_MKDOCS);
}

const struct profile mkdocs_profile = {
    .name = "mkdocs",
    .title = "MkDocs",
    .markers = LIST("mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml"),
    .content = "docs",
    .content_key = "docs_dir",
    .entries = LIST("index.md", "README.md"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .read_settings = read_mkdocs,
    .slugs = mkdocs_slugs,
};
