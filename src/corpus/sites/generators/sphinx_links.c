/* Links in MyST. A markdown link names a source file, a page without its extension, or a label
 * anywhere in the project; an HTML link is left to the browser. */
#include "corpus/sites/generators/sphinx.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"

enum {
    MAX_INCLUDE_DEPTH = 2,
};

struct sphinx_table {
    struct map labels;   /* folded, to the path of the page that defines each */
    struct map included; /* the paths of the files whose text is shown in other pages */
    bool has_objects;    /* a page describes functions, options or terms, which links can name */
};

static const char *const extensions[] = {".md", ".rst", ".ipynb", ".markdown"};
static const char *const built_pages[] = {"genindex", "modindex", "py-modindex", "search"};

static bool is_source(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (text_equal(path_extension(path), extensions[i]))
            return true;
    }
    return false;
}

static bool is_excluded(struct arena *arena, const struct sphinx *sphinx, const char *name)
{
    for (; *name; name = path_folder(arena, name)) {
        EACH (pattern, &sphinx->excluded) {
            if (glob_match(*pattern, name))
                return true;
        }
    }
    return false;
}

const char *sphinx_document(struct arena *arena, const struct site *site, const char *path)
{
    const struct sphinx *sphinx = site->settings;
    const char *name = site_name_of(arena, site, sphinx->prefix, path);

    return name && is_source(name) && !is_excluded(arena, sphinx, name) ? name : NULL;
}

static bool describes_objects(struct str text)
{
    static const char *const directives[] = {
        "{glossary}",   ".. glossary::",  "{py:",          ".. py:",      "{c:",
        ".. c:",        "{cpp:",          ".. cpp:",       "{js:",        ".. js:",
        "{option}",     ".. option::",    "{envvar}",      ".. envvar::", "{confval}",
        ".. confval::", "{function}",     ".. function::", "{class}",     ".. class::",
        "{module}",     ".. module::",    "{.glossary}",   "{auto",       ".. auto",
        "{doxygen",     "{bibliography}",
    };

    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (str_find(text, str_of(directives[i])))
            return true;
    }
    return false;
}

static void add_labels(struct sphinx_table *table, const struct snapshot *snapshot,
                       const char *document, const char *path, int depth)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct arena *arena = table->labels.arena;
    const struct page *page = snapshot_page(snapshot, path);
    struct str text;

    if (!snapshot_read(scratch, snapshot, path, &text))
        return;

    struct strings labels = sphinx_labels(scratch, path, text);
    struct strings includes = sphinx_includes(scratch, text);

    table->has_objects |= describes_objects(text);
    for (size_t i = 0; page && i < page->anchors.count; i++) {
        if (strstr(text.ptr, text_format(scratch, "#%s}", page->anchors.items[i])) ||
            strstr(text.ptr, text_format(scratch, "{#%s ", page->anchors.items[i])))
            PUSH(scratch, &labels, page->anchors.items[i]);
    }
    EACH (label, &labels) {
        void **slot = map_slot(&table->labels, str_of(unicode_fold(arena, str_of(*label))));

        *slot = *slot ? *slot : (void *)document;
    }
    for (size_t i = 0; depth < MAX_INCLUDE_DEPTH && i < includes.count; i++) {
        const char *written = includes.items[i];
        const char *folder = *written == '/' ? snapshot->site.content : path_folder(arena, path);
        const char *other =
            source_path(arena, snapshot->source, folder, written + (*written == '/'));

        if (other && map_add(&table->included, str_of(other)))
            add_labels(table, snapshot, document, other, depth + 1);
    }
}

const void *sphinx_build_table(struct arena *arena, const struct snapshot *snapshot)
{
    struct sphinx_table *table = NEW(arena, struct sphinx_table);
    struct strings paths = site_files(arena, snapshot);

    table->labels.arena = table->included.arena = arena;
    EACH (path, &paths) {
        if (sphinx_document(arena, &snapshot->site, *path))
            add_labels(table, snapshot, *path, *path, 0);
    }
    return table;
}

static bool is_followed(const struct link *link, const struct address *address)
{
    return !address->external || (link->form != LINK_HTML && text_ends(address->opening, ":"));
}

static const char *path_named(const struct query *query, const char *path)
{
    return *path == '/' ? query_below(query, query->snapshot->site.content, path + 1)
                        : query_below(query, query->folder, path);
}

static struct place document_named(const struct query *query, const char *stem)
{
    struct place place = {0};

    for (size_t i = 0; stem && !place.path && i < COUNT_OF(extensions); i++)
        place = query_file(query, text_format(query->arena, "%s%s", stem, extensions[i]));
    return place;
}

static struct place labelled(const struct query *query, const char *label)
{
    const struct sphinx_table *table = lookup_table(query->snapshot);
    const char *path = map_get(&table->labels, str_of(unicode_fold(query->arena, str_of(label))));

    return path ? lookup_path(query->arena, query->snapshot, path) : (struct place){0};
}

static bool is_built_page(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(built_pages); i++) {
        if (text_equal(name, built_pages[i]))
            return true;
    }
    return false;
}

static bool may_name_object(const struct query *query, const char *name)
{
    const struct sphinx *sphinx = query->snapshot->site.settings;
    const struct sphinx_table *table = lookup_table(query->snapshot);

    return (sphinx->has_objects || table->has_objects) && !is_source(name) &&
           !address_is_relative(name) && *name != '/';
}

static bool may_be_built(const struct query *query, const char *path)
{
    const struct sphinx *sphinx = query->snapshot->site.settings;
    struct str rest = str_of(path_folder(query->arena, path));

    for (struct str name; str_next(&rest, '/', &name);) {
        if (strings_has(&sphinx->built, str_copy(query->arena, name)))
            return true;
    }
    return false;
}

/* "id3" and its like go to headings whose own id is empty or taken, and to footnotes. */
static bool is_numbered_id(const char *fragment)
{
    return text_starts(fragment, "id") && fragment[2] &&
           !fragment[2 + strspn(fragment + 2, "0123456789")];
}

static bool may_gain_anchors(const struct query *query, struct place place, const char *fragment)
{
    struct str text;

    return is_numbered_id(fragment) ||
           (snapshot_read(query->arena, query->snapshot, place.path, &text) &&
            (describes_objects(text) || sphinx_includes(query->arena, text).count ||
             str_find(text, str_of("{eval-rst}")) || str_find(text, str_of("# {{"))));
}

static struct target arrive(const struct query *query, const struct link *link, struct place place,
                            const char *fragment)
{
    const struct site *site = &query->snapshot->site;
    const struct sphinx *sphinx = site->settings;

    if (is_source(place.path) && !sphinx_document(query->arena, site, place.path) &&
        site_name_of(query->arena, site, sphinx->prefix, place.path) && !link->embed &&
        !text_starts(link->target, "path:"))
        return site_unserved(place, fragment);

    struct target target = site_target(query, link, place, fragment);

    if (fragment && target.state != TARGET_LIVE && may_gain_anchors(query, place, fragment))
        target.doubt = DOUBT_INCLUDED;
    return target;
}

/* "#name" means a place in the page, and else whatever has that name in the project. */
static struct target follow_name(const struct query *query, const struct link *link,
                                 const char *name)
{
    struct place own = {query->from->path, FILE_REGULAR, query->from};
    struct target target = site_target(query, link, own, name);

    if (target.state == TARGET_LIVE)
        return target;

    struct place place = link->form == LINK_HTML ? (struct place){0} : labelled(query, name);

    if (!place.path && link->form != LINK_HTML)
        place = document_named(query, path_named(query, name));
    if (place.path)
        return (struct target){TARGET_LIVE, place.path, place.page};
    if (is_built_page(name))
        return (struct target){TARGET_EXTERNAL};
    if (may_gain_anchors(query, own, name))
        target.doubt = DOUBT_INCLUDED;
    else if (may_name_object(query, name))
        target.doubt = DOUBT_BUILT_NAME;
    return target;
}

/* The builder `dirhtml` serves a.md as a/, and a/index.md too. */
static const char *as_folder(struct arena *arena, const char *path)
{
    const char *stem = path_stem(arena, path);

    return path_join(arena, path_folder(arena, path), text_equal(stem, "index") ? "" : stem);
}

static bool names_folder_url(const struct link *link, const char *path)
{
    return link->form == LINK_HTML && !link->embed && *path != '/' &&
           (text_ends(path, "/") || !*path_extension(path));
}

/* Unless the builder is known to be `dirhtml`, a URL is first read as `html` would serve it. */
static struct place page_at_url(const struct query *query, const struct link *link,
                                const char *path)
{
    struct arena *arena = query->arena;
    const char *whole = path_named(query, path);

    if (whole && text_ends(whole, ".html"))
        return document_named(
            query, str_copy(arena, (struct str){whole, strlen(whole) - strlen(".html")}));
    if (!names_folder_url(link, path))
        return (struct place){0};

    const struct sphinx *sphinx = query->snapshot->site.settings;
    struct place place = document_named(query, query_below(query, whole, "index"));

    if (place.path && !sphinx->folder_urls)
        return place;
    whole = query_below(query, as_folder(arena, query->from->path), path);
    place = document_named(query, whole);
    return place.path ? place : document_named(query, query_below(query, whole, "index"));
}

static bool may_give_name(const struct link *link, const struct address *address)
{
    return link->form != LINK_HTML && !link->embed && !*address->opening;
}

/* A URL may lead to what the build copies or writes, or out of the project to the rest of its host.
 */
static enum link_doubt doubt_about(const struct query *query, const struct link *link,
                                   struct address address)
{
    const char *path = address.path;
    const char *whole = path_named(query, path);
    const struct snapshot *snapshot = query->snapshot;
    bool is_url = link->form == LINK_HTML || text_ends(path, ".html") || text_ends(path, "/");
    bool leaves_project =
        *path == '/' || !whole ||
        !site_name_of(query->arena, &snapshot->site, snapshot->source->prefix, whole);

    if (may_give_name(link, &address) && !is_url && !address.fragment &&
        may_name_object(query, path))
        return DOUBT_BUILT_NAME;
    /* A browser stops climbing at the host's root, so "../" once too often may do no harm. */
    if (may_be_built(query, path) || strstr(path, "_images/") ||
        (is_url && leaves_project && *path != '/'))
        return DOUBT_ELSEWHERE;
    return is_url && (leaves_project || !text_ends(path, ".html")) ? DOUBT_UNMODELLED : DOUBT_NONE;
}

static struct target follow_path(const struct query *query, const struct link *link,
                                 struct address address)
{
    const char *whole = path_named(query, address.path);
    struct place exact =
        whole ? lookup_path(query->arena, query->snapshot, whole) : (struct place){0};
    struct place place = exact.kind == FILE_FOLDER ? (struct place){0} : exact;
    bool takes_names = may_give_name(link, &address);

    if (!place.path && takes_names && !address.fragment)
        place = labelled(query, address.path);
    if (!place.path && takes_names)
        place = document_named(query, whole);
    if (!place.path)
        place = page_at_url(query, link, address.path);
    if (place.path)
        return arrive(query, link, place, address.fragment);
    if (is_built_page(path_stem(query->arena, address.path)) || strstr(address.path, ".*"))
        return (struct target){TARGET_EXTERNAL};
    if (!exact.path && *address.path == '/')
        exact = find_by_path(query, address.path);
    if (exact.path)
        return site_unserved(exact, address.fragment);

    return (struct target){TARGET_NO_FILE, .fragment = address.fragment,
                           .doubt = doubt_about(query, link, address)};
}

/* Only a page of the project, or text that one includes, is read by MyST. */
static bool is_read_by_myst(const struct query *query, bool *included)
{
    const struct sphinx *sphinx = query->snapshot->site.settings;
    const struct sphinx_table *table = lookup_table(query->snapshot);

    *included = map_has(&table->included, str_of(query->from->path));
    return !sphinx->plain_links &&
           sphinx_document(query->arena, &query->snapshot->site, query->from->path);
}

/* A page outside the project may be read on its forge too, so only its labels are MyST's. */
static bool resolve_included(const struct query *query, const struct link *link,
                             struct address address, struct target *out)
{
    const char *name = *address.path ? address.path : address.fragment;

    if (!name || (*address.path && address.fragment) || !labelled(query, name).path ||
        (*address.path && find_by_path(query, address.path).path))
        return false;
    *out = (struct target){TARGET_EXTERNAL};
    return link->form != LINK_HTML;
}

bool sphinx_resolve(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);
    bool included;

    if (!is_followed(link, &address))
        return false;
    if (!is_read_by_myst(query, &included))
        return included && resolve_included(query, link, address, out);
    if (!*address.path && !address.fragment)
        return false;
    *out = *address.path ? follow_path(query, link, address)
                         : follow_name(query, link, address.fragment);
    if (included && out->state != TARGET_LIVE && !out->doubt)
        out->doubt = out->path ? DOUBT_INCLUDED : DOUBT_ELSEWHERE;
    return true;
}

/* True when a folder's URL is written for `dirhtml`: by the settings, or as it names no folder. */
static bool is_for_dirhtml(const struct query *query, const char *old, const char *to)
{
    const struct sphinx *sphinx = query->snapshot->site.settings;
    const char *whole = path_named(query, old);
    bool names_folder = !old[strspn(old, "./")] || path_is_folder_page(to) ||
                        (whole && query->snapshot->source->kind(query->snapshot->source->context,
                                                                whole) == FILE_FOLDER);

    return sphinx->folder_urls || !names_folder;
}

static const char *way_to_folder_url(const struct query *query, const char *folder, const char *to,
                                     const char *old)
{
    struct arena *arena = query->arena;
    const char *prefix = query->snapshot->source->prefix;
    const char *way =
        site_way(arena, path_clean(arena, path_join(arena, prefix, folder)),
                 path_clean(arena, path_join(arena, prefix, as_folder(arena, to))), old);

    return text_format(arena, "%s%s", *way ? way : ".", text_ends(old, "/") ? "/" : "");
}

bool sphinx_spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out)
{
    struct arena *arena = query->arena;
    const struct snapshot *snapshot = query->snapshot;
    const char *prefix = snapshot->source->prefix;
    struct address old = address_of(arena, link);
    bool included;

    if (!is_followed(link, &old) || !is_read_by_myst(query, &included))
        return false;

    const char *name = site_name_of(arena, &snapshot->site, prefix, to);
    const char *way = *old.path == '/' && name
                          ? text_format(arena, "/%s", name)
                          : site_way(arena, path_join(arena, prefix, query->folder),
                                     path_clean(arena, path_join(arena, prefix, to)), old.path);
    int stem = (int)(strlen(way) - strlen(path_extension(way)));
    bool by_folder = is_source(to) && names_folder_url(link, old.path);
    struct strings ways = {0};

    /* "#page" has no place for a path. */
    if (!*old.path)
        return true;
    if (by_folder && is_for_dirhtml(query, old.path, to))
        PUSH(arena, &ways,
             way_to_folder_url(query, as_folder(arena, query->from->path), to, old.path));
    else if (by_folder && text_equal(path_stem(arena, to), "index"))
        PUSH(arena, &ways, way_to_folder_url(query, query->folder, to, old.path));
    else if (by_folder || (is_source(to) && text_ends(old.path, ".html")))
        PUSH(arena, &ways, text_format(arena, "%.*s.html", stem, way));
    else if (is_source(to) && !is_source(old.path) && !old.fragment)
        PUSH(arena, &ways, text_format(arena, "%.*s", stem, way));
    PUSH(arena, &ways, way);
    EACH (each, &ways)
        PUSH(arena, out,
             text_format(arena, "%s%s", old.opening,
                         address_encode(arena, link->form, *each, link->target)));
    return true;
}
