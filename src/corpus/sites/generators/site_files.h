/* What the generators that resolve links themselves share. A name counts from the site's folder of
 * pages, and a path from the wiki's root. */
#pragma once

#include "corpus/links/resolver.h"

/* NULL for a path outside that folder. */
const char *site_name_of(struct arena *arena, const struct site *site, const char *prefix,
                         const char *path);

/* The paths of the files in that folder, also of those that lie outside the wiki. */
struct strings site_files(struct arena *arena, const struct snapshot *snapshot);

/* The verdict on a link that leads to `place`, which exists. */
struct target site_target(const struct query *query, const struct link *link, struct place place,
                          const char *fragment);

/* The verdict on a link that the site does not serve, though it names a file of the repository. */
struct target site_unserved(struct place place, const char *fragment);

/* The way from one folder to a path, with a leading "./" if `like` has one. */
const char *site_way(struct arena *arena, const char *folder, const char *path, const char *like);
