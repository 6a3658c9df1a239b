/* Profiles: the conventions of each kind of wiki, as rows of data.
 *
 * site.h chooses the row for a wiki. Those that take code are in generators/. */
#pragma once

#include "base/str.h"

struct link;
struct page;
struct query;
struct site;
struct site_reader;
struct snapshot;
struct target;

/* Loops over one of a profile's lists. */
#define EACH_NAME(name, list) for (const char *const *name = (list); (name) && *(name); (name)++)

/* A list ends with NULL, and any list or function may be left out. */
struct profile {
    const char *name;           /* for `profile` in the config */
    const char *title;          /* for people */
    const char *const *markers; /* the files or folders that announce it */
    const char *content;        /* the pages' folder beside the marker, by default */
    const char *content_key;    /* the marker's setting that moves that folder, or NULL */
    const char *const *assets;  /* folders beside the marker that are served from "/" */
    const char *const *entries; /* candidates for the entry page, best first */
    const char *const *required_pages;
    const char *schema; /* "groom", "okf" or NULL */
    bool lists_pages;   /* unless its settings say otherwise, its navigation is generated */
    bool rendered;      /* a generator serves each page at a URL, and has no wikilinks of its own */
    bool folder_urls;   /* a.md is served as a/, and links may be relative to that */
    bool rewrites_md;   /* a link to a.md becomes a.html, even where there is no such file */
    bool links_from_root; /* a relative link may also start at the pages' folder */
    bool links_by_name;   /* markdown links find a file anywhere, as wikilinks do */
    bool own_wikilinks;   /* resolve() and spell() are asked about wikilinks too */
    bool label_first;     /* a wikilink is [[label|target]] */
    bool strict;          /* an orphan or a missing entry page is an error */

    /* False for a file that only shares a marker's name. */
    bool (*is_marker)(const struct site_reader *reader, const char *marker);
    /* For a wiki with no marker: true when its pages show it to be of this kind. Their links are
     * not resolved yet. */
    bool (*is_shown_by)(const struct site_reader *reader, const struct snapshot *snapshot);
    /* In place of `content_key`: the pages' folder, from the site's root; NULL for `content`. */
    const char *(*find_content)(const struct site_reader *reader, const char *marker);
    /* Fills in the site. Its marker is groom's own config when the generator's was not found. */
    void (*read_settings)(const struct site_reader *reader, struct site *site);
    /* The anchor of each heading, by index. Left out, they are GitHub's. */
    struct strings (*slugs)(struct arena *arena, const struct site *site, const struct page *page);
    /* The page's other anchors on this site, such as those of tabs or labels. */
    struct strings (*more_anchors)(struct arena *arena, const struct site *site,
                                   const struct page *page);
    /* True when something in the page that only a build expands may make this anchor. */
    bool (*may_gain_anchor)(const struct page *page, const char *fragment);
    /* True for a page that the settings leave out of the navigation on purpose. */
    bool (*is_unlisted)(struct arena *arena, const struct snapshot *snapshot, const char *path);
    /* The page's URLs, as for lookup_route(). Left out, its path and its frontmatter give them. */
    struct strings (*routes)(struct arena *arena, const struct site *site, const struct page *page);

    /* What the next two need to know of all the files, for lookup_table(). */
    const void *(*build_table)(struct arena *arena, const struct snapshot *snapshot);
    /* The verdict on a markdown or HTML link, with its doubt. False leaves it to the usual rules.
     */
    bool (*resolve)(const struct query *query, const struct link *link, struct target *out);
    /* The targets, best first and without a query or a fragment, by which such a link could lead
     * to the file `to`. False leaves that to the usual rules. */
    bool (*spell)(const struct query *query, const struct link *link, const char *to,
                  struct strings *out);
    /* The folder of the page's URL, where that need not follow from its path; else NULL. */
    const char *(*url_folder)(struct arena *arena, const struct site *site,
                              const struct page *page);
};

/* In the order in which their markers are tried, and ended by NULL. */
extern const struct profile *const profiles[];

/* In any letter case; NULL when there is none. */
const struct profile *profile_named(const char *name);
