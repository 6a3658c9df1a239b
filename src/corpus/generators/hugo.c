/* Hugo. */
#include "corpus/generators/generator.h"

/* Many programs have a config.toml. */
static bool is_hugo_marker(const struct site_reader *reader, const char *marker)
{
    return !text_starts(path_name(marker), "config.") || site_setting(reader, marker, "baseURL");
}

static void read_hugo(const struct site_reader *reader, struct site *site)
{
    site->url_path = site_url_path(reader->arena, site_setting(reader, site->marker, "baseURL"));
}

const struct profile hugo_profile = {
    .name = "hugo",
    .title = "Hugo",
    .markers = LIST("hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config/_default",
                    "config.toml", "config.yaml", "config.yml"),
    .content = "content",
    .content_key = "contentDir",
    .assets = LIST("static", "assets"),
    .entries = LIST("_index.md", "index.md"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .links_from_root = true,
    .is_marker = is_hugo_marker,
    .read_settings = read_hugo,
};
