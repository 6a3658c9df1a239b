/* Logseq. A page is named by its `title::`, else by its file, and also by each `alias::`. Naming a
 * page makes it exist, so a link to one that has no file is not dead. */
#include "base/date.h"
#include "corpus/links/named.h"
#include "corpus/sites/generators/generator.h"

#include <ctype.h>
#include <strings.h>

enum {
    UUID_BYTES = 36
};

struct graph_settings {
    bool dots_are_slashes; /* in file names, as before the "___" format */
};

struct names {
    struct map pages;
    struct map blocks;
};

/* What follows a key of config.edn on its line, outside comments; else empty. */
static struct str edn_value(struct str text, const char *key)
{
    for (struct str line; str_next_line(&text, &line);) {
        const char *at = str_find(line, str_of(key));
        size_t start = at ? (size_t)(at - line.ptr) : 0;

        if (at && !str_count(str_slice(line, 0, start), ';'))
            return str_trim(str_slice(line, start + strlen(key), line.len));
    }
    return str_of("");
}

static void read_settings(const struct site_reader *reader, struct site *site)
{
    struct str text = site_read(reader, path_join(reader->arena, site->root, "logseq/config.edn"));
    struct str format = edn_value(text, ":file/name-format");
    struct graph_settings *settings = NEW(reader->arena, struct graph_settings);

    settings->dots_are_slashes = text.len && !str_starts(format, ":triple-lowbar");
    site->settings = settings;
    if (format.len && settings->dots_are_slashes && !str_starts(format, ":legacy"))
        site_unmodelled(reader, site, REACH_FILES, "the setting ':file/name-format' (%s)",
                        site->marker);
}

static const char *name_of_file(struct arena *arena, const struct snapshot *snapshot,
                                const char *path)
{
    const struct graph_settings *settings = snapshot->site.settings;
    struct buf name = {.arena = arena};

    for (const char *at = path_stem(arena, path); *at; at++) {
        if (text_starts(at, "___") || (*at == '.' && settings->dots_are_slashes)) {
            at += *at == '_' ? 2 : 0;
            buf_char(&name, '/');
        } else if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            buf_char(&name, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            at += 2;
        } else {
            buf_char(&name, *at);
        }
    }
    return buf_str(&name).ptr;
}

/* The value of a `key:: value` line, which may open a block; else empty. */
static struct str property(struct str line, const char *key)
{
    size_t length = strlen(key);

    line = str_trim(line);
    if (str_starts(line, "- "))
        line = str_trim(str_slice(line, 2, line.len));
    if (line.len < length || strncasecmp(line.ptr, key, length) != 0 ||
        !str_starts(str_slice(line, length, line.len), "::"))
        return str_of("");
    return str_trim(str_slice(line, length + 2, line.len));
}

/* A page's properties are those of its first block, or its frontmatter. */
static const char *page_property(struct arena *arena, const struct page *page, const char *key)
{
    struct str rest = str_trim(str_slice(page->bytes, page->body_start, page->bytes.len));
    bool first = true;

    for (struct str line; str_next_line(&rest, &line); first = false) {
        if (!str_find(line, str_of("::")) || (!first && str_starts(line, "- ")))
            break;
        if (property(line, key).len)
            return str_copy(arena, property(line, key));
    }
    return page_field(page, key);
}

static const char *name_of_page(struct arena *arena, const struct snapshot *snapshot,
                                const struct page *page)
{
    const char *title = page_property(arena, page, "title");

    return title ? title : name_of_file(arena, snapshot, page->path);
}

/* Commas part the aliases, except inside [[ ]]. */
static void add_aliases(struct map *names, const struct page *page)
{
    struct str rest = str_of(page_property(names->arena, page, "alias"));

    while ((rest = str_trim(rest)).len) {
        const char *close = str_starts(rest, "[[") ? str_find(rest, str_of("]]")) : NULL;
        struct str alias;

        if (close) {
            alias = str_slice(rest, 2, (size_t)(close - rest.ptr));
            rest = str_slice(rest, alias.len + 4, rest.len);
        } else {
            (void)str_next(&rest, ',', &alias);
        }
        names_add(names, str_copy(names->arena, str_trim(alias)), place_of_page(page));
    }
}

static void add_blocks(struct map *blocks, const struct page *page)
{
    struct str rest = page->bytes;

    for (struct str line; str_next_line(&rest, &line);)
        if (property(line, "id").len)
            names_add(blocks, str_copy(blocks->arena, property(line, "id")), place_of_page(page));
}

/* A journal goes by its day, in whichever format the graph shows days. NULL for other names. */
static const char *day_key(struct arena *arena, const char *name)
{
    day_t day;

    if (date_parse(text_hyphenated(arena, name, "_"), &day) != DATE_OK)
        return NULL;
    return text_format(arena, "\n%s", date_format(arena, day));
}

static bool is_journal(const struct page *page)
{
    return text_starts(page->path, "journals/") || strstr(page->path, "/journals/");
}

static const void *list_names(struct arena *arena, const struct snapshot *snapshot)
{
    struct names *names = NEW(arena, struct names);
    struct {
        VEC(const struct page *);
    } pages = {0};

    names->pages.arena = names->blocks.arena = arena;
    EACH (node, &snapshot->nodes)
        if (!text_starts(node->page->path, "logseq/"))
            PUSH(arena, &pages, node->page);
    EACH (page, &pages) {
        const char *name = name_of_page(arena, snapshot, *page);

        names_add(&names->pages, name, place_of_page(*page));
        if (is_journal(*page))
            names_add(&names->pages, day_key(arena, name), place_of_page(*page));
        add_blocks(&names->blocks, *page);
    }
    EACH (page, &pages)
        add_aliases(&names->pages, *page);
    return names;
}

/* What stands between a target's doubled brackets, or NULL. */
static const char *between(struct arena *arena, const char *target, const char *open,
                           const char *close)
{
    struct str text = str_of(target);

    return text.len >= 4 && str_starts(text, open) && str_ends(text, close)
               ? str_copy(arena, str_slice(text, 2, text.len - 2))
               : NULL;
}

/* The page that a link names, or NULL for a link to a file. "#" and "|" are part of a name. */
static const char *page_named_by(struct arena *arena, const struct link *link)
{
    if (link->form == LINK_WIKI)
        return str_of(link->label).len ? text_format(arena, "%s|%s", link->target, link->label)
                                       : link->target;

    bool bare_name = link->form == LINK_INLINE && !link->embed && !strpbrk(link->target, ".:#");

    return bare_name && !text_starts(link->target, "[[") ? link->target
                                                         : between(arena, link->target, "[[", "]]");
}

static struct target live_at(struct place place)
{
    return place.path ? (struct target){TARGET_LIVE, place.path, place.page}
                      : (struct target){TARGET_EXTERNAL};
}

/* The block may also be in an Org page or on a whiteboard, which groom does not read. */
static struct target block_target(const struct query *query, const char *id)
{
    const struct names *names = lookup_table(query->snapshot);
    struct place place = names_find(query->arena, &names->blocks, id);

    return place.path || strlen(id) != UUID_BYTES
               ? live_at(place)
               : (struct target){TARGET_NO_FILE, .doubt = DOUBT_ELSEWHERE};
}

/* However deep its page is, "../assets/x" is in the graph's own folder of assets. */
static bool resolve_asset(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);
    const char *path = address.external ? "" : address.path + strspn(address.path, "./");

    if (!text_starts(path, "assets/"))
        return false;

    const char *whole = query_below(query, query->snapshot->site.root, path);

    *out = live_at(whole ? query_file(query, whole) : (struct place){0});
    return out->path != NULL;
}

static bool resolve(const struct query *query, const struct link *link, struct target *out)
{
    struct arena *arena = query->arena;
    const struct names *names = lookup_table(query->snapshot);
    const char *block = between(arena, link->target, "((", "))");
    const char *name = page_named_by(arena, link);

    if (block) {
        *out = block_target(query, block);
        return true;
    }
    if (!name)
        return resolve_asset(query, link, out);

    struct place place = names_find(arena, &names->pages, name);
    const char *day = place.path ? NULL : day_key(arena, name);

    *out = live_at(day ? names_find(arena, &names->pages, day) : place);
    return true;
}

static bool spell(const struct query *query, const struct link *link, const char *to,
                  struct strings *out)
{
    struct arena *arena = query->arena;
    const struct page *page = snapshot_page(query->snapshot, to);
    struct target asset;

    if (between(arena, link->target, "((", "))") || resolve_asset(query, link, &asset))
        return true;
    if (!page || !page_named_by(arena, link))
        return false;

    const char *name = name_of_page(arena, query->snapshot, page);

    PUSH(arena, out, link->form == LINK_WIKI ? name : text_format(arena, "[[%s]]", name));
    return true;
}

/* Many keep the folder logseq/ out of git. */
static bool has_graph_folders(const struct site_reader *reader, const struct snapshot *snapshot)
{
    bool journals = false;
    bool pages = false;

    (void)reader;
    EACH (node, &snapshot->nodes) {
        const char *path = node->page->path;

        if (text_equal(path, "pages/contents.md") || glob_match("pages/*___*.md", path))
            return true;
        journals |= glob_match("journals/[12][0-9][0-9][0-9]_[01][0-9]_[0-3][0-9].md", path);
        pages |= text_starts(path, "pages/");
    }
    return journals && pages;
}

/* Links count from the folder of pages, wherever in the graph their page is. */
static const char *link_folder(struct arena *arena, const struct site *site,
                               const struct page *page)
{
    (void)page;
    return path_join(arena, site->root, "pages");
}

const struct profile logseq_profile = {
    .name = "logseq",
    .title = "Logseq",
    .markers = LIST("logseq/config.edn"),
    .content = "",
    .entries = LIST("pages/contents.md", "contents.md"),
    .lists_pages = true,
    .own_wikilinks = true,
    .url_folder = link_folder,
    .is_shown_by = has_graph_folders,
    .read_settings = read_settings,
    .build_table = list_names,
    .resolve = resolve,
    .spell = spell,
};
