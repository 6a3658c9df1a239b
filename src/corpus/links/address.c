#include "corpus/links/address.h"

#include "base/path.h"
#include "corpus/links/pasted.h"
#include "corpus/links/resolver.h"
#include "corpus/page/wrapped.h"

#include <ctype.h>
#include <strings.h>

static bool has_scheme(const char *target)
{
    size_t length = 0;

    while (isalnum((unsigned char)target[length]) ||
           (target[length] && strchr("+.-", target[length])))
        length++;
    return isalpha((unsigned char)target[0]) && target[length] == ':';
}

static bool is_external(const struct link *link)
{
    static const char *const placeholders[] = {"{{", "{%", "<%", "${"};
    const char *target = link->target;

    if (link->form == LINK_WIKI ? strstr(target, "://") != NULL : has_scheme(target))
        return true;
    if (!*target || text_starts(target, "//") || (link->form == LINK_HTML && *target == '{'))
        return true;
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        if (strstr(target, placeholders[i]))
            return true;
    }
    return false;
}

static const char *decode(struct arena *arena, struct str text, enum link_form form)
{
    char *decoded = str_copy(arena, text);
    char *out = decoded;

    for (const char *in = decoded; form != LINK_WIKI && *in; in++) {
        if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]) &&
            !text_starts(in, "%00")) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
            in += form == LINK_HTML && text_starts(in, "&amp;") ? 4 : 0;
        }
    }
    if (form != LINK_WIKI)
        *out = '\0';
    return decoded;
}

/* Obsidian leaves a question mark in a file's name as it is: "Why?.md" has no query. */
static const char *tail_of(struct arena *arena, const struct link *link)
{
    struct str named = {link->target, strcspn(link->target, "#")};
    const char *query = link->form == LINK_WIKI ? NULL : memchr(named.ptr, '?', named.len);

    if (!query || (path_is_page(path_name(str_copy(arena, named))) && !strchr(query, '=')))
        return named.ptr + named.len;
    return query;
}

struct address address_of(struct arena *arena, const struct link *link)
{
    if (link->form == LINK_INCLUDE)
        return (struct address){.path = link->target, .tail = "", .opening = "", .closing = ""};

    bool external = is_external(link);
    struct wrapped wrapped =
        external ? wrapped_of(arena, link->target) : (struct wrapped){"", link->target, ""};
    struct link plain = {.form = link->form, .target = wrapped.inner};

    if (external && (!*wrapped.opening || is_external(&plain)))
        return (struct address){.external = true, .opening = "", .closing = ""};

    const char *tail = tail_of(arena, &plain);
    const char *hash = strchr(tail, '#');
    struct str path = {plain.target, (size_t)(tail - plain.target)};

    return (struct address){
        .external = external,
        .path = decode(arena, str_trim(path), link->form),
        .fragment = hash && hash[1] ? decode(arena, str_trim(str_of(hash + 1)), link->form) : NULL,
        .tail = tail,
        .opening = wrapped.opening,
        .closing = wrapped.closing,
    };
}

static bool encodes_other_scripts(const char *target)
{
    for (const char *at = strchr(target, '%'); at; at = strchr(at + 1, '%')) {
        if (at[1] && strchr("89ABCDEFabcdef", at[1]))
            return true;
    }
    return false;
}

const char *address_encode(struct arena *arena, enum link_form form, const char *text,
                           const char *like)
{
    bool keep_spaces = strchr(like, ' ') != NULL;
    bool keep_scripts = !encodes_other_scripts(like);
    /* Obsidian does not decode %26, so an ampersand stays unless it could start an entity. */
    bool keep_ampersands = form != LINK_HTML && !strchr(text, ';');
    struct buf out = {.arena = arena};

    if (form == LINK_WIKI || form == LINK_HUGO)
        return text;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool plain = *at > 0x7F   ? keep_scripts
                     : *at == ' ' ? keep_spaces
                     : *at == '&' ? keep_ampersands
                                  : *at > ' ' && !strchr("%#?()<>\"'\\|:`", *at);

        if (plain)
            buf_char(&out, (char)*at);
        else
            buf_format(&out, "%%%02X", *at);
    }
    return buf_str(&out).ptr;
}

bool link_gives_url(const struct link *link)
{
    return link->form == LINK_INLINE || link->form == LINK_REFERENCE || link->form == LINK_HTML;
}

bool profile_is_asked(const struct profile *profile, const struct link *link)
{
    return link_gives_url(link) || (link->form == LINK_WIKI && profile->own_wikilinks);
}

bool address_is_relative(const char *path)
{
    return path_inside(".", path) || path_inside("..", path);
}

bool address_is_url(const char *path)
{
    const char *extension = path_extension(path);

    return *path && (!*extension || strcasecmp(extension, ".html") == 0);
}

/* Where a wiki is one folder of its vault, its wikilinks often leave that folder out. */
static const char *from_wiki_folder(struct arena *arena, const struct snapshot *snapshot,
                                    const char *content, const char *old, const char *path)
{
    const char *top = snapshot->entry ? path_folder(arena, snapshot->entry->path) : "";
    const char *whole = path_clean(arena, path_join(arena, snapshot->source->prefix, top));
    const char *way = path_inside(content, whole);

    return way && !path_inside(way, old) && !path_inside("..", path) ? path_inside(top, path)
                                                                     : NULL;
}

/* The places from which the link could count, the likeliest first. */
static struct strings routes_to(struct arena *arena, const struct snapshot *snapshot,
                                const struct page *from, const struct link *link, const char *old,
                                const char *path)
{
    const struct source *source = snapshot->source;
    const char *whole = path_clean(arena, path_join(arena, source->prefix, path));
    const char *content =
        path_clean(arena, path_join(arena, source->prefix, snapshot->site.content));
    const char *folder =
        path_clean(arena, path_join(arena, source->prefix, path_folder(arena, from->path)));
    const char *from_content = path_relative(arena, content, whole);
    const char *relative = path_relative(arena, folder, whole);
    bool by_name = link->form == LINK_WIKI || snapshot->profile->links_by_name;
    struct strings routes = {0};

    if (old[0] == '/') {
        bool names_wiki = *source->prefix && path_inside(source->prefix, old + 1);
        const char *site = snapshot->site.url_path;

        if (site && *site && path_inside(site, old + 1))
            PUSH(arena, &routes, text_format(arena, "/%s/%s", site, from_content));
        PUSH(arena, &routes, text_format(arena, "/%s", names_wiki ? whole : from_content));
        PUSH(arena, &routes, text_format(arena, "/%s", whole));
    } else if (by_name && !address_is_relative(old)) {
        const char *shorter = from_wiki_folder(arena, snapshot, content, old, path);

        if (!strchr(old, '/'))
            PUSH(arena, &routes, path_name(path));
        if (link->form == LINK_WIKI && shorter)
            PUSH(arena, &routes, shorter);
        if (link->form == LINK_WIKI && !text_starts(from_content, "../"))
            PUSH(arena, &routes, from_content);
    } else if (snapshot->profile->folder_urls && text_ends(old, "/") && text_starts(old, "../")) {
        const char *served = path_join(arena, folder, path_stem(arena, from->path));

        if (!path_is_folder_page(from->path))
            PUSH(arena, &routes, path_relative(arena, served, whole));
    }
    if ((text_starts(old, "./") || (by_name && address_is_relative(old))) &&
        !text_starts(relative, "../"))
        PUSH(arena, &routes, text_format(arena, "./%s", relative));
    PUSH(arena, &routes, relative);
    if (link->form == LINK_WIKI)
        PUSH(arena, &routes, text_format(arena, "./%s", relative));
    return routes;
}

/* A page's route with the ending that the old path had. */
static const char *with_old_ending(struct arena *arena, const char *route, const char *old,
                                   enum link_form form)
{
    if (!path_is_page(path_name(route)) || path_is_page(path_name(old)))
        return route;

    const char *bare =
        str_copy(arena, (struct str){route, strlen(route) - strlen(path_extension(route))});
    const char *slash = text_ends(old, "/") ? "/" : "";

    if (form == LINK_WIKI)
        return bare;
    if (strcasecmp(path_extension(old), ".html") == 0)
        return text_format(arena, "%s.html", bare);
    if (path_is_folder_page(route) && strchr(route + 1, '/') &&
        strcasecmp(path_name(old), path_name(bare)) != 0)
        bare = str_copy(arena, (struct str){route, (size_t)(path_name(route) - route) - 1});
    return text_format(arena, "%s%s", bare, slash);
}

/* The link itself while it leads to the file, or else the first of the spellings that does. One
 * that the site serves comes before one that works only in the repository. */
static const char *first_that_leads(const struct query *query, const struct link *link,
                                    const struct strings *spellings, const char *path)
{
    struct arena *arena = query->arena;
    struct link tried = {.form = link->form, .embed = link->embed};
    const char *unserved = NULL;

    for (size_t i = 0; i <= spellings->count; i++) {
        tried.target = i ? text_format(arena, "%s%s", spellings->items[i - 1], tail_of(arena, link))
                         : link->target;

        struct target target = snapshot_resolve(arena, query->snapshot, query->from, &tried);

        if (text_equal(target.path, path) && target.state != TARGET_NO_FILE)
            return tried.target;
        if (text_equal(target.path, path) && !unserved)
            unserved = tried.target;
    }
    return unserved;
}

/* True for a relative link that is also read on an including page in another folder. */
static bool counts_from_elsewhere(struct arena *arena, const struct snapshot *snapshot,
                                  const struct page *from, const struct link *link)
{
    struct pastes hosts = pasted_hosts(snapshot, from->path);

    if (link->placed || !link_gives_url(link) || *link->target == '/')
        return false;
    EACH (paste, &hosts) {
        if (paste->whole &&
            !text_equal(path_folder(arena, paste->host->path), path_folder(arena, from->path)))
            return true;
    }
    return pasted_reader(arena, snapshot, from, link) != from && !hosts.items[0].whole;
}

const char *address_for(struct arena *arena, const struct snapshot *snapshot,
                        const struct page *from, const struct link *link, const char *path)
{
    if (link->form == LINK_INCLUDE || counts_from_elsewhere(arena, snapshot, from, link))
        return NULL;

    struct address old = address_of(arena, link);
    struct query query = {arena, snapshot, from, path_folder(arena, from->path)};
    struct strings spellings = {0};

    if (snapshot->profile->spell && profile_is_asked(snapshot->profile, link) &&
        snapshot->profile->spell(&query, link, path, &spellings))
        return first_that_leads(&query, link, &spellings, path);
    if (old.external || (link->form == LINK_WIKI && strpbrk(path, "#|[]")))
        return NULL;
    if (!*old.path && text_equal(from->path, path))
        return link->target;

    struct strings routes = routes_to(arena, snapshot, from, link, old.path, path);
    bool angled = link->span.start && link->span.end < from->bytes.len &&
                  from->bytes.ptr[link->span.start - 1] == '<' && !strstr(link->target, "%20");
    const char *like = angled ? text_format(arena, "%s ", link->target) : link->target;

    for (int styled = 1; styled >= 0; styled--) {
        EACH (route, &routes) {
            const char *text =
                styled ? with_old_ending(arena, *route, old.path, link->form) : *route;
            bool is_folder =
                text_ends(old.path, "/") && snapshot_kind(snapshot, path) == FILE_FOLDER;
            struct link tried = {.form = link->form, .embed = link->embed};

            /* A folder's URL for a file is right only where a generator serves it so. */
            if (text_ends(text, "/") && !snapshot->profile->folder_urls &&
                !path_is_folder_page(path))
                continue;
            tried.target =
                text_format(arena, "%s%s%s", address_encode(arena, link->form, text, like),
                            is_folder ? "/" : "", old.tail);
            if (*text && text_equal(snapshot_resolve(arena, snapshot, from, &tried).path, path))
                return tried.target;
        }
    }
    return NULL;
}
