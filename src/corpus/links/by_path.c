/* Resolves a link that gives a path or a URL. */
#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/resolver.h"
#include "corpus/sites/generators/hugo.h"

static const char *const page_extensions[] = {".md", ".mdx", ".markdown"};
static const char *const folder_pages[] = {"index.md",  "README.md",  "_index.md", "index.mdx",
                                           "readme.md", "README.mdx", "Readme.md", "index.html"};

const char *query_below(const struct query *query, const char *folder, const char *relative)
{
    return folder ? source_path(query->arena, query->snapshot->source, folder, relative) : NULL;
}

struct place query_file(const struct query *query, const char *path)
{
    struct place place = lookup_path(query->arena, query->snapshot, path);

    return place.kind == FILE_FOLDER ? (struct place){0} : place;
}

static struct place page_with_stem(const struct query *query, const char *stem)
{
    struct place place = {0};

    for (size_t i = 0; !place.path && i < COUNT_OF(page_extensions); i++)
        place = query_file(query, text_format(query->arena, "%s%s", stem, page_extensions[i]));
    return place;
}

static struct place page_of_folder(const struct query *query, const char *folder)
{
    struct place place = {0};

    for (size_t i = 0; !place.path && i < COUNT_OF(folder_pages); i++)
        place = query_file(query, path_join(query->arena, folder, folder_pages[i]));
    return place;
}

bool names_page_file(const char *path)
{
    return path_is_page(path_name(path));
}

/* The file at a path; else the page that a site would serve there; else the bare folder. */
struct place query_place(const struct query *query, const char *path)
{
    if (!path)
        return (struct place){0};

    struct place exact = lookup_path(query->arena, query->snapshot, path);

    if (exact.kind != FILE_FOLDER && (exact.path || names_page_file(path)))
        return exact;

    struct place page = exact.path ? page_of_folder(query, path) : (struct place){0};

    if (text_ends(path, ".html"))
        path = str_copy(query->arena, (struct str){path, strlen(path) - strlen(".html")});
    if (!page.path)
        page = page_with_stem(query, path);
    if (!page.path && text_equal(path_name(path), "index"))
        page = page_of_folder(query, path_folder(query->arena, path));
    if (!page.path)
        page = lookup_route(query->arena, query->snapshot, path);
    return page.path ? page : exact;
}

/* Keeps the first file that is found, and a folder only until then. */
void query_try(const struct query *query, const char *folder, const char *relative,
               struct place *found)
{
    if (found->path && found->kind != FILE_FOLDER)
        return;

    struct place place = query_place(query, query_below(query, folder, relative));

    if (place.path && (!found->path || place.kind != FILE_FOLDER))
        *found = place;
}

const char *query_repository_root(const struct query *query)
{
    const struct source *source = query->snapshot->source;

    return source->outside_git ? ".." : path_relative(query->arena, source->prefix, "");
}

/* The folder such as content/en or content/pt-br that holds the page, or NULL. */
static const char *language_root(const struct query *query)
{
    const struct snapshot *snapshot = query->snapshot;
    const char *prefix = snapshot->source->prefix;
    const char *content =
        path_clean(query->arena, path_join(query->arena, prefix, snapshot->site.content));
    const char *inside = path_inside(content, path_join(query->arena, prefix, query->from->path));
    size_t length = inside ? strcspn(inside, "/") : 0;

    if (!snapshot->profile->rendered || !(length == 2 || (length == 5 && inside[2] == '-')))
        return NULL;
    return query_below(query, snapshot->site.content,
                       str_copy(query->arena, (struct str){inside, length}));
}

static struct place from_root(const struct query *query, const char *path)
{
    const struct site *site = &query->snapshot->site;
    const char *inside_site = site->url_path ? path_inside(site->url_path, path) : NULL;
    struct place found = {0};

    query_try(query, site->content, path, &found);
    query_try(query, language_root(query), path, &found);
    if (inside_site)
        query_try(query, site->content, inside_site, &found);
    EACH_NAME (assets, site->profile->assets)
        query_try(query, query_below(query, site->root, *assets), inside_site ? inside_site : path,
                  &found);
    if (*site->content)
        query_try(query, "", path, &found);
    query_try(query, site->root, path, &found);
    query_try(query, query_repository_root(query), path, &found);
    return found;
}

static void try_from_page_as_folder(const struct query *query, const char *path,
                                    struct place *found)
{
    const char *page = query->from->path;

    if (!path_is_folder_page(page))
        query_try(query, query_below(query, query->folder, path_stem(query->arena, page)), path,
                  found);
}

struct place find_by_path(const struct query *query, const char *path)
{
    const struct site *site = &query->snapshot->site;
    const struct profile *profile = site->profile;
    struct place found = {0};

    if (path[0] == '/')
        return from_root(query, path + 1);
    if (text_starts(path, "@site/"))
        return query_place(query, query_below(query, site->root, path + strlen("@site/")));
    query_try(query, query->folder, path, &found);
    if (found.path && found.kind != FILE_FOLDER)
        return found;
    if (profile->folder_urls && !names_page_file(path))
        try_from_page_as_folder(query, path, &found);
    if (profile->links_from_root && path[0] != '.')
        query_try(query, site->content, path, &found);
    return !found.path && profile->links_by_name ? find_by_name(query, path) : found;
}

/* Hugo looks beside the page, then from its language's root, then anywhere for a bare name, which
 * may be a bundle's. */
struct place find_by_hugo_ref(const struct query *query, const char *path)
{
    struct place place = hugo_find_page(query, path);

    if (place.path)
        return place;
    place = find_by_path(query, path);
    if (path[0] != '.' && path[0] != '/')
        query_try(query, language_root(query), path, &place);
    if (place.path || strchr(path, '/'))
        return place;
    place = find_note(query, lookup_name, path);
    return place.path ? place
                      : find_note(query, lookup_name, path_join(query->arena, path, "index"));
}

/* On a forge, "../../issues/3" from a repository's root is one of the project's own pages. */
bool is_forge_page(const struct query *query, const char *path)
{
    static const char *const sections[] = {
        "issues",  "pull",    "pulls", "wiki", "releases", "actions", "discussions",
        "commits", "compare", "blob",  "tree", "security", "graphs",  "tags",
    };
    const char *name = path + strspn(path, "./");

    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (path_inside(sections[i], name))
            return !query_below(query, query->folder, path) && !names_page_file(path);
    }
    return false;
}

/* A site can serve more than its files: generated lists, redirects, other parts of its host. */
static bool site_may_serve(const struct query *query, const char *path)
{
    const struct site *site = &query->snapshot->site;
    const char *first = str_copy(query->arena, (struct str){path, strcspn(path + 1, "/") + 1});

    if (path[0] != '/' || names_page_file(path) || !site->profile->rendered)
        return false;
    return !strchr(path + 1, '/') || strstr(path, "/category/") || strstr(path, "/tags/") ||
           from_root(query, first + 1).path == NULL;
}

/* A relative URL that climbs out of a site and into a folder that the site does not have leads to
 * a neighbour on its host, such as the API reference. */
static bool host_may_serve(const struct query *query, const char *path)
{
    struct arena *arena = query->arena;
    const struct site *site = &query->snapshot->site;
    const char *extension = path_extension(path);
    bool is_url = names_page_file(path) ? site->profile->rewrites_md
                                        : !*extension || text_equal(extension, ".html");

    if (!site->profile->rendered || !is_url || !address_is_relative(path))
        return false;

    const char *prefix = query->snapshot->source->prefix;
    const char *served = site->profile->folder_urls && !path_is_folder_page(query->from->path)
                             ? query->from->path
                             : query->folder;
    const char *inside = path_inside(path_clean(arena, path_join(arena, prefix, site->content)),
                                     path_join(arena, prefix, served));
    const char *url = inside ? path_clean(arena, path_join(arena, inside, path)) : "";
    const char *beyond = url + strspn(url, "./");
    const char *first = str_copy(arena, (struct str){beyond, strcspn(beyond, "/")});

    return path_inside("..", url) && !names_page_file(first) &&
           !query_place(query, query_below(query, site->content, first)).path;
}

/* A generator that groom does not know may serve any folder above the page as "/". */
static bool folder_may_be_root(const struct query *query, const char *path)
{
    struct place found = {0};

    if (path[0] != '/' || names_page_file(path) || query->snapshot->profile->rendered)
        return false;
    for (const char *folder = query->folder; *folder && !found.path;
         folder = path_folder(query->arena, folder))
        query_try(query, folder, path + 1, &found);
    return found.path != NULL;
}

/* Such a generator may also serve each page as a folder. */
static bool page_may_be_folder(const struct query *query, const char *path)
{
    struct place found = {0};

    if (site_is_unknown_at(&query->snapshot->site, query->from->path) && path[0] != '/' &&
        !names_page_file(path))
        try_from_page_as_folder(query, path, &found);
    return found.page != NULL;
}

static bool is_redirected(const struct query *query, const char *path)
{
    const struct site *site = &query->snapshot->site;
    const char *whole = path[0] == '/' ? query_below(query, site->content, path + 1)
                                       : query_below(query, query->folder, path);

    if (!whole || !site->redirects.count)
        return false;

    struct str stem = {whole, strlen(whole) - strlen(path_extension(whole))};

    return map_has(&site->redirects, stem);
}

/* With no repository to say what belongs to it, the wiki may have been copied out of one. */
static bool may_be_left_behind(const struct query *query, const char *path)
{
    const char *whole = path[0] == '/' ? "" : query_below(query, query->folder, path);

    return query->snapshot->source->outside_git && (!whole || path_inside("..", whole));
}

bool path_may_be_served(const struct query *query, const char *path)
{
    return site_may_serve(query, path) || host_may_serve(query, path) ||
           folder_may_be_root(query, path) || page_may_be_folder(query, path) ||
           is_redirected(query, path) || may_be_left_behind(query, path);
}
