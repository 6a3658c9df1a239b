/* Sites whose links are URLs, judged by what the site serves there and not by where files lie.
 *
 * A generator gives the rules and reads its settings into a `struct served`; its profile then takes
 * the three hooks at the end. A URL here starts with "/", is not encoded, and leaves out the site's
 * base. A link that names an existing file exactly is never dead, as it works on a forge. */
#pragma once

#include "corpus/sites/generators/generator.h"
#include "corpus/sites/generators/script.h"

struct served;

/* Only `url_of` is required. */
struct url_rules {
    /* NULL for a page that has no place on the site. `name` counts from the repository's root. */
    const char *(*url_of)(struct arena *arena, const struct served *served, const char *name,
                          const struct page *page);
    /* The URL whose page is shown at `url` when that has none of its own, or NULL. */
    const char *(*fallback)(struct arena *arena, const struct served *served, const char *url);
    /* What the build makes of the fragment in a markdown link. */
    const char *(*built_fragment)(struct arena *arena, const char *fragment);
    const char *const *components; /* the generator's own, which bring no unknown anchors */
    bool adds_base;                /* the build puts the base before a link that starts with "/" */
    bool md_names_url;             /* a link to a.md means the URL of that name */
    bool md_names_file;            /* a link to a.md means the file, by the usual search */
    bool folders_lead_on;          /* a folder's URL may lead to its first page */
    bool has_drafts;               /* `draft: true` keeps a page out of the built site */
    bool slash_matters;            /* a.md and a/index.md have different URLs */
};

struct served {
    const struct url_rules *rules;
    const char *prefix;       /* the wiki's path in its repository */
    const char *content;      /* the pages' folder, from the repository's root */
    bool either_slash;        /* the host decides whether a page's URL ends in a slash */
    bool checks_links;        /* the build fails on a markdown link to what it does not serve */
    struct strings public;    /* the folders that are served from "/" */
    struct strings left_out;  /* globs, from `content`, of the pages that are not built */
    struct strings uncertain; /* globs of URLs that may exist */
    struct map others;        /* a URL to its file, for all but the wiki's pages */
    struct map redirects;     /* a URL to the file that redirects it */
    const void *own;          /* the generator's other settings */
};

/* served_settings.c: reading. Paths count from the wiki's root. */

/* Starts `site->settings`, and takes the marker's folder as the site's root. */
struct served *served_new(const struct site_reader *reader, struct site *site,
                          const struct url_rules *rules);

/* A path from the repository's root; and where `relative` leads from the site's root, or NULL. */
const char *served_name(struct arena *arena, const struct served *served, const char *path);
const char *served_path(const struct site_reader *reader, const struct site *site,
                        const char *relative);

/* For find_content(): `content` from the folder where the search for `marker` started. */
const char *served_content(struct arena *arena, const char *marker, const char *content);

/* The files below a folder, which may be NULL or absent, with paths from there. */
struct strings served_files(const struct site_reader *reader, const char *folder);

/* The settings that the marker exports. Records a wrapper around them that is not `harmless`, and
 * settings that cannot be read. */
struct js served_read_config(const struct site_reader *reader, struct site *site, struct js file,
                             const char *const *harmless);

/* A string setting, or `usual` without one. One that is computed is recorded. */
const char *served_setting(const struct site_reader *reader, struct site *site, struct js settings,
                           const char *keys, const char *usual);
void served_computed(const struct site_reader *reader, struct site *site, unsigned reach,
                     const char *key);
void served_read_base(const struct site_reader *reader, struct site *site, struct js settings,
                      const char *key);

/* Records each plugin that matches none of the globs in `harmless`. */
void served_check_plugins(const struct site_reader *reader, struct site *site, unsigned reach,
                          struct strings plugins, const char *const *harmless);

/* `url` may hold parameters, as in "/a/:name", "/a/[name]" or with a star. */
void served_add_file(struct served *served, const char *url, const char *path);
void served_add_redirect(struct served *served, const char *url, const char *path);

/* The pages below `folder` that the wiki does not hold. Their frontmatter is not read. */
void served_add_outside_pages(const struct site_reader *reader, struct served *served,
                              const char *folder);

/* Pages that are programs, such as src/pages/a.jsx for /a. */
void served_add_custom_pages(const struct site_reader *reader, struct served *served,
                             const char *folder);

/* From _redirects, netlify.toml and vercel.json. Call it once `public` and the base are known. */
void served_add_host_redirects(const struct site_reader *reader, const struct site *site,
                               struct served *served);

/* Lists the page that a sidebar's `entry` names by the URL `url`. If no file has that name, the
 * entry is dead only where `must_exist`, as frontmatter can rename a page on some sites. Call it
 * last, when all else that the site serves is known. */
void served_add_sidebar_entry(const struct site_reader *reader, struct site *site, struct js entry,
                              const char *url, bool must_exist);

/* served.c: links. */

/* "a/b.md" gives "/a/b". */
const char *url_without_extension(struct arena *arena, const char *name);

/* "/a/index" gives "/a/". */
const char *url_without_index(struct arena *arena, const char *url);

/* The form in which URLs are compared. */
const char *served_key(struct arena *arena, const struct served *served, const char *url);

/* True when the URL with this key matches one of `uncertain`. */
bool served_is_uncertain(const struct served *served, const char *key);

const void *served_table(struct arena *arena, const struct snapshot *snapshot);
bool served_resolve(const struct query *query, const struct link *link, struct target *out);
bool served_spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out);
