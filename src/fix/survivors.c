#include "fix/survivors.h"

#include "base/parallel.h"
#include "base/path.h"
#include "corpus/text/statements.h"
#include "corpus/text/subject.h"
#include "corpus/text/titles.h"
#include "fix/duplicates.h"

struct census {
    const struct snapshot *wiki;
    struct map holders;   /* each wanted statement -> the paths of the pages that have it */
    struct strings *held; /* for each page of the wiki, the wanted statements that it has */
};

/* Headings recur everywhere, so they count only in a page that has nothing else. */
static struct strings claims_of(struct arena *arena, const struct page *page)
{
    struct statements statements = page_statements(arena, page);
    struct strings headings = {0}, others = {0};

    EACH (statement, &statements) {
        struct strings *list = statement->kind == STATEMENT_HEADING ? &headings : &others;

        PUSH(arena, list, statement->normal);
    }
    return others.count ? others : headings;
}

static void read_page(struct arena *arena, size_t index, void *context)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct census *census = context;
    struct statements statements = page_statements(scratch, census->wiki->nodes.items[index].page);
    struct map seen = {.arena = scratch};

    EACH (statement, &statements) {
        struct str normal = str_of(statement->normal);

        if (map_has(&census->holders, normal) && map_add(&seen, normal))
            PUSH(arena, &census->held[index], str_copy(arena, normal));
    }
}

/* Breaks a tie between two pages that hold as much of the removed page's text, in favour of the one
 * that a reader would take for the same page. */
static bool is_closer(struct arena *arena, const struct page *removed, const struct page *page,
                      const struct page *rival)
{
    const char *folder = path_folder(arena, removed->path);
    bool beside = text_equal(folder, path_folder(arena, page->path));

    if (title_repeats(removed, page) != title_repeats(removed, rival))
        return title_repeats(removed, page);
    if (beside != text_equal(folder, path_folder(arena, rival->path)))
        return beside;
    return false;
}

/* The page that has most of the claims; NULL when none has any. */
static const struct page *best_holder(const struct census *census, const struct page *removed,
                                      const struct strings *claims)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map counts = {.arena = scratch};
    const struct page *best = NULL;
    uintptr_t most = 0;
    size_t cursor = 0;

    EACH (claim, claims) {
        struct strings paths = strings_map_get(&census->holders, *claim);

        EACH (path, &paths) {
            void **count = map_slot(&counts, str_of(*path));

            *count = (void *)((uintptr_t)*count + 1);
            most = size_max(most, (uintptr_t)*count);
        }
    }
    for (const struct map_entry *entry; (entry = map_next(&counts, &cursor));) {
        const struct page *page = snapshot_page(census->wiki, entry->key.ptr);

        if ((uintptr_t)entry->value < most || (best && is_closer(scratch, removed, best, page)))
            continue;
        if (!best || is_closer(scratch, removed, page, best) ||
            twin_stays(census->wiki, page, best))
            best = page;
    }
    return best;
}

static void choose(struct arena *arena, const struct census *census, struct strings claims,
                   struct survivors *out)
{
    for (const struct page *best; (best = best_holder(census, out->removed, &claims));) {
        size_t left = 0;

        PUSH(arena, &out->paths, best->path);
        /* This also allows for a last sentence that was cut off. */
        if (out->paths.count == 1 && page_contained_in(out->removed, best))
            claims.count = 0;
        EACH (claim, &claims) {
            struct strings paths = strings_map_get(&census->holders, *claim);

            if (!strings_has(&paths, best->path))
                claims.items[left++] = *claim;
        }
        claims.count = left;
    }
    out->whole = claims.count == 0;
}

void survivors_find(struct arena *arena, const struct snapshot *wiki, struct survivors_list *list)
{
    if (list->count == 0)
        return;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings *claims = NEW_ARRAY(scratch, struct strings, list->count);
    struct census census = {
        wiki, {.arena = scratch}, NEW_ARRAY(scratch, struct strings, wiki->nodes.count)};

    for (size_t i = 0; i < list->count; i++) {
        claims[i] = claims_of(scratch, list->items[i].removed);
        EACH (claim, &claims[i])
            map_slot(&census.holders, str_of(*claim));
    }
    parallel_for(scratch, wiki->nodes.count, read_page, &census);
    for (size_t i = 0; i < wiki->nodes.count; i++)
        EACH (claim, &census.held[i])
            strings_map_add(&census.holders, *claim, wiki->nodes.items[i].page->path);
    for (size_t i = 0; i < list->count; i++)
        choose(arena, &census, claims[i], &list->items[i]);
}

bool removal_ends_address(const struct snapshot *wiki, const struct page *page,
                          const struct page *survivor)
{
    struct str stem = {page->path, strlen(page->path) - strlen(path_extension(page->path))};

    return site_publishes(&wiki->site, page->path) && !map_has(&wiki->site.redirects, stem) &&
           !(survivor && name_marks_copy_of(page, survivor));
}
