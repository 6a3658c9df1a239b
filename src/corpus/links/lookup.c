#include "corpus/links/lookup.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/pasted.h"

#include <pthread.h>
#include <stdatomic.h>

struct lookup {
    const struct snapshot *earlier;
    struct map paths;
    struct map removed; /* what edits deleted or may have emptied, which the source still has */

    /* Filled later, in `later` and under `lock`. */
    pthread_mutex_t lock;
    struct arena *later;
    atomic_bool has_names;
    atomic_bool has_routes;
    atomic_bool has_table;
    const void *table;
    struct map any_case;
    struct map names;
    struct map routes;
    struct map anchors[ANCHORS_ALL + 1];
};

static struct str normal(struct arena *arena, const char *path)
{
    struct str text = str_of(path);

    for (size_t i = 0; i < text.len; i++) {
        if ((unsigned char)path[i] > 0x7F)
            return str_of(unicode_normal(arena, text));
    }
    return text;
}

/* Obsidian reads a no-break space as a space, and macOS puts one in each screenshot's name. */
static struct str folded(struct arena *arena, const char *path)
{
    struct str rest = str_of(unicode_fold(arena, str_of(path)));
    struct buf out = {.arena = arena};

    if (!strstr(rest.ptr, "\u00A0") && !strstr(rest.ptr, "\u202F"))
        return rest;
    while (rest.len) {
        int32_t codepoint = utf8_next(&rest);

        buf_codepoint(&out, codepoint == 0xA0 || codepoint == 0x202F ? ' ' : codepoint);
    }
    return buf_str(&out);
}

static bool add_place(struct map *map, struct place place)
{
    void **slot = map_slot(map, normal(map->arena, place.path));

    if (*slot)
        return false;
    *slot = memcpy(NEW(map->arena, struct place), &place, sizeof place);
    return true;
}

static void add_folders_of(struct map *map, const char *path)
{
    do
        path = path_folder(map->arena, path);
    while (add_place(map, (struct place){path, FILE_FOLDER}));
}

static void destroy_lock(void *lookup)
{
    pthread_mutex_destroy(&((struct lookup *)lookup)->lock);
}

struct lookup *lookup_new(struct arena *arena, const struct snapshot *snapshot,
                          const struct snapshot *earlier)
{
    struct lookup *lookup = NEW(arena, struct lookup);
    size_t next = 0;

    lookup->earlier = earlier;
    lookup->paths.arena = lookup->removed.arena = arena;
    lookup->later = arena_child(arena);
    lookup->any_case.arena = lookup->names.arena = lookup->later;
    lookup->routes.arena = lookup->later;
    lookup->anchors[ANCHORS_USUAL].arena = lookup->anchors[ANCHORS_ALL].arena = lookup->later;
    pthread_mutex_init(&lookup->lock, NULL);
    arena_defer(arena, destroy_lock, lookup);

    add_place(&lookup->paths, (struct place){"", FILE_FOLDER});
    EACH (file, &snapshot->files) {
        struct place place = {file->path, file->kind};

        if (next < snapshot->nodes.count &&
            text_equal(snapshot->nodes.items[next].page->path, file->path))
            place.page = snapshot->nodes.items[next++].page;
        add_place(&lookup->paths, place);
        add_folders_of(&lookup->paths, file->path);
    }
    EACH (edit, &snapshot->edits) {
        if (edit->deleted) {
            add_place(&lookup->removed, (struct place){edit->path});
            add_folders_of(&lookup->removed, edit->path);
        }
    }
    return lookup;
}

static struct place place_in(const struct map *map, struct str key)
{
    const struct place *place = map_get(map, key);

    return place ? *place : (struct place){0};
}

struct place lookup_listed(struct arena *arena, const struct snapshot *snapshot, const char *path)
{
    return place_in(&snapshot->lookup->paths, normal(arena, path));
}

static bool is_behind_symlink(const struct lookup *lookup, struct str path)
{
    for (size_t end = 0; end < path.len; end++) {
        if (path.ptr[end] != '/')
            continue;

        enum file_kind kind = place_in(&lookup->paths, str_slice(path, 0, end)).kind;

        if (kind != FILE_FOLDER)
            return kind == FILE_SYMLINK;
    }
    return false;
}

struct place lookup_path(struct arena *arena, const struct snapshot *snapshot, const char *path)
{
    struct place place = lookup_listed(arena, snapshot, path);

    if (place.path || map_has(&snapshot->lookup->removed, normal(arena, path)))
        return place;
    place.kind = is_behind_symlink(snapshot->lookup, normal(arena, path))
                     ? FILE_SYMLINK
                     : snapshot->source->kind(snapshot->source->context, path);
    place.path = place.kind == FILE_ABSENT ? NULL : path;
    return place;
}

struct named_place {
    struct place place; /* first, so that place_in() reads it */
    size_t rank;        /* the lowest wins a name */
};

/* A page and the raw source that it sums up often share a name, and links mean the page. */
static size_t rank_of(struct place place)
{
    bool second_rate = !place.page || path_is_auxiliary(place.path);

    return strlen(place.path) + (second_rate ? SIZE_MAX / 2 : 0);
}

static void add_names(struct lookup *lookup, struct place place)
{
    struct named_place *named = NEW(lookup->later, struct named_place);
    struct str key = folded(lookup->later, place.path);

    *named = (struct named_place){place, rank_of(place)};
    if (!map_has(&lookup->any_case, key))
        map_put(&lookup->any_case, key, named);
    for (struct str skipped; key.len; (void)str_next(&key, '/', &skipped)) {
        void **slot = map_slot(&lookup->names, key);

        if (!*slot || named->rank < ((const struct named_place *)*slot)->rank)
            *slot = named;
    }
}

/* As generators write URLs: in lower case, with hyphens for spaces, and without the numbers that
 * only set the order, as in 02-guides/01-start.md. */
static const char *route_of(struct arena *arena, const char *path, bool drop_numbers)
{
    struct buf route = {.arena = arena};
    struct str rest = folded(arena, path);
    struct str name;

    while (str_next(&rest, '/', &name)) {
        size_t digits = drop_numbers ? strspn(name.ptr, "0123456789") : 0;

        if (digits && digits + 1 < name.len && strchr("-_.", name.ptr[digits]))
            name = str_slice(name, digits + 1, name.len);
        if (route.len)
            buf_char(&route, '/');
        for (size_t i = 0; i < name.len; i++)
            buf_char(&route, (char)(name.ptr[i] == ' ' ? '-' : name.ptr[i]));
    }
    return buf_str(&route).ptr;
}

static void add_route(struct lookup *lookup, const char *path, const struct place *place)
{
    for (int drop_numbers = 0; path && drop_numbers <= 1; drop_numbers++) {
        void **slot =
            map_slot(&lookup->routes, str_of(route_of(lookup->later, path, drop_numbers)));

        *slot = *slot ? *slot : (void *)place;
    }
}

static void add_routes(const struct snapshot *snapshot, const struct place *place)
{
    static const char *const keys[] = {"slug", "id", "url", "permalink", "aliases"};
    struct lookup *lookup = snapshot->lookup;
    struct arena *arena = lookup->later;
    const char *folder = path_folder(arena, place->path);
    const char *stem = path_stem(arena, place->path);
    bool rendered = snapshot->profile->rendered;

    if (snapshot->profile->routes) {
        struct strings routes = snapshot->profile->routes(arena, &snapshot->site, place->page);

        EACH (route, &routes)
            add_route(lookup, *route, place);
        return;
    }
    if (rendered)
        add_route(lookup,
                  path_is_folder_page(place->path) ? folder : path_join(arena, folder, stem),
                  place);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct strings values = yaml_texts(arena, yaml_get(place->page->fields, keys[i]));

        EACH (value, &values) {
            bool absolute = **value == '/';

            if (rendered || absolute)
                add_route(lookup,
                          source_path(arena, snapshot->source,
                                      absolute ? snapshot->site.content : folder,
                                      *value + absolute),
                          place);
        }
    }
}

static void fill_names(const struct snapshot *snapshot)
{
    struct lookup *lookup = snapshot->lookup;

    EACH (file, &snapshot->files) {
        if (!path_is_hidden(file->path))
            add_names(lookup, *(const struct place *)map_get(&lookup->paths,
                                                             normal(lookup->later, file->path)));
    }
    EACH (path, &snapshot->site.neighbours)
        add_names(lookup, (struct place){*path, FILE_REGULAR});
}

static void fill_routes(const struct snapshot *snapshot)
{
    struct lookup *lookup = snapshot->lookup;

    EACH (node, &snapshot->nodes) {
        const struct place *place =
            map_get(&lookup->paths, normal(lookup->later, node->page->path));

        if (place->page)
            add_routes(snapshot, place);
    }
}

static void fill_once(const struct snapshot *snapshot, atomic_bool *done,
                      void (*fill)(const struct snapshot *snapshot))
{
    if (*done)
        return;
    pthread_mutex_lock(&snapshot->lookup->lock);
    if (!*done)
        fill(snapshot);
    *done = true;
    pthread_mutex_unlock(&snapshot->lookup->lock);
}

struct place lookup_any_case(struct arena *arena, const struct snapshot *snapshot, const char *path)
{
    fill_once(snapshot, &snapshot->lookup->has_names, fill_names);
    return place_in(&snapshot->lookup->any_case, folded(arena, path));
}

struct place lookup_name(struct arena *arena, const struct snapshot *snapshot, const char *name)
{
    fill_once(snapshot, &snapshot->lookup->has_names, fill_names);
    return place_in(&snapshot->lookup->names, folded(arena, name));
}

struct place lookup_route(struct arena *arena, const struct snapshot *snapshot, const char *route)
{
    fill_once(snapshot, &snapshot->lookup->has_routes, fill_routes);
    return place_in(&snapshot->lookup->routes, str_of(route_of(arena, route, false)));
}

static void fill_table(const struct snapshot *snapshot)
{
    snapshot->lookup->table = snapshot->profile->build_table(snapshot->lookup->later, snapshot);
}

const void *lookup_table(const struct snapshot *snapshot)
{
    fill_once(snapshot, &snapshot->lookup->has_table, fill_table);
    return snapshot->lookup->table;
}

/* Markdown that is not a page of the wiki is parsed only when a link needs its headings. */
static const struct anchors *read_anchors(struct arena *arena, const struct snapshot *snapshot,
                                          struct place place, enum anchor_depth depth)
{
    struct str bytes;

    if (!place.page && place.kind == FILE_REGULAR && path_is_page(path_name(place.path)) &&
        snapshot_read(arena, snapshot, place.path, &bytes))
        place.page = page_parse(arena, place.path, bytes);
    if (!place.page || place.page->past_limit || page_field(place.page, "excalidraw-plugin"))
        return NULL;
    return anchors_of(arena, &snapshot->site, pasted_assembled(snapshot, place.page), depth);
}

const struct anchors *lookup_anchors(const struct snapshot *snapshot, struct place place,
                                     enum anchor_depth depth)
{
    struct lookup *lookup = snapshot->lookup;
    struct map *known = &lookup->anchors[depth];
    struct str path = str_of(place.path);
    bool is_shared = place.page && lookup->earlier &&
                     snapshot_page(lookup->earlier, place.path) == place.page &&
                     !place.page->includes;

    if (is_shared)
        return lookup_anchors(lookup->earlier, place, depth);
    pthread_mutex_lock(&lookup->lock);

    const struct anchors *anchors = map_get(known, path);
    bool is_known = anchors || map_has(known, path);

    pthread_mutex_unlock(&lookup->lock);
    if (is_known)
        return anchors;

    /* Outside the lock, so two threads may both read a page, and get the same. */
    AUTO_ARENA struct arena *scratch = arena_new();

    anchors = read_anchors(scratch, snapshot, place, depth);
    pthread_mutex_lock(&lookup->lock);
    anchors = anchors ? anchors_copy(lookup->later, anchors) : NULL;
    map_put(known, str_of(text_copy(lookup->later, place.path)), anchors);
    pthread_mutex_unlock(&lookup->lock);
    return anchors;
}
