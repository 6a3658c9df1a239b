/* The wikis of GitHub and GitLab, which both grew out of Gollum. A space and a hyphen are the same
 * in a page's name, a wikilink gives its label first, and the forge lists every page.
 *
 * GitHub serves all pages side by side, whatever their folders. GitLab serves each at its path,
 * and counts a link from the wiki's root unless it starts with a dot or has an extension. */
#include "base/unicode.h"
#include "corpus/links/named.h"
#include "corpus/sites/generators/generator.h"

#include <strings.h>

#define GITLAB_REDIRECTS ".gitlab/redirects.yml"

enum {
    MAX_REDIRECTS = 10,
    EVIDENCE_MARGIN = 2, /* how many times more signs of Gollum than of a vault it takes */
};

struct pages {
    struct map by_name;
    struct map by_path; /* without the extension */
};

/* The forges render more than markdown, and a page's name may start with a dot, as ".NET" does. */
static bool is_wiki_page(const char *path)
{
    EACH_NAME (extension,
               LIST(".md", ".markdown", ".asciidoc", ".adoc", ".creole", ".mediawiki", ".wiki",
                    ".org", ".pod", ".rdoc", ".rest", ".rst", ".textile", ".mkd", ".mdown")) {
        if (strcasecmp(path_extension(path), *extension) == 0)
            return true;
    }
    return false;
}

static const char *slug_of(struct arena *arena, const char *name)
{
    return text_hyphenated(arena, name, " ");
}

static const void *list_pages(struct arena *arena, const struct snapshot *snapshot)
{
    struct pages *pages = NEW(arena, struct pages);

    pages->by_name.arena = pages->by_path.arena = arena;
    EACH (file, &snapshot->files) {
        if (!is_wiki_page(file->path) || path_is_meta(file->path) ||
            path_is_hidden(path_folder(arena, file->path)))
            continue;

        struct place place = {file->path, file->kind, snapshot_page(snapshot, file->path)};
        const char *slug = slug_of(arena, path_without_extension(arena, file->path));

        names_add(&pages->by_path, slug, place);
        names_add(&pages->by_name, path_name(slug), place);
    }
    return pages;
}

static struct place page_at(const struct query *query, const char *path)
{
    const struct pages *pages = lookup_table(query->snapshot);

    return path ? names_find(query->arena, &pages->by_path, slug_of(query->arena, path))
                : (struct place){0};
}

static struct place page_named(const struct query *query, const char *name)
{
    const struct pages *pages = lookup_table(query->snapshot);

    return names_find(query->arena, &pages->by_name, slug_of(query->arena, name));
}

static struct place file_below(const struct query *query, const char *folder, const char *path)
{
    const char *whole = query_below(query, folder, path + (*path == '/'));

    return whole ? query_file(query, whole) : (struct place){0};
}

/* The forge's own pages: the list of pages, a page's history, the editor. */
static bool is_forge_view(const char *path)
{
    EACH_NAME (view, LIST("_pages", "_history", "_new", "_edit", "_compare")) {
        if (text_equal(path_name(path), *view))
            return true;
    }
    return false;
}

/* The wiki's URL lies among the project's, so a link can climb out to the issues or the code. */
static bool leaves_wiki(const struct query *query, const char *folder, const char *path)
{
    return path_inside("..", path_clean(query->arena, path_join(query->arena, folder, path)));
}

static struct place github_page(const struct query *query, const struct link *link,
                                const char *path)
{
    const char *name = path_clean(query->arena, path + (link->form == LINK_WIKI && *path == '/'));

    if (link->form == LINK_WIKI) {
        struct place place = page_named(query, name);

        return place.path ? place : page_named(query, text_hyphenated(query->arena, name, "/<>+"));
    }

    /* The home page is also served one step up, as "wiki". */
    const char *inside = path_inside("../wiki", name);

    inside = inside ? inside : path_inside("wiki", name);
    return page_named(query, !inside ? name : *inside ? inside : "Home");
}

/* GitHub once put "wiki-" before the ids in a page, and may still honour links that have it. */
static struct target github_target(const struct query *query, const struct link *link,
                                   struct place place)
{
    struct target target = target_at(query, link, place);

    if (target.state != TARGET_NO_ANCHOR || !text_starts(target.fragment, "wiki-"))
        return target;

    struct target bare = {TARGET_LIVE, .fragment = target.fragment + strlen("wiki-")};

    check_fragment(query, link, place, &bare);
    if (bare.state == TARGET_LIVE)
        target.doubt = DOUBT_UNMODELLED;
    return target;
}

static bool resolve_github(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);

    if (address.external)
        return false;

    const char *path = address.path;
    struct place place = *path ? github_page(query, link, path) : place_of_page(query->from);

    if (!place.path)
        place = file_below(query, "", path);
    if (!place.path)
        place = page_at(query, query_below(query, "", path + (*path == '/')));
    if (!place.path && link->form != LINK_WIKI)
        place = find_by_path(query, path);
    if (place.path) {
        *out = github_target(query, link, place);
        return true;
    }
    if (link->form == LINK_WIKI)
        return false;

    bool own_page = text_starts(path, "../wiki/");

    *out = (struct target){TARGET_EXTERNAL};
    return is_forge_view(path) || (!own_page && (*path == '/' || leaves_wiki(query, "", path)));
}

/* A page's name or path as `link` would write it: with spaces where it shows them. */
static const char *written_like(const struct query *query, const struct link *link,
                                const char *name)
{
    struct arena *arena = query->arena;
    const char *old = address_of(arena, link).path;

    if (link->form != LINK_WIKI)
        return address_encode(arena, link->form, slug_of(arena, name), "");
    if (!strchr(old, ' ') && (strchr(old, '-') || str_of(link->label).len))
        return name;

    char *spaced = text_copy(arena, name);

    for (char *at = spaced; (at = strchr(at, '-')); at++)
        *at = ' ';
    return spaced;
}

/* A link with the extension shows the file's source, and is spelled as any other file's. */
static bool wants_page(const struct query *query, const struct link *link, const char *to)
{
    struct address old = address_of(query->arena, link);

    return !old.external && is_wiki_page(to) && !is_wiki_page(path_name(old.path));
}

/* Such a link does not lead to a page of the served wiki, but works where its files are browsed. */
static bool is_written_for_files(const struct link *link)
{
    bool climbs = text_starts(link->target, "../") && !text_starts(link->target, "../wiki");

    return link->form != LINK_WIKI && (climbs || strcasestr(link->target, ".md"));
}

static bool spell_github(const struct query *query, const struct link *link, const char *to,
                         struct strings *out)
{
    struct arena *arena = query->arena;

    if (is_written_for_files(link))
        return false;
    if (!wants_page(query, link, to)) {
        const char *slash = link->form == LINK_WIKI ? "/" : "";

        PUSH(
            arena, out,
            text_format(arena, "%s%s", slash, address_encode(arena, link->form, to, link->target)));
        return true;
    }

    const char *start = "";

    EACH_NAME (prefix, LIST("./", "wiki/", "../wiki/")) {
        if (text_starts(link->target, *prefix))
            start = *prefix;
    }
    PUSH(arena, out,
         text_format(arena, "%s%s", start, written_like(query, link, path_stem(arena, to))));
    return true;
}

/* GitLab notes there the old path of each page that was renamed in its editor. */
static struct place follow_redirects(const struct query *query, const char *path)
{
    struct place place = page_at(query, path);

    for (int step = 0; path && !place.path && step < MAX_REDIRECTS; step++) {
        path = yaml_text(yaml_get(query->snapshot->site.settings, slug_of(query->arena, path)));
        place = page_at(query, path);
    }
    return place;
}

static const char *gitlab_base(const struct query *query, const struct link *link, const char *path)
{
    bool is_file = *path_extension(path) && *path != '/' && !text_starts(path, "uploads/");

    return address_is_relative(path) || (is_file && link->form != LINK_WIKI) ? query->folder : "";
}

static bool resolve_gitlab(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);

    if (address.external || !*address.path)
        return false;

    const char *path = address.path + (*address.path == '/');
    const char *base = gitlab_base(query, link, address.path);
    struct place place = follow_redirects(query, query_below(query, base, path));

    if (!place.path)
        place = file_below(query, base, path);
    if (!place.path && !address_is_relative(path))
        place = page_at(query, query_below(query, "", path));
    if (place.path) {
        *out = target_at(query, link, place);
        return true;
    }

    /* Only older releases find a page by its name alone. A folder's URL lists its pages, and the
     * project's uploads are not in the wiki's repository. */
    bool may_work = page_named(query, path).path || find_by_path(query, address.path).path;
    bool external = leaves_wiki(query, base, path) || text_starts(address.path, "/uploads/") ||
                    strstr(address.path, "/-/");

    *out = external ? (struct target){TARGET_EXTERNAL}
                    : (struct target){TARGET_NO_FILE, .fragment = address.fragment,
                                      .doubt = DOUBT_ELSEWHERE};
    return external || may_work;
}

static bool spell_gitlab(const struct query *query, const struct link *link, const char *to,
                         struct strings *out)
{
    struct arena *arena = query->arena;
    bool page = wants_page(query, link, to);
    const char *path = page ? path_without_extension(arena, to) : to;
    const char *relative = path_relative(arena, query->folder, path);
    struct strings ways = {0};

    if (address_is_relative(link->target))
        PUSH(arena, &ways,
             address_is_relative(relative) ? relative : text_format(arena, "./%s", relative));
    if (*link->target != '/') {
        PUSH(arena, &ways, path);
        PUSH(arena, &ways, relative);
    }
    PUSH(arena, &ways, text_format(arena, "/%s", path));
    EACH (way, &ways)
        PUSH(arena, out,
             page ? written_like(query, link, *way)
                  : address_encode(arena, link->form, *way, link->target));
    return true;
}

static bool has_file(const struct site_reader *reader, const char *path)
{
    return files_find(&reader->source->files, path) != NULL;
}

/* Where the repository came from, in lower case, when that is a forge's wiki; else NULL. */
static const char *wiki_address(const struct site_reader *reader)
{
    const struct wiki *wiki = reader->source->wiki;
    struct arena *arena = reader->arena;

    if (*wiki->prefix)
        return NULL;

    struct strings addresses = wiki_remotes(arena, wiki);

    PUSH(arena, &addresses, path_name(wiki->root));
    EACH (address, &addresses) {
        const char *clean = path_clean(arena, *address);

        /* A forge adds it in lower case. "Kiln.Wiki" is a name that someone chose. */
        if (text_ends(clean, ".wiki") || text_ends(clean, ".wiki.git"))
            return unicode_fold(arena, str_of(clean));
    }
    return NULL;
}

/* Azure DevOps names its wikis alike, and docsify has a sidebar of the same name. */
static bool is_another_kind(const struct site_reader *reader)
{
    return site_kind(reader, ".order") != FILE_ABSENT || has_file(reader, "index.html") ||
           has_file(reader, ".nojekyll");
}

static bool is_gitlab_wiki(const struct site_reader *reader)
{
    const char *address = wiki_address(reader);

    if (is_another_kind(reader) || (address && strstr(address, "github.com")))
        return false;
    if (site_kind(reader, GITLAB_REDIRECTS) != FILE_ABSENT ||
        (address && strstr(address, "gitlab")))
        return true;
    return has_file(reader, "home.md") && (address || has_file(reader, "_sidebar.md"));
}

static bool is_github_wiki(const struct site_reader *reader)
{
    if (is_another_kind(reader) || is_gitlab_wiki(reader))
        return false;
    return has_file(reader, "_Sidebar.md") || has_file(reader, "_Footer.md") ||
           wiki_address(reader) || (has_file(reader, "Home.md") && has_file(reader, "_sidebar.md"));
}

/* These wikis start at the marker's own folder. */
static bool marks_github(const struct site_reader *reader, const char *marker)
{
    return has_file(reader, marker) && is_github_wiki(reader);
}

static bool marks_gitlab(const struct site_reader *reader, const char *marker)
{
    return has_file(reader, marker) && is_gitlab_wiki(reader);
}

/* How a link leans: 1 when only Gollum's rules lead it to a page, -1 when it is written for files
 * or for a vault, and 0 when it does not tell. */
static int leaning(struct arena *arena, const struct pages *pages, const struct link *link)
{
    struct address address = address_of(arena, link);

    if (address.external || !*address.path)
        return 0;

    struct place place = names_find(arena, &pages->by_name, slug_of(arena, address.path));

    if (link->form != LINK_WIKI)
        return place.path ? 1 : -(int)names_page_file(address.path);
    if (link->embed || (*link->label && place.path))
        return -1;
    if (*link->label)
        return names_find(arena, &pages->by_name, slug_of(arena, link->label)).path != NULL;
    if (!place.path || !strchr(address.path, ' '))
        return 0;
    return strchr(path_name(place.path), ' ') ? -1 : 1;
}

/* With no sidebar and no remote, only Home.md and the links tell. GitHub has no frontmatter. */
static bool reads_as_github_wiki(const struct site_reader *reader, const struct snapshot *snapshot)
{
    if (is_another_kind(reader) || is_gitlab_wiki(reader))
        return false;
    if (is_github_wiki(reader))
        return true;
    if (!has_file(reader, "Home.md") || has_file(reader, "index.md"))
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();
    const struct pages *pages = list_pages(scratch, snapshot);
    size_t gollum = 0;
    size_t other = 0;

    EACH (node, &snapshot->nodes) {
        const struct page *page = page_in_order(scratch, node->page, false);

        other += page->frontmatter != NULL;
        EACH (link, &page->links) {
            int lean = leaning(scratch, pages, link);

            gollum += lean > 0;
            other += lean < 0;
        }
    }
    return gollum > EVIDENCE_MARGIN * other;
}

static bool reads_as_gitlab_wiki(const struct site_reader *reader, const struct snapshot *snapshot)
{
    (void)snapshot;
    return is_gitlab_wiki(reader);
}

/* Gollum's own server takes its settings as Ruby. */
static void read_github(const struct site_reader *reader, struct site *site)
{
    EACH_NAME (name, LIST("config.rb", "config.ru", ".redirects.gollum")) {
        if (has_file(reader, *name))
            site_unmodelled(reader, site, REACH_ALL, "Gollum's own server (%s)", *name);
    }
}

static void read_gitlab(const struct site_reader *reader, struct site *site)
{
    struct yaml_problem problem = {0};

    site->settings = yaml_read(reader->arena, site_read(reader, GITLAB_REDIRECTS), &problem);
    if (problem.message)
        site_unmodelled(reader, site, REACH_FILES, "redirects that are not valid YAML (%s)",
                        GITLAB_REDIRECTS);
}

/* No link that names a page counts from the folder of the one that holds it. */
static const char *link_folder(struct arena *arena, const struct site *site,
                               const struct page *page)
{
    (void)arena;
    (void)site;
    (void)page;
    return "";
}

const struct profile github_wiki_profile = {
    .name = "github-wiki",
    .title = "GitHub wiki",
    .markers = LIST("_Sidebar.md", "_Footer.md", "Home.md"),
    .content = "",
    .entries = LIST("Home.md"),
    .lists_pages = true,
    .own_wikilinks = true,
    .label_first = true,
    .url_folder = link_folder,
    .is_marker = marks_github,
    .is_shown_by = reads_as_github_wiki,
    .read_settings = read_github,
    .build_table = list_pages,
    .resolve = resolve_github,
    .spell = spell_github,
};

const struct profile gitlab_wiki_profile = {
    .name = "gitlab-wiki",
    .title = "GitLab wiki",
    .markers = LIST("_sidebar.md", "home.md", "Home.md"),
    .content = "",
    .entries = LIST("home.md"),
    .lists_pages = true,
    .own_wikilinks = true,
    .label_first = true,
    .url_folder = link_folder,
    .is_marker = marks_gitlab,
    .is_shown_by = reads_as_gitlab_wiki,
    .read_settings = read_gitlab,
    .build_table = list_pages,
    .resolve = resolve_gitlab,
    .spell = spell_gitlab,
};
