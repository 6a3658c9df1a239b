#include "corpus/links/include_paths.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/ignored.h"
#include "corpus/links/lookup.h"
#include "corpus/links/pasted.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BASES(...) ((const struct base[]){__VA_ARGS__, {0}})

enum origin {
    FROM_PAGE = 1,
    FROM_CONTENT,
    FROM_CONTENT_UNLESS_DOTTED, /* not for a path that starts with "./" or "../" */
    FROM_ROOT,
    FROM_SNIPPET_BASES,
};

/* A folder that a path may count from. */
struct base {
    enum origin origin;
    const char *prefix;  /* that the path starts with, and that stands for this folder */
    const char *below;   /* a folder inside the origin */
    const char *setting; /* the key that renames `below` */
};

enum certainty {
    MISSING_IS_SILENT,
    MISSING_IS_DOUBTFUL, /* a theme, a plugin or the site's own code may supply the file */
    MISSING_IS_ERROR,
};

struct include_rule {
    enum include_kind kind;
    enum certainty certainty;
    const char *profile;
    const struct base *bases;
    const char *needs;          /* words in the settings that turn the syntax on, or NULL */
    const char *const *endings; /* that the path may leave out, or NULL */
    const char *section;        /* what opens a named section in the file, or NULL */
    bool in_code;               /* the generator acts on it in a code block too */
    bool pastes;                /* relative links in the text count from the including page */
    bool by_name;               /* the file may be in any folder */
};

static const struct base beside[] = {{FROM_PAGE}, {0}};
static const struct base beside_or_top[] = {{FROM_PAGE}, {FROM_CONTENT, "/"}, {0}};
static const struct base mkdocs[] = {{FROM_CONTENT_UNLESS_DOTTED}, {FROM_PAGE}, {0}};
static const struct base vitepress[] = {
    {FROM_CONTENT, "@/"}, {FROM_CONTENT, "@"}, {FROM_PAGE}, {FROM_PAGE, "/"}, {0}};
static const struct base modules[] = {{FROM_PAGE},
                                      {FROM_ROOT, "@site/"},
                                      {FROM_ROOT, "/"},
                                      {FROM_ROOT, "~/", "src"},
                                      {FROM_ROOT, "@/", "src"},
                                      {0}};
static const char *const scripts[] = {".js",       ".jsx",       ".ts",       ".tsx",       ".vue",
                                      "/index.js", "/index.jsx", "/index.ts", "/index.tsx", NULL};

/* The first row of a kind also serves a wiki whose generator has none. */
static const struct include_rule rules[] = {
    {INCLUDE_SNIPPET, MISSING_IS_ERROR, "mkdocs", BASES({FROM_SNIPPET_BASES}), "pymdownx.snippets",
     .section = "start", .in_code = true, .pastes = true},
    {INCLUDE_MARKDOWN, MISSING_IS_ERROR, "mkdocs", mkdocs, "include-markdown", .in_code = true},
    {INCLUDE_BANG, MISSING_IS_SILENT, "mkdocs", BASES({FROM_ROOT}, {FROM_CONTENT}), "_include",
     .in_code = true},
    {INCLUDE_MDBOOK, MISSING_IS_ERROR, "mdbook", beside, .section = "ANCHOR:", .in_code = true,
     .pastes = true},
    {INCLUDE_MDBOOK_CODE, MISSING_IS_ERROR, "mdbook", beside,
     .section = "ANCHOR:", .in_code = true},
    {INCLUDE_VITEPRESS, MISSING_IS_ERROR, "vitepress", vitepress, .pastes = true},
    {INCLUDE_VITEPRESS_CODE, MISSING_IS_ERROR, "vitepress", vitepress},
    {INCLUDE_IMPORT, MISSING_IS_ERROR, "docusaurus", modules, .endings = scripts},
    {INCLUDE_IMPORT, MISSING_IS_ERROR, "starlight", modules, .endings = scripts},
    {INCLUDE_IMPORT, MISSING_IS_ERROR, "vitepress", modules, .endings = scripts},
    {INCLUDE_IMPORT, MISSING_IS_ERROR, "mintlify", modules, .endings = scripts, .pastes = true},
    {INCLUDE_MINTLIFY, MISSING_IS_ERROR, "mintlify",
     BASES({FROM_ROOT, NULL, "snippets"}, {FROM_ROOT, NULL, "_snippets"},
           {FROM_ROOT, "/", "snippets"}, {FROM_ROOT, "/"}),
     .endings = LIST(".mdx", ".md"), .pastes = true},
    {INCLUDE_TAG, MISSING_IS_DOUBTFUL, "jekyll",
     BASES({FROM_CONTENT, NULL, "_includes", "includes_dir"},
           {FROM_CONTENT, "/", "_includes", "includes_dir"}),
     .in_code = true, .pastes = true},
    {INCLUDE_TAG, MISSING_IS_DOUBTFUL, "mkdocs", mkdocs, "include-markdown", .in_code = true},
    {INCLUDE_TAG, MISSING_IS_DOUBTFUL, "mkdocs", BASES({FROM_CONTENT}), "macros", .in_code = true,
     .pastes = true},
    {INCLUDE_RELATIVE, MISSING_IS_ERROR, "jekyll", BASES({FROM_PAGE}, {FROM_PAGE, "/"}),
     .in_code = true, .pastes = true},
    {INCLUDE_LIQUID_LINK, MISSING_IS_ERROR, "jekyll",
     BASES({FROM_CONTENT}, {FROM_CONTENT, "/"}, {FROM_CONTENT, NULL, "", "collections_dir"},
           {FROM_CONTENT, "/", "", "collections_dir"}),
     .in_code = true},
    {INCLUDE_POST, MISSING_IS_ERROR, "jekyll",
     BASES({FROM_CONTENT, NULL, "_posts"}, {FROM_CONTENT, "/", "_posts"}),
     .endings = LIST(".md", ".markdown", ".html"), .in_code = true, .by_name = true},
    {INCLUDE_GITBOOK_LINK, MISSING_IS_SILENT, "gitbook", beside},
    {INCLUDE_SHORTCODE, MISSING_IS_DOUBTFUL, "hugo",
     BASES({FROM_PAGE}, {FROM_CONTENT}, {FROM_CONTENT, "/"}, {FROM_ROOT}, {FROM_ROOT, "/"},
           {FROM_ROOT, NULL, "assets"}, {FROM_ROOT, NULL, "static"},
           {FROM_ROOT, NULL, "layouts/partials"}),
     .endings = LIST(".md", "/index.md", "/_index.md"), .in_code = true},
    {INCLUDE_MYST, MISSING_IS_ERROR, "sphinx", beside_or_top, .pastes = true},
    {INCLUDE_MYST_FILE, MISSING_IS_ERROR, "sphinx", beside_or_top},
    {INCLUDE_DOCUMENT, MISSING_IS_ERROR, "sphinx", beside_or_top,
     .endings = LIST(".md", ".rst", ".ipynb", ".txt", ".myst", ".py")},
};

/* How a path was found: as `prefix`, then the way from `folder`, less `ending`. */
struct route {
    struct place place;
    const char *folder;
    const char *prefix;
    const char *ending;
    bool from_page;
};

struct search {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct page *from;
    const struct link *link;
    const struct include_rule *rule;
    bool own; /* the rule is that of the wiki's generator */
    struct {
        VEC(struct route);
    } routes; /* to try, in order */
};

static bool is_own(const struct snapshot *snapshot, const struct include_rule *rule)
{
    return text_equal(rule->profile, snapshot->profile->name) &&
           (!rule->needs || str_find(pasted_settings(snapshot)->text, str_of(rule->needs)));
}

static const struct include_rule *rule_for(const struct snapshot *snapshot, const struct link *link)
{
    const struct include_rule *first = NULL;

    for (const struct include_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (rule->kind != link->include->kind)
            continue;
        if (is_own(snapshot, rule))
            return rule;
        first = first ? first : rule;
    }
    return first;
}

static const char *below(const struct search *search, const char *folder, const char *relative)
{
    return folder ? source_path(search->arena, search->snapshot->source, folder, relative) : NULL;
}

static void add_route(struct search *search, const char *folder, const char *prefix, bool from_page)
{
    const char *target = search->link->target;

    if (folder && (prefix ? text_starts(target, prefix) : *target != '/'))
        PUSH(search->arena, &search->routes,
             (struct route){{0}, folder, prefix ? prefix : "", "", from_page});
}

static void add_base(struct search *search, const struct base *base)
{
    const struct include_settings *settings = pasted_settings(search->snapshot);
    const struct site *site = &search->snapshot->site;
    const char *set = base->setting ? yaml_text(yaml_get(settings->values, base->setting)) : NULL;
    const char *inner = set ? set : base->below;
    const char *origin = base->origin == FROM_ROOT ? site->root : site->content;

    if (base->origin == FROM_CONTENT_UNLESS_DOTTED && address_is_relative(search->link->target))
        return;
    if (base->origin == FROM_PAGE) {
        add_route(search, path_folder(search->arena, search->from->path), base->prefix, true);
    } else if (base->origin == FROM_SNIPPET_BASES) {
        EACH (folder, &settings->snippet_bases)
            add_route(search, *folder, NULL, false);
        EACH (file, &settings->snippet_files) {
            if (text_equal(path_name(*file), search->link->target))
                add_route(search, path_folder(search->arena, *file), NULL, false);
        }
    } else {
        add_route(search, inner ? below(search, origin, inner) : origin, base->prefix, false);
    }
}

static bool knows_bases(const struct search *search)
{
    bool needs_settings = search->rule->kind == INCLUDE_SNIPPET;

    return search->own && search->rule->certainty == MISSING_IS_ERROR &&
           (!needs_settings || pasted_settings(search->snapshot)->snippet_bases_known);
}

/* The page's own folder and each one above it, up to the repository's root. */
static void add_guesses(struct search *search)
{
    const char *top = search->snapshot->source->outside_git ? "../.." : NULL;
    const char *folder = path_folder(search->arena, search->from->path);

    add_route(search, folder, NULL, true);
    for (; folder && !text_equal(folder, top); folder = below(search, folder, "..")) {
        if (!address_is_relative(search->link->target))
            add_route(search, folder, NULL, false);
        add_route(search, folder, "/", false);
        add_route(search, folder, "@/", false);
        add_route(search, folder, "@site/", false);
    }
}

static struct search search_for(struct arena *arena, const struct snapshot *snapshot,
                                const struct page *from, const struct link *link)
{
    struct search search = {arena, snapshot, from, link, rule_for(snapshot, link)};

    search.own = is_own(snapshot, search.rule);
    for (const struct base *base = search.rule->bases; base->origin; base++)
        add_base(&search, base);
    if (!knows_bases(&search))
        add_guesses(&search);
    return search;
}

static const char *path_by(const struct search *search, const struct route *route)
{
    const char *rest = search->link->target + strlen(route->prefix);

    return below(search, route->folder,
                 text_format(search->arena, "%s%s", rest + strspn(rest, "/"), route->ending));
}

/* Ending 0 is none. NULL after the last. */
static const char *ending_at(const struct include_rule *rule, size_t index)
{
    if (index == 0)
        return "";
    return rule->endings ? rule->endings[index - 1] : NULL;
}

static bool is_file(struct place place)
{
    return place.path && place.kind != FILE_FOLDER;
}

/* A file anywhere in the wiki whose path ends as the target does. */
static struct route route_by_name(const struct search *search)
{
    const char *target = search->link->target;
    const char *name = search->rule->by_name ? path_name(target) : target + (*target == '/');
    struct route route = {
        .prefix = str_copy(search->arena, (struct str){target, (size_t)(name - target)})};

    for (size_t i = 0; (route.ending = ending_at(search->rule, i)); i++) {
        const char *whole = text_format(search->arena, "%s%s", name, route.ending);

        route.place = lookup_name(search->arena, search->snapshot, whole);
        if (!is_file(route.place) || route.place.page == search->from ||
            !text_ends(route.place.path, whole))
            continue;
        route.folder = path_clean(
            search->arena,
            str_copy(search->arena,
                     (struct str){route.place.path, strlen(route.place.path) - strlen(whole)}));
        return route;
    }
    return (struct route){0};
}

static struct route find_route(const struct search *search)
{
    EACH (each, &search->routes) {
        struct route route = *each;

        for (size_t i = 0; (route.ending = ending_at(search->rule, i)); i++) {
            const char *path = path_by(search, &route);
            /* A page does not include itself, so a file of its name is meant in another folder. */
            bool is_self =
                text_equal(path, search->from->path) && include_brings_text(search->link);

            if (!path || is_self)
                continue;
            route.place = lookup_path(search->arena, search->snapshot, path);
            if (is_file(route.place))
                return route;
        }
    }
    return search->rule->by_name || !knows_bases(search) ? route_by_name(search)
                                                         : (struct route){0};
}

bool include_is_example(const struct snapshot *snapshot, const struct link *link)
{
    const struct include_rule *rule = rule_for(snapshot, link);

    return link->include->context == INCLUDE_QUOTED || (link->include->context == INCLUDE_IN_CODE &&
                                                        !(rule->in_code && is_own(snapshot, rule)));
}

bool include_pastes_whole(const struct snapshot *snapshot, const struct link *link)
{
    const struct include_rule *rule = rule_for(snapshot, link);

    return rule->pastes && is_own(snapshot, rule) && !link->include->part;
}

const char *include_section_marker(const struct snapshot *snapshot, const struct link *link)
{
    const struct include_rule *rule = rule_for(snapshot, link);

    return is_own(snapshot, rule) && !include_is_example(snapshot, link) ? rule->section : NULL;
}

/* A theme has includes of its own, a bundler finds scripts in many ways, and a shortcode's argument
 * need not be a file at all. Markdown is the wiki's own in each case. */
static bool may_be_supplied(const struct search *search)
{
    enum include_kind kind = search->rule->kind;
    bool has_theme = str_find(pasted_settings(search->snapshot)->text, str_of("theme")) != NULL;

    return !path_is_page(path_name(search->link->target)) &&
           (kind == INCLUDE_IMPORT || kind == INCLUDE_SHORTCODE ||
            (kind == INCLUDE_TAG && has_theme));
}

/* A folder that is not there at all is often a submodule, or one that the build fills. */
static bool may_come_later(const struct search *search)
{
    const struct snapshot *snapshot = search->snapshot;
    bool inside = false;

    EACH (route, &search->routes) {
        const char *path = path_by(search, route);

        if (!path)
            continue;

        bool has_folder = snapshot_kind(snapshot, path_folder(search->arena, path)) == FILE_FOLDER;

        inside |= has_folder || (!path_inside("..", path) && include_brings_text(search->link));
    }
    return !inside;
}

/* A build makes the files that git ignores. */
static bool is_ignored(const struct search *search)
{
    EACH (each, &search->routes) {
        struct route route = *each;

        for (size_t i = 0; (route.ending = ending_at(search->rule, i)); i++) {
            const char *path = path_by(search, &route);

            if (path && ignored_covers(search->snapshot->ignored, path, false))
                return true;
        }
    }
    return false;
}

static enum certainty certainty_of(const struct search *search)
{
    const struct link *link = search->link;
    /* Jekyll copies a file without frontmatter as it is. */
    bool is_unprocessed =
        text_equal(search->rule->profile, "jekyll") && search->from->body_line == 1;

    if (include_is_example(search->snapshot, link))
        return MISSING_IS_SILENT;
    if (!search->own)
        return strstr(link->target, ".gitbook/includes/") ? MISSING_IS_DOUBTFUL : MISSING_IS_SILENT;
    if (search->rule->certainty == MISSING_IS_SILENT || may_be_supplied(search) ||
        is_ignored(search))
        return MISSING_IS_SILENT;
    if (!knows_bases(search) || link->include->context != INCLUDE_IN_PROSE || is_unprocessed)
        return MISSING_IS_DOUBTFUL;
    if (pasted_hosts(search->snapshot, search->from->path).count || may_come_later(search))
        return MISSING_IS_DOUBTFUL;
    return MISSING_IS_ERROR;
}

struct target include_resolve(struct arena *arena, const struct snapshot *snapshot,
                              const struct page *from, const struct link *link)
{
    if (include_is_pattern(link))
        return (struct target){TARGET_EXTERNAL};

    struct search search = search_for(arena, snapshot, from, link);
    struct place place = find_route(&search).place;

    if (place.path)
        return (struct target){TARGET_LIVE, place.path, place.page};

    enum certainty certainty = certainty_of(&search);

    if (certainty == MISSING_IS_SILENT)
        return (struct target){TARGET_EXTERNAL};
    return (struct target){TARGET_NO_FILE,
                           .doubt = certainty == MISSING_IS_ERROR ? DOUBT_NONE : DOUBT_ELSEWHERE};
}

const char *include_absent_folder(struct arena *arena, const struct snapshot *snapshot,
                                  const struct page *from, const struct link *link)
{
    struct search search = search_for(arena, snapshot, from, link);
    const char *path = search.routes.count ? path_by(&search, search.routes.items) : NULL;
    const char *absent = NULL;

    if (!path || !path_inside("..", path))
        return NULL;
    for (const char *folder = path_folder(arena, path);
         *folder && snapshot_kind(snapshot, folder) == FILE_ABSENT;
         folder = path_folder(arena, folder))
        absent = folder;
    return absent;
}

struct strings include_matches(struct arena *arena, const struct snapshot *snapshot,
                               const struct page *from, const struct link *link)
{
    struct search search = search_for(arena, snapshot, from, link);
    struct strings paths = {0};

    for (size_t i = 0; !paths.count && i < search.routes.count; i++) {
        const char *pattern = path_by(&search, &search.routes.items[i]);

        if (!pattern)
            continue;

        const char *with_ending = text_format(arena, "%s.md", pattern);

        EACH (node, &snapshot->nodes) {
            const char *path = node->page->path;

            if (node->page != from && (glob_match(pattern, path) || glob_match(with_ending, path)))
                PUSH(arena, &paths, path);
        }
    }
    return paths;
}

static const char *in_repository(const struct search *search, const char *path)
{
    return path_clean(search->arena,
                      path_join(search->arena, search->snapshot->source->prefix, path));
}

/* The route of a target that leads to no file, if it plainly counts from its page. */
static struct route dead_route(const struct search *search)
{
    bool from_page = search->routes.count && search->routes.items[0].from_page &&
                     (knows_bases(search) || address_is_relative(search->link->target));
    struct route route = from_page ? search->routes.items[0] : (struct route){0};

    route.place.path = from_page ? path_by(search, &route) : NULL;
    return route;
}

const char *include_retarget(struct arena *arena, const struct snapshot *before,
                             const struct page *from, const struct link *link, const char *from_now,
                             const char *to)
{
    struct search search = search_for(arena, before, from, link);
    struct route route = to ? find_route(&search) : dead_route(&search);

    if (!route.place.path)
        return to ? NULL : link->target;

    const char *folder = route.from_page ? path_folder(arena, from_now) : route.folder;
    const char *path = to ? to : route.place.path;

    if (text_equal(folder, route.folder) && text_equal(path, route.place.path))
        return link->target;

    struct str way =
        str_of(path_relative(arena, in_repository(&search, folder), in_repository(&search, path)));
    bool climbs = str_starts(way, "../");
    bool dotted = route.from_page && !climbs && address_is_relative(link->target);
    /* Jekyll refuses ".." in an include, and pymdownx a file outside its base. */
    bool may_climb = route.from_page ? search.rule->kind != INCLUDE_RELATIVE
                                     : strstr(link->target, "../") != NULL;

    if ((climbs && !may_climb) || !str_ends(way, route.ending))
        return NULL;
    way.len -= strlen(route.ending);
    return text_format(arena, "%s%s%.*s", route.prefix, dotted ? "./" : "", STR_ARG(way));
}
