/* Notebooks whose wikilinks may give a note's title or id: Marksman, zk, Dendron, and a
 * Zettelkasten kept with any other editor. A file of that name always comes first. */
#include "corpus/links/named.h"
#include "corpus/sites/generators/generator.h"

#include <ctype.h>

enum {
    ID_DIGITS = 8,     /* at least: a day, and mostly a time too */
    FEWEST_TITLES = 3, /* that show a habit of linking by title */
};

struct notes {
    struct map by_title; /* by slug; also by the file's name and by aliases */
    struct map by_id;
};

/* The words of a title, joined by hyphens. */
static const char *title_slug(struct arena *arena, const char *title)
{
    struct buf slug = {.arena = arena};
    bool gap = false;

    for (const unsigned char *at = (const unsigned char *)title; *at; at++) {
        if (*at < 0x80 && !isalnum(*at)) {
            gap |= isspace(*at) || *at == '-' || *at == '_';
            continue;
        }
        if (gap && slug.len)
            buf_char(&slug, '-');
        buf_char(&slug, (char)*at);
        gap = false;
    }
    return buf_str(&slug).ptr;
}

/* The timestamp that starts a file's name, or NULL. */
static const char *leading_id(struct arena *arena, const char *path)
{
    const char *name = path_name(path);
    size_t digits = strspn(name, "0123456789");

    return digits >= ID_DIGITS ? str_copy(arena, (struct str){name, digits}) : NULL;
}

static const void *list_notes(struct arena *arena, const struct snapshot *snapshot)
{
    struct notes *notes = NEW(arena, struct notes);

    notes->by_title.arena = notes->by_id.arena = arena;
    EACH (node, &snapshot->nodes) {
        const struct page *page = node->page;

        names_add(&notes->by_title, title_slug(arena, page->title), place_of_page(page));
        names_add(&notes->by_id, page_field(page, "id"), place_of_page(page));
        names_add(&notes->by_id, leading_id(arena, page->path), place_of_page(page));
    }
    EACH (node, &snapshot->nodes) {
        const struct page *page = node->page;
        struct strings names = yaml_texts(arena, yaml_get(page->fields, "aliases"));

        PUSH(arena, &names, path_stem(arena, page->path));
        EACH (heading, &page->headings)
            if (heading->level == 1)
                PUSH(arena, &names, heading->text);
        EACH (name, &names)
            names_add(&notes->by_title, title_slug(arena, *name), place_of_page(page));
    }
    return notes;
}

static struct place note_called(struct arena *arena, const struct notes *notes, const char *name)
{
    struct place place = names_find(arena, &notes->by_id, name);

    return place.path ? place : names_find(arena, &notes->by_title, title_slug(arena, name));
}

/* The name in a wikilink that no file has, or NULL. */
static const char *name_without_file(const struct query *query, const struct link *link)
{
    struct address address = address_of(query->arena, link);

    if (link->form != LINK_WIKI || address.external || !*address.path)
        return NULL;
    return find_by_name(query, address.path).path ? NULL : address.path;
}

static bool resolve_note(const struct query *query, const struct link *link, struct target *out)
{
    const char *name = name_without_file(query, link);
    struct place place =
        name ? note_called(query->arena, lookup_table(query->snapshot), name) : (struct place){0};

    if (place.path)
        *out = target_at(query, link, place);
    return place.path != NULL;
}

/* zk takes any start of a note's file name or path, and prefers the shortest. */
static struct place note_starting(const struct query *query, const char *start)
{
    const struct page *best = NULL;

    EACH (node, &query->snapshot->nodes) {
        const char *path = node->page->path;
        bool matches = text_starts(path_name(path), start) || text_starts(path, start);

        if (matches && (!best || strlen(path) < strlen(best->path)))
            best = node->page;
    }
    return best ? place_of_page(best) : (struct place){0};
}

static bool resolve_zk(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);

    if (resolve_note(query, link, out))
        return true;
    if (address.external || !*address.path || link->embed)
        return false;
    if (link->form == LINK_WIKI ? !name_without_file(query, link)
                                : find_by_path(query, address.path).path != NULL)
        return false;

    struct place place = note_starting(query, address.path);

    if (place.path)
        *out = target_at(query, link, place);
    return place.path != NULL;
}

/* A link by title or id outlives a move. Any other is spelled by the usual rules. */
static bool keep_while_it_leads(const struct query *query, const struct link *link, const char *to,
                                struct strings *out)
{
    struct target target;

    (void)out;
    return query->snapshot->profile->resolve(query, link, &target) && text_equal(target.path, to);
}

/* Dendron embeds ranges, as in ![[note#start:#end]], and serves a vault's folder as "/". */
static bool resolve_dendron(const struct query *query, const struct link *link, struct target *out)
{
    struct address address = address_of(query->arena, link);

    if (address.external || !*address.path)
        return false;
    if (link->form != LINK_WIKI) {
        const char *path = query_below(query, query->folder, address.path + (*address.path == '/'));
        struct place place = path ? query_file(query, path) : (struct place){0};

        if (place.path)
            *out = target_at(query, link, place);
        return place.path != NULL;
    }
    if (text_ends(address.path, ".*")) {
        *out = (struct target){TARGET_EXTERNAL};
        return true;
    }

    const char *fragment = address.fragment ? address.fragment : "";
    bool is_range = strpbrk(fragment, ":,*>") || text_equal(fragment, "^begin");
    struct place place = is_range ? find_by_name(query, address.path) : (struct place){0};

    if (!place.path)
        return resolve_note(query, link, out);
    *out = (struct target){TARGET_LIVE, place.path, place.page};
    return true;
}

/* True when most wikilinks give an id, or a title that is nothing like the file's name. One that
 * only respells the name is what a dead link in a vault looks like. */
static bool links_by_title_or_id(const struct site_reader *reader, const struct snapshot *snapshot)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct notes *notes = NULL;
    struct map files = {.arena = scratch};
    size_t wikilinks = 0;
    size_t ids = 0;
    size_t titles = 0;

    (void)reader;
    EACH (node, &snapshot->nodes)
        names_add(&files, title_slug(scratch, path_stem(scratch, node->page->path)),
                  place_of_page(node->page));
    EACH (node, &snapshot->nodes) {
        EACH (link, &node->page->links) {
            const char *name = link->form == LINK_WIKI ? address_of(scratch, link).path : NULL;

            if (!name || !*name || link->embed)
                continue;
            wikilinks++;
            if (names_find(scratch, &files, title_slug(scratch, path_name(name))).path)
                continue;
            notes = notes ? notes : list_notes(scratch, snapshot);
            if (names_find(scratch, &notes->by_id, name).path)
                ids++;
            else
                titles += note_called(scratch, notes, name).path != NULL;
        }
    }
    return 2 * (ids + titles) > wikilinks && (ids || titles >= FEWEST_TITLES);
}

static const char *const entries[] = {"index.md", "README.md", "Home.md", NULL};

const struct profile marksman_profile = {
    .name = "marksman",
    .title = "Marksman",
    .markers = LIST(".marksman.toml"),
    .content = "",
    .entries = entries,
    .own_wikilinks = true,
    .build_table = list_notes,
    .resolve = resolve_note,
    .spell = keep_while_it_leads,
};

const struct profile zk_profile = {
    .name = "zk",
    .title = "zk",
    .markers = LIST(".zk"),
    .content = "",
    .entries = entries,
    .own_wikilinks = true,
    .build_table = list_notes,
    .resolve = resolve_zk,
    .spell = keep_while_it_leads,
};

const struct profile dendron_profile = {
    .name = "dendron",
    .title = "Dendron",
    .markers = LIST("dendron.yml", "dendron.code-workspace"),
    .content = "",
    .entries = LIST("root.md", "notes/root.md", "vault/root.md"),
    .lists_pages = true,
    .own_wikilinks = true,
    .label_first = true,
    .build_table = list_notes,
    .resolve = resolve_dendron,
    .spell = keep_while_it_leads,
};

const struct profile zettelkasten_profile = {
    .name = "zettelkasten",
    .title = "notes linked by title or id",
    .content = "",
    .entries = entries,
    .own_wikilinks = true,
    .is_shown_by = links_by_title_or_id,
    .build_table = list_notes,
    .resolve = resolve_note,
    .spell = keep_while_it_leads,
};
