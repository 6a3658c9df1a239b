#include "read/consult/page_names.h"

#include "base/path.h"
#include "base/unicode.h"
#include "read/consult/loose_match.h"
#include "search/listing.h"

#include <ctype.h>
#include <strings.h>

enum {
    LONGEST_NAME = 4096,
    MOST_READINGS = 8,
};

/* How well a name fits a page, worst first. */
enum fit {
    FIT_NONE,
    FIT_SQUASHED_NAME,
    FIT_SQUASHED_PATH,
    FIT_END_OF_PATH,
    FIT_OTHER_CASE,
    FIT_FOLDER,
    FIT_NO_EXTENSION,
    FIT_EXACT,
};

/* The pages that fit best so far. */
struct fits {
    enum fit fit;
    struct suggestions pages;
};

/* A path in the spellings that are compared. */
struct spellings {
    const char *bare; /* without its extension */
    const char *folded;
    const char *squashed;
};

struct places {
    VEC(struct place);
};

static const char *without_extension(struct arena *arena, const char *path)
{
    size_t extension = path_is_page(path_name(path)) ? strlen(path_extension(path)) : 0;

    return str_copy(arena, str_slice(str_of(path), 0, str_of(path).len - extension));
}

static struct spellings spell(struct arena *arena, const char *path)
{
    const char *bare = without_extension(arena, path);

    return (struct spellings){bare, unicode_fold(arena, str_of(bare)),
                              name_squash(arena, str_of(bare))};
}

static enum fit fit_of(struct arena *arena, const struct spellings *name, const char *path)
{
    struct spellings page = spell(arena, path);

    if (text_equal(name->bare, page.bare))
        return FIT_NO_EXTENSION;
    if (text_equal(name->folded, page.folded))
        return FIT_OTHER_CASE;
    if (path_is_folder_page(path) && text_equal(name->folded, path_folder(arena, page.folded)))
        return FIT_FOLDER;
    if (text_ends(page.folded, text_format(arena, "/%s", name->folded)))
        return FIT_END_OF_PATH;
    if (!*name->squashed || !text_ends(page.squashed, name->squashed))
        return FIT_NONE;
    if (text_equal(name->squashed, page.squashed))
        return FIT_SQUASHED_PATH;
    return text_equal(name->squashed, name_squash(arena, str_of(path_name(page.bare))))
               ? FIT_SQUASHED_NAME
               : FIT_NONE;
}

static void offer(struct arena *arena, struct fits *fits, enum fit fit, const char *path)
{
    if (fit > fits->fit)
        *fits = (struct fits){.fit = fit};
    if (fit == fits->fit && fit != FIT_NONE)
        PUSH(arena, &fits->pages, (struct suggestion){path, str_count(str_of(path), '/')});
}

/* The name from the wiki's root. It may also be given from the repository's root or as a shell
 * would take it, or be a symlink to a page. NULL when it leads out of the wiki. */
static const char *wiki_path(struct arena *arena, const struct wiki *wiki, const char *name)
{
    const char *bases[] = {wiki->root, wiki->repo_root, ""};

    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        const char *real = bases[i] ? path_real(arena, path_join(arena, bases[i], name)) : NULL;

        if (real && path_inside(wiki->root, real))
            return path_inside(wiki->root, real);
    }

    const char *clean = path_clean(arena, name + strspn(name, "/"));

    return path_inside("..", clean) ? NULL : clean;
}

const char *place_filter(struct arena *arena, const struct wiki *wiki, const char *typed)
{
    const char *path = typed ? wiki_path(arena, wiki, typed) : NULL;

    if (!path)
        return typed;

    const char *inner = *wiki->prefix ? path_inside(wiki->prefix, path) : NULL;

    return inner && !dir_exists(path_join(arena, wiki->root, wiki->prefix)) ? inner : path;
}

/* The included file that the name leads to, unless it leads to a file of the wiki first. */
static const char *included_path(struct arena *arena, const struct listing *listing,
                                 const char *name)
{
    const struct wiki *wiki = listing->wiki;
    const char *bases[] = {wiki->root, wiki->repo_root, ""};

    for (size_t i = 0; listing->pages.beside.count > 0 && i < COUNT_OF(bases); i++) {
        const char *real = bases[i] ? path_real(arena, path_join(arena, bases[i], name)) : NULL;
        const char *path = real ? path_relative(arena, wiki->root + 1, real + 1) : NULL;

        if (path)
            return strings_has(&listing->pages.beside, path) ? path : NULL;
    }
    return NULL;
}

static struct fits fit_paths(struct arena *arena, const struct listing *listing, const char *name)
{
    const char *included = included_path(arena, listing, name);
    const char *path = included ? included : wiki_path(arena, listing->wiki, name);
    struct fits fits = {0};

    if (!path)
        return fits;

    EACH (page, &listing->pages)
        offer(arena, &fits, text_equal(page->path, path) ? FIT_EXACT : FIT_NONE, page->path);
    if (fits.fit == FIT_EXACT)
        return fits;

    struct spellings spellings = spell(arena, path);

    EACH (page, &listing->pages)
        offer(arena, &fits, fit_of(arena, &spellings, page->path), page->path);

    const char *prefix = listing->wiki->prefix;
    const char *inner = prefix && *prefix ? path_inside(prefix, path) : NULL;

    if (fits.fit != FIT_NONE || !inner)
        return fits;
    spellings = spell(arena, inner);
    EACH (page, &listing->pages)
        offer(arena, &fits, fit_of(arena, &spellings, page->path), page->path);
    return fits;
}

static struct fits fit_titles(struct arena *arena, const struct entries *entries, const char *name)
{
    const char *squashed = name_squash(arena, str_of(name));
    struct fits fits = {0};

    EACH (entry, entries) {
        if (strcasecmp(entry->title, name) == 0)
            offer(arena, &fits, FIT_OTHER_CASE, entry->path);
        else if (*squashed && text_equal(name_squash(arena, str_of(entry->title)), squashed))
            offer(arena, &fits, FIT_SQUASHED_NAME, entry->path);
    }
    return fits;
}

/* The ways to read a name, the longest page name first: '#' and ':' also occur in titles. */
static struct places ways_to_read(struct arena *arena, const char *typed)
{
    struct str name = str_trim(str_of(typed));
    struct places ways = {0};

    if (str_starts(name, "[[") && str_ends(name, "]]")) {
        struct str inner = str_slice(name, 2, name.len - 2);

        str_next(&inner, '|', &name);
    }
    PUSH(arena, &ways, (struct place){.path = str_copy(arena, name)});
    for (size_t at = name.len; at-- > 0 && ways.count < MOST_READINGS;) {
        const char *rest = str_copy(arena, str_trim(str_slice(name, at + 1, name.len)));
        struct place way = {.path = str_copy(arena, str_trim(str_slice(name, 0, at)))};

        if (name.ptr[at] == '#')
            way.section = *rest ? rest : NULL;
        else if (name.ptr[at] == ':' && isdigit((unsigned char)*rest) &&
                 !rest[strspn(rest, "0123456789-")])
            way.line = size_max(strtoul(rest, NULL, 10), 1);
        else
            continue;
        PUSH(arena, &ways, way);
    }
    return ways;
}

static bool settle(struct arena *arena, struct fits *fits, struct place way, struct place *out,
                   struct error *err)
{
    if (fits->pages.count > 1) {
        error_set(err, "'%s' could mean %zu pages", way.path, fits->pages.count);
        error_hint(err, "name one by its path: %s", suggestions_list(arena, &fits->pages));
        return false;
    }
    *out = way;
    out->path = fits->pages.items[0].name;
    return true;
}

static bool fail_with_near_names(struct arena *arena, const struct entries *entries,
                                 const char *name, struct error *err)
{
    const char *whole = spell(arena, name).squashed;
    const char *last = spell(arena, path_name(name)).squashed;
    struct suggestions near = {0};

    EACH (entry, entries) {
        size_t distance =
            size_min(name_distance(last, spell(arena, path_name(entry->path)).squashed),
                     size_min(name_distance(whole, spell(arena, entry->path).squashed),
                              name_distance(whole, name_squash(arena, str_of(entry->title)))));

        if (distance == SIZE_MAX && path_inside(path_clean(arena, name), entry->path))
            distance = LONGEST_NAME;
        if (distance != SIZE_MAX)
            PUSH(arena, &near, (struct suggestion){entry->path, distance});
    }
    error_set(err, "there is no page '%s' in the wiki", name);
    if (near.count > 0)
        error_hint(err, "did you mean %s?", suggestions_list(arena, &near));
    else
        error_hint(err, "find the page with `groom search`");
    return false;
}

bool place_find(struct arena *arena, struct reader *reader, const char *name, struct place *out,
                struct error *err)
{
    if (strlen(name) > LONGEST_NAME)
        return FAIL_HINT(err, "give a page's path or title", "the name is longer than %d bytes",
                         LONGEST_NAME);

    struct places ways = ways_to_read(arena, name);
    struct listing listing;
    struct entries entries;
    struct fits fits = {0};
    struct place best = {0};

    if (!listing_take(arena, reader->wiki, &listing, err))
        return false;
    EACH (way, &ways) {
        struct fits found = fit_paths(arena, &listing, way->path);

        if (found.fit == FIT_NONE && strchr(way->path, '%'))
            found = fit_paths(arena, &listing, name_decode(arena, way->path));
        if (found.fit > fits.fit) {
            fits = found;
            best = *way;
        }
    }
    if (fits.fit != FIT_NONE)
        return settle(arena, &fits, best, out, err);
    if (!reader_open_index(reader, err) ||
        !search_entries(arena, reader->index, false, &entries, err))
        return false;
    EACH (way, &ways) {
        fits = fit_titles(arena, &entries, way->path);
        if (fits.fit != FIT_NONE)
            return settle(arena, &fits, *way, out, err);
        best = *way;
    }
    return fail_with_near_names(arena, &entries, best.path, err);
}
