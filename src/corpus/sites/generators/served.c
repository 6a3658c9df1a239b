/* Resolves and spells the links of a site by its URLs. */
#include "corpus/sites/generators/served.h"

#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/sites/generators/site_files.h"

#include <ctype.h>

enum {
    MAX_URL_BYTES = 4096,
};

struct served_table {
    struct map pages;   /* by served_key() */
    struct map similar; /* the keys, as loose_key() writes them */
    struct map folders; /* the first name of every URL */
};

static const struct served *served_of(const struct query *query)
{
    return query->snapshot->site.settings;
}

static const char *without_suffix(struct arena *arena, const char *text, const char *suffix)
{
    return text_ends(text, suffix)
               ? str_copy(arena, (struct str){text, strlen(text) - strlen(suffix)})
               : text;
}

const char *url_without_extension(struct arena *arena, const char *name)
{
    return text_format(arena, "/%s", without_suffix(arena, name, path_extension(name)));
}

const char *url_without_index(struct arena *arena, const char *url)
{
    return text_ends(url, "/index") ? without_suffix(arena, url, "index") : url;
}

const char *served_key(struct arena *arena, const struct served *served, const char *url)
{
    url = without_suffix(arena, url, ".html");
    if (served->rules->md_names_url)
        url = without_suffix(arena, url, ".md");
    url = url_without_index(arena, unicode_normal(arena, str_of(url)));
    return served->rules->slash_matters ? url : without_suffix(arena, url, "/");
}

/* Many hosts forgive the letter case and the last slash, and others do not. */
static struct str loose_key(struct arena *arena, const char *key)
{
    return str_of(unicode_fold(arena, str_of(without_suffix(arena, key, "/"))));
}

static struct str first_name(const char *url)
{
    url += url[0] == '/';
    return (struct str){url, strcspn(url, "/")};
}

static const char *url_of_page(struct arena *arena, const struct served *served,
                               const struct page *page)
{
    return served->rules->url_of(arena, served, served_name(arena, served, page->path), page);
}

static bool is_left_out(struct arena *arena, const struct served *served, const struct page *page)
{
    const char *name = path_inside(served->content, served_name(arena, served, page->path));
    bool is_draft = served->rules->has_drafts && text_equal(page_field(page, "draft"), "true");

    return is_draft || (name && globs_cover(&served->left_out, name));
}

const void *served_table(struct arena *arena, const struct snapshot *snapshot)
{
    const struct served *served = snapshot->site.settings;
    struct served_table *table = NEW(arena, struct served_table);

    table->pages.arena = table->similar.arena = table->folders.arena = arena;
    EACH (node, &snapshot->nodes) {
        const char *url = url_of_page(arena, served, node->page);

        if (!url)
            continue;

        const char *key = served_key(arena, served, url);
        void **slot = map_slot(&table->pages, str_of(key));

        if (!*slot || is_left_out(arena, served, *slot))
            *slot = (void *)node->page;
        map_add(&table->similar, loose_key(arena, key));
        map_add(&table->folders, first_name(key));
    }
    return table;
}

static struct place page_at(const struct query *query, const char *url)
{
    const struct served *served = served_of(query);
    const struct served_table *table = lookup_table(query->snapshot);
    struct str key = str_of(served_key(query->arena, served, url));
    const struct page *page = map_get(&table->pages, key);
    const char *other = map_get(&served->others, key);

    if (page)
        return (struct place){page->path, FILE_REGULAR, page};
    return other ? query_file(query, other) : (struct place){0};
}

static struct place public_file_at(const struct query *query, const char *url)
{
    struct place place = {0};

    EACH (folder, &served_of(query)->public) {
        EACH_NAME (ending, LIST("", ".html", "/index.html")) {
            const char *name = text_format(query->arena, ".%s%s", url, *ending);
            const char *path = query_below(query, *folder, name);

            place = place.path || !path ? place : query_file(query, path);
        }
    }
    return place;
}

static const char *fallback_of(const struct query *query, const char *url)
{
    const struct served *served = served_of(query);

    return served->rules->fallback ? served->rules->fallback(query->arena, served, url) : NULL;
}

/* A redirected URL leads to the file that holds the redirect. `url` may be NULL. */
static struct place place_at(const struct query *query, const char *url)
{
    if (!url)
        return (struct place){0};

    const struct served *served = served_of(query);
    const char *fallback = fallback_of(query, url);
    const char *redirect =
        map_get(&served->redirects, str_of(served_key(query->arena, served, url)));
    struct place place = page_at(query, url);

    if (!place.path && fallback)
        place = page_at(query, fallback);
    if (!place.path)
        place = public_file_at(query, url);
    return place.path || !redirect ? place : (struct place){redirect, FILE_REGULAR};
}

static const char *with_base(const struct query *query, const char *url)
{
    const char *base = query->snapshot->site.url_path;

    return base ? text_format(query->arena, "/%s%s", base, url) : url;
}

/* NULL for an address on the host that is outside the site. */
static const char *without_base(const struct query *query, const char *address)
{
    const char *base = query->snapshot->site.url_path;
    const char *inner = base ? path_inside(base, address + 1) : address + 1;

    return inner ? text_format(query->arena, "/%s", inner) : NULL;
}

/* The URL that a browser asks for when it follows `path` on the page at `here`. */
static const char *follow(const struct query *query, const char *here, const char *path)
{
    struct arena *arena = query->arena;
    const char *start = path[0] == '/' ? "/" : with_base(query, here);
    const char *whole =
        text_format(arena, "./%.*s%s", (int)(path_name(start) - start), start, path);
    const char *clean = path_clean(arena, whole);
    const char *name = path_name(path);

    while (path_inside("..", clean))
        clean = path_inside("..", clean);

    bool is_folder = *clean && (!*name || text_equal(name, ".") || text_equal(name, ".."));
    const char *address = text_format(arena, "/%s%s", clean, is_folder ? "/" : "");

    return path[0] == '/' ? address : without_base(query, address);
}

/* The URL that the link asks the site for, or NULL if it leaves the site. */
static const char *url_meant(const struct query *query, const char *here, const char *path)
{
    const char *url = follow(query, here, path);

    return path[0] == '/' && !served_of(query)->rules->adds_base ? without_base(query, url) : url;
}

/* True for a relative link that leads somewhere if the host adds a slash to the page's URL. */
static bool works_after_slash(const struct query *query, const char *here, const char *path)
{
    return served_of(query)->either_slash && path[0] != '/' && !text_ends(here, "/") &&
           place_at(query, follow(query, text_format(query->arena, "%s/", here), path)).path;
}

static struct place file_named(const struct query *query, const char *path)
{
    const struct site *site = &query->snapshot->site;
    const char *folders[] = {query->folder, site->content, site->root,
                             query_repository_root(query)};
    bool absolute = path[0] == '/';
    struct place place = {0};

    for (size_t i = absolute; !place.path && i < (absolute ? COUNT_OF(folders) : 1); i++) {
        const char *whole = query_below(query, folders[i], path + absolute);

        place = whole ? query_file(query, whole) : place;
    }
    return place;
}

/* Where the site does not show a page, its links are read as on a forge. */
static const char *url_of_source(const struct query *query)
{
    const struct served *served = served_of(query);

    bool is_shown = served->rules->has_drafts || !is_left_out(query->arena, served, query->from);

    return is_shown ? url_of_page(query->arena, served, query->from) : NULL;
}

static bool goes_by_file(const struct query *query, const char *here, const char *path)
{
    return text_starts(path, "@site/") || (!here && path[0] != '/') ||
           (served_of(query)->rules->md_names_file && names_page_file(path));
}

static struct place find_place(const struct query *query, const struct link *link, const char *here,
                               const char *path)
{
    struct place place =
        link->embed && path[0] != '/' ? file_named(query, path) : (struct place){0};

    if (!*path)
        return (struct place){query->from->path, FILE_REGULAR, query->from};
    if (!place.path)
        place = place_at(query, url_meant(query, here, path));
    /* HTML must spell the base out, and Docusaurus does not add it twice. */
    if (!place.path && path[0] == '/')
        place = place_at(query, without_base(query, follow(query, here, path)));
    if (!place.path)
        place = file_named(query, path);
    return place.path || here ? place : find_by_path(query, path);
}

static bool may_be_served(const struct query *query, const struct link *link, const char *url)
{
    const struct served *served = served_of(query);
    const struct served_table *table = lookup_table(query->snapshot);
    const char *key = served_key(query->arena, served, url);
    const char *fallback = fallback_of(query, url);
    struct str first = first_name(fallback ? fallback : url);

    if (served_is_uncertain(served, key) || map_has(&table->similar, loose_key(query->arena, key)))
        return true;
    if (served->rules->folders_lead_on &&
        query_place(query, query_below(query, query->snapshot->site.content, url + 1)).path)
        return true;

    /* A folder that the site lacks may be generated, or be another site on the same host. */
    const char *folder = text_format(query->arena, "%.*s", STR_ARG(first));
    bool is_foreign = !map_has(&table->folders, first) &&
                      !map_has(&table->folders, first_name(url)) && !link->embed &&
                      !names_page_file(url);

    EACH (public, &served->public)
        is_foreign &= !query_place(query, query_below(query, *public, folder)).path;
    return is_foreign && (!served->checks_links || link->form == LINK_HTML ||
                          strchr(key + (*key == '/'), '/') || *path_extension(key));
}

static bool may_work(const struct query *query, const struct link *link, const char *here,
                     const char *path)
{
    const char *url = url_meant(query, here, path);
    bool is_alias = strchr("~@$", path[0]) != NULL;

    if (works_after_slash(query, here, path))
        return true;
    if (url)
        return is_alias || may_be_served(query, link, url);
    /* Outside the base lie other sites, unless the link only forgot it. */
    return path[0] != '/' || !place_at(query, follow(query, here, path)).path;
}

/* A component that stands alone on a line and has no content of its own may render headings. */
static bool shows_component(const struct url_rules *rules, const struct page *page)
{
    struct str rest = page->bytes;
    bool in_code = false;

    for (struct str line; str_next_line(&rest, &line);) {
        struct str tag = str_trim(line);

        in_code ^= str_starts(tag, "```");
        if (in_code || tag.len < 2 || tag.ptr[0] != '<' || !isupper((unsigned char)tag.ptr[1]))
            continue;

        struct str name = {tag.ptr + 1, strcspn(tag.ptr + 1, " \t\r\n/>")};
        bool known = !str_ends(tag, "/>") && memchr(tag.ptr, '>', tag.len);

        EACH_NAME (component, rules->components)
            known |= str_is(name, *component);
        if (!known)
            return true;
    }
    return false;
}

static void check_anchor(const struct query *query, const struct link *link, struct place place,
                         struct target *target)
{
    const struct url_rules *rules = served_of(query)->rules;

    check_fragment(query, link, place, target);
    if (target->state == TARGET_LIVE)
        return;
    if (rules->built_fragment && link->form != LINK_HTML) {
        struct target built = {TARGET_LIVE, target->path, target->page,
                               rules->built_fragment(query->arena, target->fragment)};

        check_fragment(query, link, place, &built);
        if (built.state == TARGET_LIVE) {
            *target = built;
            return;
        }
    }
    if (place.page && shows_component(rules, place.page))
        target->doubt = DOUBT_INCLUDED;
}

/* True for a link on the site to a page that the build leaves out, or to a page's source file. */
static bool is_unserved(const struct query *query, const struct link *link, const char *here,
                        const char *path, const struct page *page)
{
    const struct served *served = served_of(query);

    if (!here || !page || page == query->from || is_left_out(query->arena, served, query->from))
        return false;
    if (is_left_out(query->arena, served, page))
        return true;
    return names_page_file(path) && !link->embed && !served->rules->md_names_file &&
           !site_doubt(&query->snapshot->site, REACH_FILES) &&
           !place_at(query, url_meant(query, here, path)).path;
}

bool served_resolve(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);

    if (address.external || strlen(address.path) > MAX_URL_BYTES)
        return false;

    const char *here = url_of_source(query);
    bool by_file = *address.path && goes_by_file(query, here, address.path);
    struct place place =
        by_file ? find_by_path(query, address.path) : find_place(query, link, here, address.path);

    if (by_file && !place.path)
        return false;
    *out = (struct target){TARGET_LIVE, place.path, place.page, address.fragment};
    if (!place.path) {
        out->state = TARGET_NO_FILE;
        out->doubt = may_work(query, link, here, address.path) ? DOUBT_ELSEWHERE : DOUBT_NONE;
    } else if (is_unserved(query, link, here, address.path, place.page)) {
        *out = site_unserved(place, address.fragment);
    } else if (out->fragment) {
        check_anchor(query, link, place, out);
    }
    return true;
}

/* NULL when the site does not serve the file. */
static const char *url_of_file(const struct query *query, const char *path)
{
    const struct served *served = served_of(query);
    const struct page *page = snapshot_page(query->snapshot, path);
    const char *name = served_name(query->arena, served, path);
    size_t cursor = 0;

    EACH (folder, &served->public) {
        const char *inner = path_inside(served_name(query->arena, served, *folder), name);

        if (inner && !(page && text_equal(*folder, query->snapshot->site.content)))
            return text_format(query->arena, "/%s", inner);
    }
    for (const struct map_entry *other; !page && (other = map_next(&served->others, &cursor));) {
        if (text_equal(other->value, path))
            return other->key.len ? other->key.ptr : "/";
    }
    return page ? url_of_page(query->arena, served, page) : NULL;
}

/* A page's URL with the ending that the old link had, as far as the site takes that. */
static const char *with_old_ending(const struct query *query, const char *url, const char *old)
{
    const struct url_rules *rules = served_of(query)->rules;
    const char *bare = url[1] ? without_suffix(query->arena, url, "/") : url;
    const char *extension = path_extension(old);

    if (rules->md_names_url && (text_equal(extension, ".md") || text_equal(extension, ".html")))
        return text_format(query->arena, "%s%s%s", url, text_ends(url, "/") ? "index" : "",
                           extension);
    if (rules->slash_matters)
        return url;
    return text_ends(old, "/") && url[1] ? text_format(query->arena, "%s/", bare) : bare;
}

static const char *relative_url(struct arena *arena, const char *here, const char *url,
                                const char *old)
{
    const char *folder =
        str_copy(arena, (struct str){here + 1, (size_t)(path_name(here) - here) - 1});
    const char *parent = str_copy(arena, (struct str){url + 1, (size_t)(path_name(url) - url) - 1});
    const char *way = path_relative(arena, path_clean(arena, folder), path_clean(arena, parent));

    way = text_equal(way, ".") ? "" : way;

    const char *path = text_format(arena, "%s%s%s", way, *way ? "/" : "", path_name(url));
    bool dotted = !address_is_relative(path) && (!*path || address_is_relative(old));

    return text_format(arena, "%s%s", dotted ? "./" : "", path);
}

static void add_spelling(const struct query *query, const struct link *link, const char *url,
                         struct strings *out)
{
    const char *old = address_of(query->arena, link).path;
    bool had_base = old[0] == '/' && without_base(query, old);

    if (old[0] != '/')
        url = relative_url(query->arena, url_of_source(query), url, old);
    else if (had_base || !served_of(query)->rules->adds_base)
        url = with_base(query, url);
    PUSH(query->arena, out, address_encode(query->arena, link->form, url, link->target));
}

bool served_spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out)
{
    struct arena *arena = query->arena;
    const struct served *served = served_of(query);
    struct address old = address_of(arena, link);
    const char *here = url_of_source(query);
    const char *url = url_of_file(query, to);

    if (old.external || !*old.path || !url || goes_by_file(query, here, old.path))
        return false;
    if ((names_page_file(old.path) && !served->rules->md_names_url) ||
        (link->embed && old.path[0] != '/'))
        return false;
    if (path_is_page(path_name(to)) || !text_ends(to, path_name(url)))
        url = with_old_ending(query, url, old.path);

    /* A reader who was sent to an untranslated page in their own language stays in it. */
    const char *asked = url_meant(query, here, old.path);

    if (asked && fallback_of(query, asked)) {
        struct str language = first_name(asked);
        const char *inner = strchr(url + 1, '/');

        add_spelling(query, link, text_format(arena, "/%.*s%s", STR_ARG(language), url), out);
        if (inner)
            add_spelling(query, link, text_format(arena, "/%.*s%s", STR_ARG(language), inner), out);
    }
    add_spelling(query, link, url, out);
    return true;
}
