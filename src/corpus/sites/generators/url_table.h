/* The files of a built site by URL, for generators that leave most links as they are written.
 *
 * A URL counts from the site's root without its base path, is not encoded, and ends in a slash
 * where the site's does: "", "guide/", "guide/start.html". A link that misses the table still gets
 * the usual search by path, so a gap in a model makes a warning at most. The table is what the
 * profile's build_table() returns. */
#pragma once

#include "corpus/links/resolver.h"

struct built_file {
    const char *path; /* NULL for what the build makes itself, such as a feed */
    const char *url;
    const char *unbuilt; /* why the build leaves it out, as static text; or NULL */
};

/* A folder whose files are copied as they are. It may lie outside the wiki. */
struct mount {
    const char *folder;
    const char *url;
};

struct mounts {
    VEC(struct mount);
};

struct url_table {
    struct map by_url;
    struct map by_path;
    struct mounts mounts;
};

struct url_table *urls_new(struct arena *arena);

/* The first URL of a file is its own. The first built file at a URL keeps it. */
void urls_add(struct url_table *urls, struct built_file file);

/* NULL for a file that has no known URL. */
const struct built_file *urls_file(const struct query *query, const char *path);

/* What follows `folder` in `path`, though either may start with "../"; NULL when it is outside. */
const char *urls_inside(struct arena *arena, const struct source *source, const char *folder,
                        const char *path);

/* The decoded path of a link that needs looking up; NULL for other sites and for a bare fragment.
 */
const char *urls_link_path(const struct query *query, const struct link *link);

/* Like path_clean(), but a ".." stops at the root, as in a browser. */
const char *urls_clean(struct arena *arena, const char *url);

/* The URL that a browser makes of `path` on the query's page; NULL when that is not in the site. */
const char *urls_from_page(const struct query *query, const char *path);
bool urls_has(const struct query *query, const char *url);

/* The verdict on a link that leads to `place`. False leaves it to the usual rules. */
bool urls_target(const struct query *query, const struct link *link, struct place place,
                 struct target *out);

/* The same for a link that the built page holds as `path`. */
bool urls_resolve(const struct query *query, const struct link *link, const char *path,
                  struct target *out);

/* Spells the URL of the file `to` in the manner of `link`. False when that URL is not known. */
bool urls_spell(const struct query *query, const struct link *link, const char *to,
                struct strings *out);
