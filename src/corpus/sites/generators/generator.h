/* What a generator's file needs: each one in this folder models how one kind of site or wiki is
 * served, and gives one profile. A model reads only the repository's files, and runs nothing. What
 * it meets there and does not understand, it reports with site_unmodelled(). */
#pragma once

#include "base/path.h"
#include "corpus/page/page.h"
#include "corpus/sites/site.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

struct site_reader {
    struct arena *arena;
    const struct source *source;
};

/* A settings file, without its BOM. Empty when it cannot be read. */
struct str site_read(const struct site_reader *reader, const char *path);

/* `path` may be NULL. */
enum file_kind site_kind(const struct site_reader *reader, const char *path);

/* A simple `key = value` or `key: value` line of a settings file, or NULL. */
const char *site_setting(const struct site_reader *reader, const char *marker, const char *key);

/* "https://example.com/handbook/" gives "handbook"; NULL without a path. */
const char *site_url_path(struct arena *arena, const char *url);

/* Records something that may add or change files, anchors or both (a set of enum reach), named for
 * people: "the plugin 'gen-files' (../mkdocs.yml)". */
void site_unmodelled(const struct site_reader *reader, struct site *site, unsigned reach,
                     const char *format, ...) PRINTF_LIKE(4, 5);
