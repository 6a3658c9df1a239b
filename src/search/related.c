#include "search/related.h"

#include "search/score.h"
#include "search/snippet.h"

enum {
    SPARE_CANDIDATES = 40, /* scored in full, beyond the number of pages wanted */
};

struct estimate {
    int64_t id;
    double score;
};

struct estimates {
    VEC(struct estimate);
};

static struct scorer weighted_scorer(struct arena *arena, struct database *store,
                                     const struct clues *clues)
{
    struct terms terms = {0};

    /* Unlike words, phrases get no reward for standing together: the clues have no order. */
    EACH (clue, clues)
        PUSH(arena, &terms, (struct term){clue->term, TERM_PHRASE});

    struct scorer scorer = scorer_new(arena, store, &terms);

    for (size_t i = 0; i < scorer.count; i++)
        scorer.items[i].weight *= clues->items[i].weight;
    return scorer;
}

static int by_estimate(const void *left, const void *right)
{
    const struct estimate *a = left;
    const struct estimate *b = right;

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

/* The pages that have any term, best first. */
static struct estimates estimate(struct arena *arena, const struct scorer *scorer)
{
    struct map sums = {.arena = arena};
    struct estimates all = {0};
    size_t cursor = 0;

    EACH (term, scorer) {
        EACH (posting, &term->postings) {
            void **slot =
                map_slot(&sums, (struct str){(const char *)&posting->id, sizeof posting->id});
            struct estimate *sum = *slot ? *slot : NEW(arena, struct estimate);

            *slot = sum;
            sum->id = posting->id;
            sum->score += score_estimate(scorer, term, posting);
        }
    }
    for (const struct map_entry *entry; (entry = map_next(&sums, &cursor));)
        PUSH(arena, &all, *(const struct estimate *)entry->value);
    SORT(&all, by_estimate);
    return all;
}

/* The best pages by estimate, and those that the query names. */
static struct estimates candidates(struct arena *arena, struct database *store,
                                   const struct scorer *scorer, const struct related_query *query)
{
    struct estimates found = estimate(arena, scorer);

    found.count = size_min(found.count, query->limit + SPARE_CANDIDATES);
    if (query->also.count == 0)
        return found;

    struct stored_pages pages = store_pages(arena, store);

    EACH (page, &pages) {
        bool wanted = strings_has(&query->also, page->path);

        for (size_t i = 0; wanted && i < found.count; i++)
            wanted = found.items[i].id != page->id;
        if (wanted)
            PUSH(arena, &found, (struct estimate){page->id});
    }
    return found;
}

static int by_strength(const void *left, const void *right)
{
    const struct clue_match *a = left;
    const struct clue_match *b = right;

    if (a->strength != b->strength)
        return a->strength > b->strength ? -1 : 1;
    return (a->clue > b->clue) - (a->clue < b->clue);
}

static bool is_in_section(const struct presence *presence, const struct section *section)
{
    for (size_t i = 0; i < presence->count; i++) {
        if (presence->positions[i] >= section->first_word &&
            presence->positions[i] < section->end_word)
            return true;
    }
    return false;
}

static struct related_page describe(struct arena *arena, const struct scorer *scorer,
                                    const struct clues *clues, const struct entry *entry)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct presences presences = scorer_presences(scratch, scorer, entry->id);
    struct page_score score = score_page(scratch, scorer, entry, &presences);
    size_t best = entry_opening(entry);

    for (size_t i = 0; i < entry->sections.count; i++) {
        if (score.sections[i] > score.sections[best])
            best = i;
    }

    struct related_page page = {
        hit_at(arena, entry, best, snippet_place(scratch, entry, best, &presences))};

    page.hit.score = score.page;
    EACH (presence, &presences) {
        if (is_in_section(presence, &entry->sections.items[best]))
            PUSH(arena, &page.matches,
                 (struct clue_match){&clues->items[presence->term - scorer->items],
                                     presence->term->weight, presence->term->postings.count});
    }
    SORT(&page.matches, by_strength);
    return page;
}

static int by_score(const void *left, const void *right)
{
    const struct hit *a = &((const struct related_page *)left)->hit;
    const struct hit *b = &((const struct related_page *)right)->hit;

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return strcmp(a->path, b->path);
}

struct related_pages rank_related(struct arena *arena, struct database *store,
                                  const struct related_query *query)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct scorer scorer = weighted_scorer(scratch, store, &query->clues);
    struct estimates chosen = candidates(scratch, store, &scorer, query);
    struct related_pages pages = {.searched = (size_t)scorer.totals.pages};
    size_t kept = 0;

    EACH (candidate, &chosen) {
        struct entry entry;

        if (!store_entry(scratch, store, candidate->id, &entry) ||
            !store_text(scratch, store, &entry))
            break;
        PUSH(arena, &pages, describe(arena, &scorer, &query->clues, &entry));
    }
    SORT(&pages, by_score);
    EACH (page, &pages) {
        if (kept < query->limit || strings_has(&query->also, page->hit.path))
            pages.items[kept++] = *page;
    }
    pages.count = kept;
    return pages;
}
