#include "corpus/snapshot.h"

#include "base/parallel.h"
#include "base/path.h"
#include "corpus/links/graph.h"
#include "corpus/links/ignored.h"
#include "corpus/links/lookup.h"
#include "corpus/sites/generators/generator.h"
#include "corpus/sites/signs.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

enum {
    MAX_CONFIG_BYTES = 1 << 20,
    MAX_FILE_BYTES = 256 << 20,
    VAULT_WIKILINKS = 20,
    WIKILINKS_PER_LIVE_ONE = 10,
};

struct loader {
    struct snapshot *snapshot;
    const struct snapshot *reuse;
    struct files pages;
};

static bool holds_as_page(const struct snapshot *snapshot, const struct file *file)
{
    return file->kind == FILE_REGULAR &&
           (path_is_page(file->path) || policy_includes(&snapshot->policy, file->path)) &&
           !globs_cover(&snapshot->policy.ignore, file->path) &&
           !source_is_vendored(snapshot->source, file->path);
}

static const struct page *read_page(struct arena *arena, const struct loader *loader,
                                    const struct file *file)
{
    const struct source *source = loader->snapshot->source;
    const struct page *known = loader->reuse ? snapshot_page(loader->reuse, file->path) : NULL;
    struct error err;
    struct str bytes;

    if (known && file->stamp && files_find(&loader->reuse->files, file->path)->stamp == file->stamp)
        return known;
    if (!source->read(source->context, arena, file->path, PAGE_MAX_BYTES, &bytes, &err))
        return page_unread(arena, file->path,
                           err.code == EFBIG ? PAGE_TOO_LARGE : text_copy(arena, err.message));
    if (known && !known->past_limit && str_equal(known->bytes, bytes))
        return known;
    return page_parse(arena, file->path, bytes);
}

static void load_page(struct arena *arena, size_t index, void *context)
{
    const struct loader *loader = context;

    loader->snapshot->nodes.items[index].page =
        read_page(arena, loader, &loader->pages.items[index]);
}

static bool read_policy(struct arena *arena, const struct source *source, struct policy *out,
                        struct error *err)
{
    struct str text;

    *out = policy_defaults(arena);
    return source->kind(source->context, CONFIG_FILE) == FILE_ABSENT ||
           (source->read(source->context, arena, CONFIG_FILE, MAX_CONFIG_BYTES, &text, err) &&
            policy_parse(arena, text, out, err));
}

/* A wiki that has no marker may show its kind by its files and links. */
static void recognise_by_pages(struct arena *arena, struct snapshot *snapshot)
{
    struct site_reader reader = {arena, snapshot->source};
    struct site *site = &snapshot->site;

    for (const struct profile *const *profile = profiles; !site->marker && *profile; profile++) {
        if (!(*profile)->is_shown_by || !(*profile)->is_shown_by(&reader, snapshot))
            continue;
        site->profile = *profile;
        site->lists_pages = (*profile)->lists_pages;
        if ((*profile)->read_settings)
            (*profile)->read_settings(&reader, site);
        return;
    }
}

static void order_wikilinks(struct arena *arena, size_t index, void *context)
{
    const struct snapshot *snapshot = context;
    struct node *node = &snapshot->nodes.items[index];

    node->page = page_in_order(arena, node->page, snapshot->profile->label_first);
}

/* Most vaults keep .obsidian out of git, and then only their links tell what they are. */
static void recognise_vault(struct arena *arena, struct snapshot *snapshot)
{
    struct site *site = &snapshot->site;
    size_t wikilinks = 0;
    size_t others = 0;

    EACH (node, &snapshot->nodes) {
        EACH (link, &node->page->links) {
            wikilinks += link->form == LINK_WIKI;
            others += link->form != LINK_WIKI && !strchr(link->target, ':');
        }
    }
    /* Foam writes a definition for each wikilink, which counts among the others. */
    snapshot->uses_wikilinks = wikilinks >= VAULT_WIKILINKS && 2 * wikilinks > others;
    if (!site->marker && !site->profile->own_wikilinks && snapshot->uses_wikilinks &&
        wikilinks > others)
        site->profile = profile_named("obsidian");
    if (wikilinks || site->profile->links_by_name)
        site_add_neighbours(arena, snapshot->source, site);
}

static void resolve_again(struct arena *arena, struct snapshot *snapshot,
                          const struct snapshot *reuse)
{
    EACH (node, &snapshot->nodes)
        *node = (struct node){node->page};
    graph_build(arena, snapshot, reuse);
}

/* Some generators use double brackets for their own directives. Where next to none names a page,
 * the guess of a vault was wrong. */
static void doubt_vault(struct arena *arena, struct snapshot *snapshot,
                        const struct profile *otherwise, const struct snapshot *reuse)
{
    size_t wikilinks = 0;
    size_t live = 0;

    if (snapshot->profile == otherwise)
        return;
    EACH (node, &snapshot->nodes) {
        for (size_t i = 0; i < node->page->links.count; i++) {
            if (node->page->links.items[i].form != LINK_WIKI)
                continue;
            wikilinks++;
            live += node->targets[i].page && node->targets[i].page != node->page;
        }
    }
    if (live * WIKILINKS_PER_LIVE_ONE >= wikilinks)
        return;
    snapshot->profile = snapshot->site.profile = otherwise;
    resolve_again(arena, snapshot, reuse);
}

/* Looks for a sign of a generator that groom does not know. With one, links are resolved again,
 * because the dead ones are then only doubted. */
static void recognise_generator(struct arena *arena, struct snapshot *snapshot,
                                const struct snapshot *reuse)
{
    const char *sign = sign_of_generator(arena, snapshot);

    if (!sign)
        return;
    snapshot->site.unknown_generator = true;
    PUSH(arena, &snapshot->site.unmodelled,
         (struct unmodelled){
             text_format(arena, "this site's generator (the sign of one: %s)", sign), REACH_ALL});
    resolve_again(arena, snapshot, reuse);
}

bool snapshot_build(struct arena *arena, const struct source *source, const struct snapshot *reuse,
                    const struct snapshot **out, struct error *err)
{
    struct snapshot *snapshot = NEW(arena, struct snapshot);
    struct loader loader = {snapshot, reuse};

    snapshot->source = memcpy(NEW(arena, struct source), source, sizeof *source);
    snapshot->ignored = ignored_new(arena, snapshot->source);
    if (!read_policy(arena, source, &snapshot->policy, err) ||
        !site_find(arena, source, &snapshot->policy, &snapshot->site, err))
        return false;

    snapshot->files = source_files(arena, source, &snapshot->policy);
    EACH (file, &snapshot->files) {
        if (holds_as_page(snapshot, file)) {
            PUSH(arena, &loader.pages, *file);
            PUSH(arena, &snapshot->nodes, (struct node){0});
        }
    }
    parallel_for(arena, loader.pages.count, load_page, &loader);
    recognise_by_pages(arena, snapshot);

    const struct profile *unguessed = snapshot->site.profile;

    recognise_vault(arena, snapshot);
    snapshot->profile = snapshot->site.profile;
    snapshot->site.inner = signs_of_inner_sites(arena, snapshot);
    parallel_for(arena, snapshot->nodes.count, order_wikilinks, snapshot);
    graph_build(arena, snapshot, reuse);
    doubt_vault(arena, snapshot, unguessed, reuse);
    recognise_generator(arena, snapshot, reuse);
    *out = snapshot;
    return true;
}

bool snapshot_from_disk(struct arena *arena, const struct wiki *wiki, const struct snapshot **out,
                        struct error *err)
{
    struct source source;

    return source_from_disk(arena, wiki, &source, err) &&
           snapshot_build(arena, &source, NULL, out, err);
}

static int compare_edits(const void *a, const void *b)
{
    return strcmp(((const struct edit *)a)->path, ((const struct edit *)b)->path);
}

static const struct edit *find_edit(const struct edits *sorted, const char *path)
{
    struct edit key = {.path = path};

    return sorted->count ? bsearch(&key, sorted->items, sorted->count, sizeof key, compare_edits)
                         : NULL;
}

static void add_edited(struct arena *arena, struct snapshot *snapshot, const struct edit *edit)
{
    struct file file = {edit->path, edit->symlink ? FILE_SYMLINK : FILE_REGULAR};

    if (edit->deleted)
        return;
    PUSH(arena, &snapshot->files, file);
    if (holds_as_page(snapshot, &file))
        PUSH(arena, &snapshot->nodes,
             (struct node){page_in_order(arena, page_parse(arena, edit->path, edit->bytes),
                                         snapshot->profile->label_first)});
}

/* Both lists are sorted, so one pass merges them. */
static void merge_files(struct arena *arena, const struct snapshot *base, const struct edits *edits,
                        struct snapshot *snapshot)
{
    size_t next_edit = 0;
    size_t next_node = 0;

    EACH (file, &base->files) {
        bool is_page = next_node < base->nodes.count &&
                       text_equal(base->nodes.items[next_node].page->path, file->path);
        bool edited = false;

        while (next_edit < edits->count && strcmp(edits->items[next_edit].path, file->path) <= 0) {
            edited = text_equal(edits->items[next_edit].path, file->path);
            add_edited(arena, snapshot, &edits->items[next_edit++]);
        }
        if (!edited)
            PUSH(arena, &snapshot->files, *file);
        if (!edited && is_page)
            PUSH(arena, &snapshot->nodes, (struct node){base->nodes.items[next_node].page});
        next_node += is_page;
    }
    while (next_edit < edits->count)
        add_edited(arena, snapshot, &edits->items[next_edit++]);
}

const struct snapshot *snapshot_apply(struct arena *arena, const struct snapshot *base,
                                      const struct edits *edits)
{
    struct snapshot *snapshot = NEW(arena, struct snapshot);
    struct edits sorted = {0};

    *snapshot = (struct snapshot){base->source, base->policy, base->profile, base->site};
    snapshot->ignored = base->ignored;
    snapshot->uses_wikilinks = base->uses_wikilinks;
    EACH (edit, edits) {
        PUSH(arena, &sorted, *edit);
        PUSH(arena, &snapshot->edits, *edit);
    }
    SORT(&sorted, compare_edits);
    EACH (edit, &base->edits) {
        if (!find_edit(&sorted, edit->path))
            PUSH(arena, &snapshot->edits, *edit);
    }
    SORT(&snapshot->edits, compare_edits);
    merge_files(arena, base, &sorted, snapshot);
    graph_build(arena, snapshot, base);
    return snapshot;
}

static int compare_path_to_node(const void *path, const void *node)
{
    return strcmp(path, ((const struct node *)node)->page->path);
}

const struct node *snapshot_node(const struct snapshot *snapshot, const char *path)
{
    return snapshot->nodes.count ? bsearch(path, snapshot->nodes.items, snapshot->nodes.count,
                                           sizeof(struct node), compare_path_to_node)
                                 : NULL;
}

const struct page *snapshot_page(const struct snapshot *snapshot, const char *path)
{
    const struct node *node = snapshot_node(snapshot, path);

    return node ? node->page : NULL;
}

bool snapshot_read(struct arena *arena, const struct snapshot *snapshot, const char *path,
                   struct str *out)
{
    const struct edit *edit = find_edit(&snapshot->edits, path);
    const struct page *page = snapshot_page(snapshot, path);
    struct error ignored;

    if (edit) {
        *out = edit->bytes;
        return !edit->deleted && !edit->symlink;
    }
    if (page && !page->past_limit) {
        *out = page->bytes;
        return true;
    }
    return snapshot->source->read(snapshot->source->context, arena, path, MAX_FILE_BYTES, out,
                                  &ignored);
}

enum file_kind snapshot_kind(const struct snapshot *snapshot, const char *path)
{
    const struct file *file = files_find(&snapshot->files, path);

    if (file)
        return file->kind;

    AUTO_ARENA struct arena *scratch = arena_new();

    return lookup_path(scratch, snapshot, path).kind;
}

bool snapshot_read_only(const struct snapshot *snapshot, const char *path)
{
    const struct page *page = snapshot_page(snapshot, path);

    return policy_read_only(&snapshot->policy, path) ||
           (page && (page->locked || page->past_limit)) ||
           snapshot_kind(snapshot, path) == FILE_SYMLINK;
}

struct strings snapshot_slugs(struct arena *arena, const struct snapshot *snapshot,
                              const struct page *page)
{
    return snapshot->profile->slugs ? snapshot->profile->slugs(arena, &snapshot->site, page)
                                    : page_slugs(arena, page, SLUG_GITHUB);
}

const char *snapshot_schema(const struct snapshot *snapshot)
{
    const char *schema =
        snapshot->policy.schema ? snapshot->policy.schema : snapshot->profile->schema;

    return schema ? schema : "none";
}

/* "Templates", "z_template" and "90 - Templater", but not "email-templates". */
static bool holds_templates(struct str folder)
{
    static const char word[] = "template";
    size_t start = 0;

    while (start < folder.len &&
           (!isalpha((unsigned char)folder.ptr[start]) || strchr("xzXZ", folder.ptr[start])))
        start++;
    folder = str_slice(folder, start, folder.len);
    return folder.len <= sizeof word && strncasecmp(folder.ptr, word, sizeof word - 1) == 0;
}

bool path_is_auxiliary(const char *path)
{
    struct str rest = {path, (size_t)(path_name(path) - path)};
    struct str folder;

    if (path_is_hidden(path))
        return true;
    while (str_next(&rest, '/', &folder)) {
        if (holds_templates(folder))
            return true;
    }
    if (path_inside("logseq/bak", path) || path_inside("logseq/version-files", path))
        return true;
    return text_starts(path_name(path), "_template") || text_starts(path_name(path), "TEMPLATE.") ||
           text_ends(path, ".excalidraw.md") || policy_read_only(&(struct policy){0}, path);
}

struct strings snapshot_required_keys(struct arena *arena, const struct snapshot *snapshot,
                                      const struct page *page)
{
    static const char *const groom_keys[] = {"title", "summary", "tags", "updated", "confidence"};
    const char *schema = snapshot_schema(snapshot);
    const char *name = path_name(page->path);
    struct strings keys = {0};

    if (path_is_auxiliary(page->path) || policy_append_only(&snapshot->policy, page->path))
        return keys;
    if (text_equal(schema, "okf") && text_equal(name, "index.md"))
        return keys;
    if (text_equal(schema, "okf"))
        PUSH(arena, &keys, "type");
    for (size_t i = 0; text_equal(schema, "groom") && i < COUNT_OF(groom_keys); i++)
        PUSH(arena, &keys, groom_keys[i]);
    EACH (key, &snapshot->policy.required_frontmatter) {
        if (!strings_has(&keys, *key))
            PUSH(arena, &keys, *key);
    }
    return keys;
}
