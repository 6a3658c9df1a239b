/* Links on a Jekyll site. A browser follows them from the page's URL, which may have nothing to do
 * with where its file is. */
#include "corpus/sites/generators/jekyll.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/page/frontmatter.h"
#include "corpus/page/syntax.h"

#include <strings.h>

struct jekyll_table {
    struct map outputs;  /* each file that a build writes, to the path of its source */
    struct map urls;     /* the other way: a source's path, to its URL */
    struct map sections; /* the first name of each URL */
    struct map timed;    /* the last name of each URL whose day depends on a time zone */
    struct strings layout_ids;
    bool has_unknown_urls;
};

static struct str first_name(const char *url)
{
    return (struct str){url + 1, strcspn(url + 1, "/")};
}

static struct str last_name(struct arena *arena, const char *url)
{
    return str_of(path_stem(arena, path_clean(arena, url)));
}

static void add_output(struct jekyll_table *table, const char *output, const char *path)
{
    void **slot =
        map_slot(&table->outputs, str_of(unicode_normal(table->outputs.arena, str_of(output))));

    *slot = *slot ? *slot : (void *)path;
    map_add(&table->sections, first_name(output));
}

static const struct page *frontmatter_of(struct arena *arena, const struct snapshot *snapshot,
                                         const char *path)
{
    static const char rendered[] = ".html .htm .xml .json .txt .scss .sass .css .js .mkd .mkdn ";
    const struct page *known = snapshot_page(snapshot, path);
    const char *extension = text_format(arena, "%s ", path_extension(path));

    if (known || !(names_page_file(path) || strstr(rendered, extension)))
        return known;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct page *page = NEW(arena, struct page);
    struct str bytes;

    if (!snapshot_read(scratch, snapshot, path, &bytes))
        return NULL;
    page->bytes = str_of(str_starts(str_skip_bom(bytes), "---") ? str_copy(arena, bytes) : "");
    frontmatter_read(arena, page);
    return page;
}

static void add_page(struct jekyll_table *table, const char *name, const char *path,
                     const char *url, const struct page *page)
{
    struct arena *arena = table->outputs.arena;
    const char *date = page_field(page, "date");

    map_put(&table->urls, str_of(path), url);
    add_output(table, jekyll_output(arena, name, url), path);
    table->has_unknown_urls |= strstr(url, "/:") != NULL;
    if (date && strchr(date, ':'))
        map_add(&table->timed, last_name(arena, url));
}

/* These give way to any page that has the same URL. */
static void add_other_urls(struct jekyll_table *table, const struct jekyll *jekyll,
                           const char *name, const char *path, const struct page *page)
{
    struct arena *arena = table->outputs.arena;
    struct strings olds = yaml_texts(arena, yaml_get(page->fields, "redirect_from"));
    const char *folder = text_format(arena, "/%.*s", (int)(path_name(name) - name), name);
    const char *index = text_format(arena, "%sindex.html", folder);

    for (size_t i = 0; jekyll->redirects && i < olds.count; i++) {
        const char *url = text_format(arena, "/%s", olds.items[i] + strspn(olds.items[i], "/"));

        add_output(table, jekyll_output(arena, "redirect.html", url), path);
    }
    if (jekyll->readme_index && strcasecmp(path_stem(arena, name), "README") == 0 &&
        !map_has(&table->outputs, str_of(index))) {
        add_output(table, index, path);
        if (!page_field(page, "permalink"))
            map_put(&table->urls, str_of(path), folder);
    }
}

const void *jekyll_build_table(struct arena *arena, const struct snapshot *snapshot)
{
    const struct jekyll *jekyll = snapshot->site.settings;
    struct jekyll_table *table = NEW(arena, struct jekyll_table);
    struct strings paths = site_files(arena, snapshot);
    const struct page **rendered = NEW_ARRAY(arena, const struct page *, paths.count);

    table->outputs.arena = table->urls.arena = table->sections.arena = table->timed.arena = arena;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *name = site_name_of(arena, &snapshot->site, jekyll->prefix, path);
        const char *copied = jekyll_static_url(arena, jekyll, name);
        bool may_render = copied || strstr(name, "_posts/");
        const struct page *page = may_render ? frontmatter_of(arena, snapshot, path) : NULL;
        const char *url = page ? jekyll_page_url(arena, jekyll, name, page) : NULL;
        struct str text;

        if (url) {
            rendered[i] = page;
            add_page(table, name, path, url, page);
        } else if (copied && !(page && page->frontmatter_span.start)) {
            map_put(&table->urls, str_of(path), copied);
            add_output(table, copied, path);
        } else if ((path_inside("_layouts", name) || path_inside("_includes", name)) &&
                   snapshot_read(arena, snapshot, path, &text)) {
            kramdown_add_ids(arena, text, &table->layout_ids);
        }
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = site_name_of(arena, &snapshot->site, jekyll->prefix, paths.items[i]);

        if (rendered[i])
            add_other_urls(table, jekyll, name, paths.items[i], rendered[i]);
    }
    return table;
}

static bool is_followed(const struct address *address)
{
    return !address->external || text_starts(address->opening, "{{");
}

/* A server gives a.html and a/index.html for "a" too. */
static struct place served_at(const struct query *query, const char *url)
{
    static const char *const endings[] = {"", ".html", "/index.html", "index.html"};
    const struct jekyll_table *table = lookup_table(query->snapshot);
    bool is_folder = text_ends(url, "/");

    for (size_t i = is_folder ? 3 : 0; i < (is_folder ? 4 : 3); i++) {
        const char *output = text_format(query->arena, "%s%s", url, endings[i]);
        const char *path =
            map_get(&table->outputs, str_of(unicode_normal(query->arena, str_of(output))));

        if (path)
            return lookup_path(query->arena, query->snapshot, path);
    }
    return (struct place){0};
}

static const char *name_of(const struct query *query, const char *path)
{
    const struct snapshot *snapshot = query->snapshot;

    return site_name_of(query->arena, &snapshot->site, snapshot->source->prefix, path);
}

const char *jekyll_own_url(struct arena *arena, const struct site *site, const struct page *page)
{
    const struct jekyll *jekyll = site->settings;
    const char *name = site_name_of(arena, site, jekyll->prefix, page->path);

    return name ? jekyll_page_url(arena, jekyll, name, page) : NULL;
}

/* `url` as its host has it, without the first slash. */
static const char *on_host(const struct query *query, const char *url)
{
    const char *base = query->snapshot->site.url_path;

    return base ? text_format(query->arena, "%s%s", base, url) : url + 1;
}

static const char *folder_on_host(const struct query *query, const char *url)
{
    return path_folder(query->arena, text_format(query->arena, "%s_", on_host(query, url)));
}

const char *jekyll_url_folder(struct arena *arena, const struct site *site, const struct page *page)
{
    const char *url = jekyll_own_url(arena, site, page);

    return url ? path_folder(arena, text_format(arena, "%s_", url + 1)) : NULL;
}

/* The URL that a browser asks the site for, or NULL when that is outside `baseurl`. */
static const char *url_asked(const struct query *query, const struct address *written,
                             const char *own)
{
    struct arena *arena = query->arena;
    const char *base = *written->opening ? NULL : query->snapshot->site.url_path;
    const char *path = written->path;
    const char *folder = *path == '/' ? "" : folder_on_host(query, own);
    const char *whole = path_clean(arena, path_join(arena, folder, path + strspn(path, "/")));

    while (path_inside("..", whole))
        whole = path_inside("..", whole);

    const char *inside = base ? path_inside(base, whole) : whole;
    bool is_folder = text_ends(path, "/") || text_ends(path, ".");

    return inside ? text_format(arena, "/%s%s", inside, *inside && is_folder ? "/" : "") : NULL;
}

/* GitHub Pages serves a project under its repository's name, which the settings need not give. */
static const char *past_project_name(const struct query *query, const char *url)
{
    const struct jekyll_table *table = lookup_table(query->snapshot);
    const char *rest = strchr(url + 1, '/');

    return query->snapshot->site.url_path || map_has(&table->sections, first_name(url)) ? NULL
                                                                                        : rest;
}

static bool rewrites_links(const struct query *query, const struct link *link)
{
    const struct jekyll *jekyll = query->snapshot->site.settings;
    const char *name = name_of(query, query->from->path);
    const char *inner = name ? path_inside(jekyll->collections_dir, name) : NULL;
    const struct yaml *option = yaml_get(yaml_get(jekyll->config, "relative_links"), "collections");
    bool in_collection = inner && (*inner == '_' || strstr(inner, "/_posts/"));
    bool also_collections;

    return jekyll->relative_links && link->form != LINK_HTML &&
           (!in_collection || (yaml_bool(option, &also_collections) && also_collections));
}

static struct place file_named(const struct query *query, const char *path)
{
    const char *whole = *path == '/' ? query_below(query, query->snapshot->site.content, path + 1)
                                     : query_below(query, query->folder, path);

    if (whole && *path == '/' && !query_file(query, whole).path)
        whole = query_below(query, query_repository_root(query), path + 1);
    return whole ? lookup_path(query->arena, query->snapshot, whole) : (struct place){0};
}

/* Liquid in the page, or in its own layout, can write headings and ids. */
static bool may_gain_anchors(const struct query *query, struct place place)
{
    static const char *const tags[] = {"{% include", "{%- include", "{% for", "{%- for", "id=\"{{"};
    const char *layout = place.page ? page_field(place.page, "layout") : NULL;
    const char *layout_path =
        layout ? query_below(query, query->snapshot->site.content,
                             text_format(query->arena, "_layouts/%s.html", layout))
               : NULL;
    struct str text;

    if (layout_path && snapshot_read(query->arena, query->snapshot, layout_path, &text) &&
        str_find(text, str_of("id=\"{{")))
        return true;
    if (!snapshot_read(query->arena, query->snapshot, place.path, &text))
        return false;
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (str_find(text, str_of(tags[i])))
            return true;
    }
    for (size_t i = 0; place.page && i < place.page->headings.count; i++) {
        if (strchr(place.page->headings.items[i].text, '{'))
            return true;
    }
    return false;
}

static struct target arrive(const struct query *query, const struct link *link, struct place place,
                            const char *fragment)
{
    const struct jekyll_table *table = lookup_table(query->snapshot);
    struct target target = site_target(query, link, place, fragment);

    if (target.state == TARGET_LIVE)
        return target;
    if (text_starts(fragment, "markdown-toc") || strings_has(&table->layout_ids, fragment) ||
        (place.page && page_field(place.page, "redirect_to")))
        return (struct target){TARGET_LIVE, place.path, place.page, fragment};
    if (may_gain_anchors(query, place))
        target.doubt = DOUBT_INCLUDED;
    return target;
}

/* A URL outside the site's own folders may be another project's on the same host. */
static bool may_be_served(const struct query *query, const struct address *written, const char *url)
{
    const struct jekyll *jekyll = query->snapshot->site.settings;
    const struct jekyll_table *table = lookup_table(query->snapshot);

    if (!url || table->has_unknown_urls || (jekyll->has_theme && text_starts(url, "/assets/")))
        return true;
    if (names_page_file(url))
        return false;
    if (map_has(&table->timed, last_name(query->arena, url)) && strpbrk(url, "0123456789"))
        return true;

    bool leaves_folder = *written->path == '/' || text_starts(written->path, "../");
    bool names_folder = strchr(url + 1, '/') || !*path_extension(url);

    return leaves_folder && names_folder && !*written->opening && !query->snapshot->site.url_path &&
           !map_has(&table->sections, first_name(url));
}

static bool is_generated(const struct jekyll *jekyll, const char *url)
{
    EACH (start, &jekyll->generated) {
        if (text_starts(url + 1, *start))
            return true;
    }
    return false;
}

static struct target follow(const struct query *query, const struct link *link,
                            const struct address *written, const char *own)
{
    const struct jekyll_table *table = lookup_table(query->snapshot);
    const char *path = written->path;
    const char *fragment = written->fragment;
    const char *url = url_asked(query, written, own);
    struct place file = *written->opening ? (struct place){0} : file_named(query, path);
    struct place served = url ? served_at(query, url) : (struct place){0};
    const char *shorter = url && *path == '/' ? past_project_name(query, url) : NULL;

    if (file.path && rewrites_links(query, link) && map_has(&table->urls, str_of(file.path)))
        return arrive(query, link, file, fragment);
    if (served.path)
        return arrive(query, link, served, fragment);
    if (url && is_generated(query->snapshot->site.settings, url))
        return (struct target){TARGET_EXTERNAL};
    if (file.path)
        return site_unserved(file, fragment);

    /* A build can be given another `baseurl` than the settings have. */
    if (shorter && shorter[1] && !*written->opening)
        served = served_at(query, shorter);
    else if (!url && *path == '/')
        served = served_at(query, path);
    if (served.path)
        return site_unserved(served, fragment);
    return (struct target){TARGET_NO_FILE, .fragment = fragment,
                           .doubt =
                               may_be_served(query, written, url) ? DOUBT_UNMODELLED : DOUBT_NONE};
}

static bool in_liquid_comment(struct str bytes, size_t at)
{
    struct str before = str_slice(bytes, 0, at);
    bool inside = false;

    for (const char *tag; (tag = str_find(before, str_of("{%")));) {
        const char *word = tag + 2 + strspn(tag + 2, "- ");

        inside = text_starts(word, "comment") || (inside && !text_starts(word, "endcomment"));
        before = str_slice(before, (size_t)(tag - before.ptr) + 2, before.len);
    }
    return inside;
}

/* Text in a folder such as _includes is shown in other pages, and its links count from there. */
static bool resolve_unrendered(const struct query *query, const struct link *link,
                               const struct address *written, struct target *out)
{
    const char *name = name_of(query, query->from->path);
    const char *path = written->path;
    bool shown_elsewhere = name && (*name == '_' || strstr(name, "/_"));

    if (*path == '/') {
        *out = follow(query, link, written, "/");
        return *written->opening || (shown_elsewhere && !names_page_file(path)) ||
               out->state != TARGET_NO_FILE;
    }
    if (!shown_elsewhere)
        return false;

    struct place place = *path ? find_by_path(query, path)
                               : (struct place){query->from->path, FILE_REGULAR, query->from};

    *out = place.path ? site_target(query, link, place, written->fragment)
                      : (struct target){TARGET_NO_FILE};
    if (out->state != TARGET_LIVE)
        out->doubt = place.path ? DOUBT_INCLUDED : DOUBT_ELSEWHERE;
    return true;
}

bool jekyll_resolve(const struct query *query, const struct link *link, struct target *out)
{
    const struct page *from = query->from;
    struct address written = address_of(query->arena, link);

    if (!is_followed(&written))
        return false;

    const char *own = jekyll_own_url(query->arena, &query->snapshot->site, query->from);
    struct target target;

    if (!own && !resolve_unrendered(query, link, &written, &target))
        return false;
    if (own && *written.path)
        target = follow(query, link, &written, own);
    else if (own)
        target =
            arrive(query, link, (struct place){from->path, FILE_REGULAR, from}, written.fragment);

    bool is_no_link =
        target.state != TARGET_LIVE && (in_code_shortcode(from->bytes, link->span.start) ||
                                        in_liquid_comment(from->bytes, link->span.start) ||
                                        (!target.path && is_forge_page(query, written.path)));

    *out = is_no_link ? (struct target){TARGET_EXTERNAL} : target;
    return true;
}

/* The URL in the manner of the old path, and then as it is. */
static struct strings endings_like(struct arena *arena, const char *url, const char *old)
{
    struct strings urls = {0};
    int length = (int)strlen(url);
    bool was_bare = !text_ends(old, "/") && !text_ends(old, ".html");

    if (was_bare && text_ends(url, ".html"))
        PUSH(arena, &urls, text_format(arena, "%.*s", length - (int)strlen(".html"), url));
    if (was_bare && length > 1 && text_ends(url, "/"))
        PUSH(arena, &urls, text_format(arena, "%.*s", length - 1, url));
    if (text_equal(path_name(old), "index.html") && text_ends(url, "/"))
        PUSH(arena, &urls, text_format(arena, "%sindex.html", url));
    if (text_ends(old, ".html") && !text_ends(url, "/") && !*path_extension(url))
        PUSH(arena, &urls, text_format(arena, "%s.html", url));
    PUSH(arena, &urls, url);
    return urls;
}

static const char *url_like(const struct query *query, const struct address *written,
                            const char *own, const char *url)
{
    struct arena *arena = query->arena;
    const char *old = written->path;

    if (*written->opening)
        return url;
    if (*old == '/' && !url_asked(query, written, own))
        return url;
    if (*old == '/') {
        const char *rest = past_project_name(query, old);
        bool has_project = rest && rest[1] && str_equal(first_name(rest), first_name(url)) &&
                           !served_at(query, old).path && strchr(rest + 1, '/') &&
                           strchr(rest + 1, '/')[1];

        return text_format(arena, "%.*s/%s", has_project ? (int)(rest - old) : 0, old,
                           on_host(query, url));
    }

    const char *way =
        site_way(arena, folder_on_host(query, own), path_clean(arena, on_host(query, url)), old);

    if (!*way || text_equal(way, "./"))
        return "./";
    return text_format(arena, "%s%s", way, text_ends(url, "/") ? "/" : "");
}

bool jekyll_spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out)
{
    struct arena *arena = query->arena;
    const struct jekyll_table *table = lookup_table(query->snapshot);
    struct address written = address_of(arena, link);
    const char *old = written.path;
    const char *own = jekyll_own_url(query->arena, &query->snapshot->site, query->from);
    const char *url = map_get(&table->urls, str_of(to));

    if (!is_followed(&written) || (!own && (*old != '/' || names_page_file(old))))
        return false;

    const char *prefix = query->snapshot->source->prefix;
    const char *whole = path_clean(arena, path_join(arena, prefix, to));
    const char *name = name_of(query, to);
    const char *file = *old == '/'
                           ? text_format(arena, "/%s", name ? name : whole)
                           : site_way(arena, path_join(arena, prefix, query->folder), whole, old);
    bool names_file = !*written.opening && (names_page_file(old) || (!url && !names_page_file(to)));
    const char *like = link->target + strlen(written.opening);

    if (names_file)
        PUSH(arena, out, address_encode(arena, link->form, file, like));

    /* A link to a source file that the site cannot follow is meant for readers of the repository.
     */
    const struct jekyll *jekyll = query->snapshot->site.settings;

    if (!url || (names_file && !jekyll->relative_links))
        return true;

    struct strings urls = endings_like(arena, url, names_file ? "/" : old);

    EACH (each, &urls) {
        const char *text = address_encode(arena, link->form, url_like(query, &written, own, *each),
                                          *written.opening ? "" : like);

        PUSH(arena, out, text_format(arena, "%s%s%s", written.opening, text, written.closing));
    }
    return true;
}
