/* What the parts of the Hugo model share: its settings, and the URLs and anchors that they give. */
#pragma once

#include "corpus/sites/generators/generator.h"
#include "corpus/sites/generators/url_table.h"

enum hugo_ids {
    HUGO_IDS_GITHUB,
    HUGO_IDS_ASCII,
    HUGO_IDS_BLACKFRIDAY,
};

struct content_folder {
    const char *folder;
    const char *target;   /* the section that it is mounted as, or "" */
    const char *language; /* or NULL */
};

struct hugo {
    const struct source *source;
    const struct yaml *config; /* all of its files, merged */
    struct {
        VEC(struct content_folder);
    } content;
    struct mounts statics;
    struct strings languages;
    struct strings taxonomies;
    const char *default_language;
    bool link_hook; /* markdown links are looked up as `ref` looks them up */
    bool image_hook;
    bool smart_dashes;
    enum hugo_ids ids;
};

/* hugo_settings.c */
const char *hugo_content(const struct site_reader *reader, const char *marker);
void hugo_read(const struct site_reader *reader, struct site *site);

/* hugo_urls.c */

/* Where a file stands in the site's tree of content. */
struct hugo_name {
    const char *name; /* without its language; NULL for a file that is not content */
    const char *language;
};

struct hugo_name hugo_name_of(struct arena *arena, const struct hugo *hugo, const char *path);

/* Of a content file: its name as `ref` compares it, without its extension or a last "index". */
const char *hugo_logical(struct arena *arena, const char *name);

/* A URL for `text`, as Hugo makes it of a file's name, a slug or a term. */
const char *hugo_urlize(struct arena *arena, const struct hugo *hugo, const char *text);

/* A letter without its accents. */
int32_t hugo_without_accent(int32_t codepoint);

/* "" or a language's folder, such as "fr". */
const char *hugo_language_folder(const struct hugo *hugo, const char *language);

/* NULL when it cannot be known. `fields` is the page's frontmatter, and may be NULL. */
const char *hugo_page_url(struct arena *arena, const struct hugo *hugo, struct hugo_name file,
                          const struct yaml *fields);

/* False for a pattern under `permalinks` with a token that is not modelled. */
bool hugo_knows_pattern(struct arena *arena, const char *pattern);

/* hugo_anchors.c */
struct strings hugo_slugs(struct arena *arena, const struct site *site, const struct page *page);
struct strings hugo_anchors(struct arena *arena, const struct site *site, const struct page *page);
bool hugo_may_gain(const struct page *page, const char *fragment);

/* hugo.c */

/* The page that a `ref` names. Nothing for a wiki of another profile. */
struct place hugo_find_page(const struct query *query, const char *path);
