#include "search/rank.h"

#include "base/path.h"
#include "base/unicode.h"
#include "search/respell.h"
#include "search/score.h"
#include "search/snippet.h"

#include <math.h>

#define WEAK_COVERAGE 0.5
#define BACKGROUND_SHARE 0.4
#define NAMED_SHARE 0.7 /* what each section is worth, at least, of a page that the query names */

enum {
    SPARE_CANDIDATES = 100, /* scored in full, beyond the number of hits wanted */
};

struct candidate {
    int64_t id;
    double estimate;
    size_t phrases; /* the quoted ones that it has */
    bool decisive;
};

struct candidates {
    VEC(struct candidate);
};

struct scored_page {
    struct entry entry;
    struct presences presences;
    struct page_score score;
    bool decisive;
};

/* A page, shown by one of its sections. */
struct choice {
    struct scored_page *page;
    size_t section;
    double score;
};

struct choices {
    VEC(struct choice);
    bool filtered; /* a tag or a path kept a page out */
};

/* A tag covers those nested under it: "ops" finds "ops/deploy". */
static bool has_tag(struct arena *arena, const struct entry *entry, const char *tag)
{
    const char *wanted = unicode_fold(arena, str_trim(str_of(tag + (*tag == '#'))));
    struct str rest = str_of(entry->tags);
    struct str found;

    while (str_next(&rest, '\n', &found)) {
        if (str_starts(found, wanted) &&
            (found.len == strlen(wanted) || found.ptr[strlen(wanted)] == '/'))
            return true;
    }
    return false;
}

bool search_path_fits(struct arena *arena, const char *page, const char *place)
{
    const char *pattern = unicode_fold(arena, str_of(path_clean(arena, place + (*place == '/'))));
    const char *path = unicode_fold(arena, str_of(page));

    return !*pattern || path_inside(pattern, path) ||
           (text_starts(path, pattern) && path + strlen(pattern) == path_extension(path)) ||
           (strpbrk(pattern, "*?[") && glob_covers(pattern, path));
}

/* A list has a value when one of its items is it. */
static bool has_value(struct arena *arena, const struct yaml *field, const char *wanted)
{
    EACH (item, &field->children)
        if (has_value(arena, item, wanted))
            return true;
    return field->kind == YAML_TEXT && text_equal(unicode_fold(arena, str_of(field->text)), wanted);
}

static bool has_fields(const struct entry *entry, const struct strings *fields)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *page = page_parse(scratch, entry->path, entry->text);

    EACH (filter, fields) {
        size_t length = strcspn(*filter, "=");
        const struct yaml *field =
            yaml_get(page->fields, str_copy(scratch, str_trim((struct str){*filter, length})));

        if (!field || ((*filter)[length] &&
                       !has_value(scratch, field,
                                  unicode_fold(scratch, str_trim(str_of(*filter + length + 1))))))
            return false;
    }
    return true;
}

/* Raw sources and archives are what the other pages were written from, or have replaced. */
static bool is_background(const char *path)
{
    struct str rest = {path, (size_t)(path_name(path) - path)};

    for (struct str folder; str_next(&rest, '/', &folder);) {
        folder = str_slice(folder, str_starts(folder, "_"), folder.len);
        if (str_is(folder, "raw") ||
            (folder.len >= 7 && folder.len <= 8 && strncasecmp(folder.ptr, "archive", 7) == 0))
            return true;
    }
    return false;
}

bool query_admits(struct arena *arena, const struct search_query *query, const struct entry *entry)
{
    return (!query->tag || !*query->tag || has_tag(arena, entry, query->tag)) &&
           (!query->path || search_path_fits(arena, entry->path, query->path)) &&
           (!query->fields.count || has_fields(entry, &query->fields));
}

/* Folds one term into the candidates. Both are ordered by id. */
static struct candidates add_term(struct arena *arena, const struct scorer *scorer,
                                  const struct candidates *old, const struct weighted_term *term)
{
    struct candidates merged = {
        .items = NEW_ARRAY(arena, struct candidate, old->count + term->postings.count)};
    size_t at = 0;

    EACH (posting, &term->postings) {
        struct candidate candidate = {.id = posting->id};

        while (at < old->count && old->items[at].id < posting->id)
            merged.items[merged.count++] = old->items[at++];
        if (at < old->count && old->items[at].id == posting->id)
            candidate = old->items[at++];
        else if (term->term.role == TERM_CHARACTER)
            continue;
        candidate.estimate += score_estimate(scorer, term, posting);
        candidate.phrases += term->term.role == TERM_PHRASE;
        candidate.decisive |= term->term.decisive;
        merged.items[merged.count++] = candidate;
    }
    while (at < old->count)
        merged.items[merged.count++] = old->items[at++];
    return merged;
}

static int by_estimate(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;

    if (a->phrases != b->phrases)
        return a->phrases > b->phrases ? -1 : 1;
    if (a->decisive != b->decisive)
        return a->decisive ? -1 : 1;
    if (a->estimate != b->estimate)
        return a->estimate > b->estimate ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

/* The pages that match, best first. Terms of a single character come in a second round, because
 * they only add to the scores of pages that other terms found. */
static struct candidates find_candidates(struct arena *arena, const struct scorer *scorer)
{
    struct candidates candidates = {0};

    for (int round = 0; round < 2; round++) {
        EACH (term, scorer) {
            if ((term->term.role == TERM_CHARACTER) == round && term->postings.count > 0)
                candidates = add_term(arena, scorer, &candidates, term);
        }
    }
    SORT(&candidates, by_estimate);
    return candidates;
}

/* A query of phrases needs them all. A question that only quotes something asks for the pages
 * that have the most of them, and is still answered when none has any. */
static size_t phrases_needed(const struct terms *terms, const struct candidates *candidates)
{
    size_t needed = 0;

    if (!terms->all_quoted)
        return candidates->count ? candidates->items[0].phrases : 0;
    EACH (term, terms)
        needed += term->role == TERM_PHRASE;
    return needed;
}

static bool has_text(const struct section *section)
{
    return section->end_word > section->body_word;
}

static void choose_sections(struct arena *arena, struct scored_page *page, bool every_section,
                            struct choices *out)
{
    const struct sections *sections = &page->entry.sections;
    const double *scores = page->score.sections;
    size_t best = entry_opening(&page->entry);

    for (size_t i = 0; i < sections->count; i++) {
        if (scores[i] > scores[best])
            best = i;
    }
    if (!every_section) {
        PUSH(arena, out, (struct choice){page, best, page->score.page});
        return;
    }
    /* The text under a bare heading is in the section that follows it. */
    double inherited = 0;

    for (size_t i = 0; i < sections->count; i++) {
        double share = fmax(inherited, i == best ? 1 : scores[i] / fmax(scores[best], 1e-9));

        share = fmax(share, page->score.named ? NAMED_SHARE : 0);
        inherited = has_text(&sections->items[i]) ? 0 : share;
        if (share > 0 && has_text(&sections->items[i]))
            PUSH(arena, out, (struct choice){page, i, page->score.page * (1 + 2 * share) / 3});
    }
}

/* Lifts the pages that have the literal name above all that have only its parts. */
static void lift_decisive(struct choices *choices)
{
    double best_other = 0;

    EACH (choice, choices)
        best_other = choice->page->decisive ? best_other : fmax(best_other, choice->score);
    EACH (choice, choices)
        choice->score += choice->page->decisive ? best_other : 0;
}

static int by_score(const void *left, const void *right)
{
    const struct choice *a = left;
    const struct choice *b = right;

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->page != b->page)
        return strcmp(a->page->entry.path, b->page->entry.path);
    return (a->section > b->section) - (a->section < b->section);
}

static struct choices choose(struct arena *arena, struct database *store,
                             const struct search_query *query, const struct terms *terms,
                             const struct scorer *scorer)
{
    struct candidates candidates = find_candidates(arena, scorer);
    size_t needed = phrases_needed(terms, &candidates);
    size_t room = size_min(query->limit, candidates.count) + SPARE_CANDIDATES;
    struct choices choices = {0};

    EACH (candidate, &candidates) {
        struct scored_page *page = NEW(arena, struct scored_page);

        if (room == 0 || candidate->phrases < needed ||
            !store_entry(arena, store, candidate->id, &page->entry) ||
            (query->fields.count && !store_text(arena, store, &page->entry)))
            break;
        if (!query_admits(arena, query, &page->entry)) {
            choices.filtered = true;
            continue;
        }
        page->decisive = candidate->decisive;
        page->presences = scorer_presences(arena, scorer, candidate->id);
        page->score = score_page(arena, scorer, &page->entry, &page->presences);
        page->score.page *= is_background(page->entry.path) ? BACKGROUND_SHARE : 1;
        choose_sections(arena, page, query->every_section, &choices);
        room--;
    }
    lift_decisive(&choices);
    SORT(&choices, by_score);
    return choices;
}

static struct scorer score_text(struct arena *arena, struct database *store, const char *text,
                                struct terms *terms)
{
    *terms = query_terms(arena, text);
    query_add_stems(arena, terms, store_totals(store).languages);
    return scorer_new(arena, store, terms);
}

struct hits rank_pages(struct arena *arena, struct database *store,
                       const struct search_query *query)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct terms terms;
    struct scorer scorer = score_text(scratch, store, query->text, &terms);
    const char *corrected =
        query->forgiving ? query_respell(arena, store, query->text, &scorer) : NULL;

    if (corrected)
        scorer = score_text(scratch, store, corrected, &terms);

    struct choices choices = choose(scratch, store, query, &terms, &scorer);
    struct hits hits = {.weak = true,
                        .corrected = corrected,
                        .filtered = choices.filtered,
                        .by_beginnings = scorer.by_beginnings,
                        .exact = terms.all_quoted ||
                                 (choices.count > 0 && choices.items[0].page->decisive)};

    for (size_t i = 0; i < choices.count && i < query->limit; i++) {
        const struct choice *choice = &choices.items[i];
        struct scored_page *page = choice->page;

        if (!page->entry.text.ptr && !store_text(scratch, store, &page->entry))
            break;

        struct hit hit =
            hit_at(arena, &page->entry, choice->section,
                   snippet_place(scratch, &page->entry, choice->section, &page->presences));

        hit.score = choice->score;
        hits.weak &=
            hits.by_beginnings || score_coverage(&scorer, &page->presences) < WEAK_COVERAGE;
        PUSH(arena, &hits, hit);
    }
    return hits;
}
