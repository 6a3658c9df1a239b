#include "fix/duplicates.h"

#include "base/path.h"
#include "config/memo.h"
#include "corpus/text/mirror_trees.h"
#include "corpus/text/name_match.h"
#include "corpus/text/subject.h"
#include "fix/overlap.h"
#include "fix/redundancy.h"

enum {
    MAX_COMPARED = 4,  /* with one page, in earnest */
    MAX_NAMESAKES = 2, /* of one page; more are a convention, such as an FAQ in each folder */
    MAX_SCANNED = 256, /* namesakes in other trees */
    FORM_HEADINGS = 2, /* that two pages of one form share, among their first FORM_SCANNED */
    FORM_SCANNED = 12,
    SHORTEST_TEXT = 200 /* bytes; two stubs overlap without being about the same thing */
};

/* The pages that may be paired, those most worth keeping first. */
struct candidate {
    const struct node *node;
    bool is_entry;
    bool looks_copied;
    int name_fit; /* to its title: 2 for the same words, 1 for some of them */
};

struct search {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct trees *trees;
    struct {
        VEC(struct candidate);
    } candidates;
    struct map paired; /* "path\nother", in both orders */
    struct duplicates found;
};

static int compare_worth(const void *a, const void *b)
{
    const struct candidate *one = a;
    const struct candidate *other = b;
    const char *path = one->node->page->path;
    const char *other_path = other->node->page->path;

    if (one->is_entry != other->is_entry)
        return one->is_entry ? -1 : 1;
    if (one->looks_copied != other->looks_copied)
        return one->looks_copied ? 1 : -1;
    if (one->name_fit != other->name_fit)
        return other->name_fit - one->name_fit;
    if (strlen(path) != strlen(other_path))
        return strlen(path) < strlen(other_path) ? -1 : 1;
    return strcmp(path, other_path);
}

static const struct node *node_at(const struct search *search, size_t index)
{
    return search->candidates.items[index].node;
}

static bool apart(const struct search *search, size_t a, size_t b)
{
    return trees_apart(search->trees, node_at(search, a)->page->path,
                       node_at(search, b)->page->path);
}

static void pair(struct search *search, size_t lesser, size_t better, const char *reason,
                 enum duplicate_kind kind)
{
    const char *path = node_at(search, lesser)->page->path;
    const char *other = node_at(search, better)->page->path;

    if (map_add(&search->paired, str_of(text_format(search->arena, "%s\n%s", path, other)))) {
        map_add(&search->paired, str_of(text_format(search->arena, "%s\n%s", other, path)));
        PUSH(search->arena, &search->found, (struct duplicate){path, other, reason, kind});
    }
}

static void pair_contained(struct search *search, size_t index, const struct overlaps *overlaps)
{
    const struct node *node = node_at(search, index);
    size_t compared = 0;

    EACH (overlap, overlaps) {
        const struct node *other = node_at(search, overlap->other);

        if (apart(search, index, overlap->other))
            continue;
        /* Of two pages that say the same, the one worth more stays. */
        if (page_is_redundant(search->snapshot, node, other) &&
            (overlap->other < index || !page_is_redundant(search->snapshot, other, node))) {
            pair(search, index, overlap->other,
                 text_format(search->arena, "all that it says stands in %s", other->page->path),
                 DUPLICATE_CONTAINED);
            return;
        }
        if (++compared == MAX_COMPARED)
            return;
    }
}

/* Every folder has an index.md or a README.md, so that name does not show a duplicate. */
static const char *key_by_name(struct arena *arena, const struct page *page)
{
    return path_is_folder_page(page->path) ? "" : subject_key(arena, path_stem(arena, page->path));
}

static const char *key_by_title(struct arena *arena, const struct page *page)
{
    struct strings words = subject_words(arena, page->title);

    if (path_is_folder_page(page->path) && !page->headings.count && !page_field(page, "title"))
        return "";
    strings_sort(&words);
    return name_key(arena, strings_join(arena, &words, " "));
}

/* True for two pages with the same headings, such as two alerts written from one outline. They
 * share wording without being duplicates. */
static bool fill_one_form(const struct page *page, const struct page *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t shared = 0;

    for (size_t i = 1; i < size_min(page->headings.count, FORM_SCANNED); i++)
        for (size_t j = 1; j < size_min(other->headings.count, FORM_SCANNED); j++)
            shared += text_equal(page->headings.items[i].text, other->headings.items[j].text);
    return shared >= FORM_HEADINGS &&
           !text_equal(key_by_title(scratch, page), key_by_title(scratch, other));
}

static void pair_overlapping(struct search *search, size_t index, const struct overlaps *overlaps)
{
    const struct page *page = node_at(search, index)->page;
    const struct overlap *best = NULL;
    size_t count = 0;

    EACH (overlap, overlaps)
        if (!apart(search, index, overlap->other) && count++ == 0)
            best = overlap;
    /* Wording that many pages share comes from a template, and does not make them duplicates. */
    if (best && count <= MAX_NAMESAKES && page->bytes.len - page->body_start >= SHORTEST_TEXT &&
        !fill_one_form(page, node_at(search, best->other)->page))
        pair(search, index, best->other,
             text_format(search->arena, "about %.0f0%% of its wording also stands in %s",
                         best->share * 10, node_at(search, best->other)->page->path),
             DUPLICATE_WORDING);
}

struct indexes {
    VEC(size_t);
};

static void pair_namesakes(struct search *search, const struct indexes *namesakes, size_t at,
                           const char *what)
{
    size_t index = namesakes->items[at];
    const struct page *page = node_at(search, index)->page;
    size_t first = index;
    size_t count = 0;

    for (size_t i = 0; i < size_min(namesakes->count, MAX_SCANNED) && count <= MAX_NAMESAKES; i++) {
        if (i != at && !apart(search, index, namesakes->items[i])) {
            first = size_min(first, namesakes->items[i]);
            count++;
        }
    }

    const struct page *other = node_at(search, first)->page;
    /* The same file name in two folders is usual; it takes a like title too. */
    bool by_folder =
        text_equal(path_name(page->path), path_name(other->path)) &&
        !text_equal(key_by_title(search->arena, page), key_by_title(search->arena, other));

    if (first != index && count <= MAX_NAMESAKES && !by_folder)
        pair(search, index, first,
             text_format(search->arena, "its %s is like that of %s", what, other->path),
             DUPLICATE_NAME);
}

static void pair_by_key(struct search *search, const char *what,
                        const char *(*key_of)(struct arena *arena, const struct page *page))
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map by_key = {.arena = scratch};
    struct {
        VEC(struct indexes *);
    } groups = {0};

    for (size_t i = 0; i < search->candidates.count; i++) {
        const char *key = key_of(scratch, node_at(search, i)->page);
        void **slot = *key ? map_slot(&by_key, str_of(key)) : NULL;

        if (slot && !*slot) {
            *slot = NEW(scratch, struct indexes);
            PUSH(scratch, &groups, *slot);
        }
        if (slot)
            PUSH(scratch, (struct indexes *)*slot, i);
    }
    EACH (group, &groups)
        for (size_t at = 1; at < (*group)->count; at++)
            pair_namesakes(search, *group, at, what);
}

static int name_fit(const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *name = name_key(scratch, path_stem(scratch, page->path));

    return text_equal(name, name_key(scratch, page->title)) ? 2 : page_name_tells(page);
}

static struct candidate candidate_of(const struct snapshot *snapshot, const struct node *node)
{
    const struct page *page = node->page;

    return (struct candidate){node, page == snapshot->entry, page_looks_copied(page),
                              name_fit(page)};
}

bool twin_stays(const struct snapshot *snapshot, const struct page *page, const struct page *other)
{
    struct candidate one = candidate_of(snapshot, snapshot_node(snapshot, page->path));
    struct candidate rival = candidate_of(snapshot, snapshot_node(snapshot, other->path));

    return compare_worth(&one, &rival) < 0;
}

static struct duplicates find_afresh(struct arena *arena, const struct snapshot *snapshot)
{
    struct search search = {arena, snapshot, trees_new(arena, snapshot),
                            .paired = {.arena = arena}};
    const struct policy *policy = &snapshot->policy;

    /* Raw sources and logs are left out, because other pages are meant to repeat them. */
    EACH (node, &snapshot->nodes)
        if (!node->page->past_limit && !path_is_auxiliary(node->page->path) &&
            !policy_read_only(policy, node->page->path) &&
            !policy_append_only(policy, node->page->path))
            PUSH(arena, &search.candidates, candidate_of(snapshot, node));
    SORT(&search.candidates, compare_worth);

    size_t count = search.candidates.count;
    const struct page **pages = NEW_ARRAY(arena, const struct page *, count);

    for (size_t i = 0; i < count; i++)
        pages[i] = node_at(&search, i)->page;

    const struct overlaps *overlaps = overlaps_find(arena, pages, count);

    for (size_t i = count; i-- > 0;)
        pair_contained(&search, i, &overlaps[i]);
    for (size_t i = count; i-- > 0;)
        pair_overlapping(&search, i, &overlaps[i]);
    pair_by_key(&search, "name", key_by_name);
    pair_by_key(&search, "title", key_by_title);
    return search.found;
}

/* Differs as soon as a page or the policy does. */
static const char *key_of(struct arena *arena, const struct snapshot *snapshot)
{
    struct str config = str_of("");
    uint64_t sum = snapshot_read(arena, snapshot, CONFIG_FILE, &config) ? str_hash(config) : 0;

    EACH (node, &snapshot->nodes)
        sum = sum * 31 + (str_hash(str_of(node->page->path)) ^ str_hash(node->page->bytes));
    return text_format(arena, "%llx", (unsigned long long)sum);
}

struct duplicates duplicates_find(struct arena *arena, const struct snapshot *snapshot)
{
    const struct wiki *wiki = snapshot->source->wiki;
    struct duplicates found = {0};
    struct strings texts;

    if (!wiki || snapshot->nodes.count < MEMO_PAGES)
        return find_afresh(arena, snapshot);

    const char *key = key_of(arena, snapshot);

    if (memo_read(arena, wiki, "duplicates", key, &texts)) {
        for (const char **row = texts.items; row < texts.items + texts.count; row += 4)
            PUSH(arena, &found,
                 (struct duplicate){row[0], row[1], row[2], (enum duplicate_kind)(*row[3] - '0')});
        return found;
    }
    found = find_afresh(arena, snapshot);
    EACH (pair, &found) {
        const char *row[] = {pair->path, pair->other, pair->reason,
                             text_format(arena, "%d", pair->kind)};

        for (size_t i = 0; i < COUNT_OF(row); i++)
            PUSH(arena, &texts, row[i]);
    }
    memo_write(wiki, "duplicates", key, &texts);
    return found;
}
