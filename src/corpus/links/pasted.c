#include "corpus/links/pasted.h"

#include "base/path.h"
#include "corpus/links/include_paths.h"
#include "corpus/links/lookup.h"

enum {
    MOST_TEXTS = 500, /* that one page takes in */
    DEEPEST_INCLUDE = 10,
    MOST_READERS = 50, /* including pages that are tried for one link */
};

/* What is known of one file. */
struct record {
    struct pastes texts;
    struct pastes hosts;
    const struct page *parsed; /* of a file that is no page */
    const struct page *assembled;
    bool included;
    bool has_gaps;
};

struct pasted {
    struct include_settings settings;
    struct map records;
};

struct assembly {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct pasted *pasted;
    const struct page *host;
    struct page *assembled;
    const struct page *open[DEEPEST_INCLUDE]; /* the chain of includes that is being followed */
};

static struct record *record_for(struct pasted *pasted, const char *path)
{
    struct record *record = map_get(&pasted->records, str_of(path));

    if (!record) {
        record = NEW(pasted->records.arena, struct record);
        map_put(&pasted->records, str_of(text_copy(pasted->records.arena, path)), record);
    }
    return record;
}

static struct record record_of(const struct snapshot *snapshot, const char *path)
{
    const struct record *record = map_get(&snapshot->pasted->records, str_of(path));

    return record ? *record : (struct record){0};
}

/* NULL for a file that cannot be read as markdown. */
static const struct page *text_at(const struct assembly *assembly, const char *path)
{
    const struct page *page = snapshot_page(assembly->snapshot, path);
    struct record *record = record_for(assembly->pasted, path);
    struct str bytes;

    if (!page && !record->parsed && path_is_page(path_name(path)) &&
        snapshot_read(assembly->arena, assembly->snapshot, path, &bytes))
        record->parsed = page_parse(assembly->arena, text_copy(assembly->arena, path), bytes);
    page = page ? page : record->parsed;
    return page && !page->past_limit ? page : NULL;
}

static void take_in(struct assembly *assembly, struct paste paste, size_t depth);

static void paste_file(struct assembly *assembly, const char *path, struct paste paste,
                       size_t depth)
{
    struct record *host = record_for(assembly->pasted, assembly->host->path);

    paste.text = text_at(assembly, path);
    for (size_t i = 0; i <= depth; i++) {
        if (assembly->open[i] == paste.text)
            return;
    }
    if (!paste.text || depth + 1 == DEEPEST_INCLUDE || host->texts.count == MOST_TEXTS) {
        host->has_gaps = true;
        return;
    }
    PUSH(assembly->arena, &host->texts, paste);
    PUSH(assembly->arena, &record_for(assembly->pasted, path)->hosts, paste);
    take_in(assembly, paste, depth + 1);
}

/* `outer` is the text in which the link is written. */
static void follow(struct assembly *assembly, struct paste outer, const struct link *link,
                   size_t depth)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct snapshot *snapshot = assembly->snapshot;
    const char *one = include_resolve(scratch, snapshot, outer.text, link).path;
    struct strings paths = include_is_pattern(link)
                               ? include_matches(scratch, snapshot, outer.text, link)
                               : (struct strings){&one, one != NULL};
    enum include_kind kind = link->include->kind;
    bool only_links = kind == INCLUDE_DOCUMENT || kind == INCLUDE_LIQUID_LINK ||
                      kind == INCLUDE_POST || kind == INCLUDE_GITBOOK_LINK;
    struct paste paste = {outer.host, NULL, depth ? outer.line : link->line,
                          outer.whole && include_pastes_whole(snapshot, link)};

    if (!paths.count && include_brings_text(link))
        record_for(assembly->pasted, outer.host->path)->has_gaps = true;
    EACH (path, &paths) {
        record_for(assembly->pasted, *path)->included |= !only_links;
        if (include_brings_text(link))
            paste_file(assembly, *path, paste, depth);
    }
}

/* Headings are kept in reading order, since that decides the numbers of repeated ones. */
static void take_in(struct assembly *assembly, struct paste paste, size_t depth)
{
    const struct page *text = paste.text;
    struct page *assembled = assembly->assembled;
    size_t next = 0;

    assembly->open[depth] = text;
    EACH (anchor, &text->anchors)
        PUSH(assembly->arena, &assembled->anchors, *anchor);
    for (size_t i = 0; i <= text->links.count; i++) {
        const struct link *link = i < text->links.count ? &text->links.items[i] : NULL;

        while (next < text->headings.count &&
               (!link || text->headings.items[next].line <= link->line)) {
            struct heading heading = text->headings.items[next++];

            heading.line = depth ? paste.line : heading.line;
            PUSH(assembly->arena, &assembled->headings, heading);
        }
        if (link && link->include)
            follow(assembly, paste, link, depth);
    }
}

static bool has_includes(const struct page *page)
{
    EACH (link, &page->links) {
        if (link->include)
            return true;
    }
    return false;
}

static void assemble(struct assembly assembly, const struct page *page)
{
    assembly.host = page;
    assembly.assembled = NEW(assembly.arena, struct page);
    *assembly.assembled = *page;
    assembly.assembled->headings = (__typeof__(page->headings)){0};
    assembly.assembled->anchors = (struct strings){0};
    take_in(&assembly, (struct paste){page, page, .whole = true}, 0);
    if (record_of(assembly.snapshot, page->path).texts.count)
        record_for(assembly.pasted, page->path)->assembled = assembly.assembled;
}

void pasted_build(struct arena *arena, struct snapshot *snapshot)
{
    struct pasted *pasted = NEW(arena, struct pasted);
    struct assembly assembly = {arena, snapshot, pasted};

    pasted->records.arena = arena;
    snapshot->pasted = pasted;
    pasted->settings = include_settings_read(arena, snapshot);
    EACH (node, &snapshot->nodes) {
        if (has_includes(node->page))
            assemble(assembly, node->page);
    }
    EACH (path, &pasted->settings.appended) {
        const struct page *text = text_at(&assembly, *path);

        record_for(pasted, *path)->included = true;
        if (text && !snapshot_page(snapshot, *path))
            assemble(assembly, text);
    }
}

const struct include_settings *pasted_settings(const struct snapshot *snapshot)
{
    return &snapshot->pasted->settings;
}

struct pastes pasted_texts(const struct snapshot *snapshot, const char *host)
{
    return record_of(snapshot, host).texts;
}

struct pastes pasted_hosts(const struct snapshot *snapshot, const char *text)
{
    return record_of(snapshot, text).hosts;
}

bool pasted_is_included(const struct snapshot *snapshot, const char *path)
{
    return record_of(snapshot, path).included;
}

bool pasted_has_gaps(const struct snapshot *snapshot, const char *host)
{
    return record_of(snapshot, host).has_gaps;
}

const struct page *pasted_assembled(const struct snapshot *snapshot, const struct page *page)
{
    const struct page *assembled = record_of(snapshot, page->path).assembled;

    return assembled ? assembled : page;
}

struct target pasted_resolve_on(struct arena *arena, const struct snapshot *snapshot,
                                const struct page *page, const struct link *link)
{
    struct link placed = *link;

    /* The span counts in the snippet's bytes, and not in those of `page`. */
    placed.span = (struct span){0};
    placed.placed = true;
    return snapshot_resolve(arena, snapshot, page, &placed);
}

const struct page *pasted_reader(struct arena *arena, const struct snapshot *snapshot,
                                 const struct page *from, const struct link *link)
{
    struct pastes hosts = pasted_hosts(snapshot, from->path);
    const struct page *finds_file = NULL;
    const struct page *pastes_whole = NULL;

    if (!hosts.count || link->include || link->placed)
        return from;
    hosts.count = size_min(hosts.count, MOST_READERS);

    struct link placed = *link;

    placed.placed = true;

    struct target own = snapshot_resolve(arena, snapshot, from, &placed);

    EACH (paste, &hosts) {
        if (!paste->whole && own.state == TARGET_LIVE)
            continue;

        struct target target = pasted_resolve_on(arena, snapshot, paste->host, link);

        if (target.state == TARGET_LIVE)
            return paste->host;
        if (!finds_file && target.path)
            finds_file = paste->host;
        if (!pastes_whole && paste->whole)
            pastes_whole = paste->host;
    }
    if (own.path || own.state == TARGET_EXTERNAL)
        return from;
    if (finds_file)
        return finds_file;
    return pastes_whole ? pastes_whole : from;
}
