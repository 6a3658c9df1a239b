#include "search/score.h"

#include <math.h>

#define SATURATION 1.4    /* BM25's k1 */
#define LENGTH_EFFECT 0.5 /* BM25's b */
#define HEADING_WEIGHT 2.0
#define SECTION_SHARE 0.5
#define TITLE_BONUS 0.15
#define TITLE_WORD_SHARE 0.25 /* a word of the title says little about which section to read */
#define NAMED_BONUS 0.3
#define ORDERED_BONUS 0.4
#define NEAR_BONUS 0.2

enum {
    ORDERED_WITHIN = 2,
    NEAR_WITHIN = 8,
    SHORTEST_HALF = 2,
    LONGEST_SPLIT = 20,
    SHORTEST_BEGINNING = 4,
    MOST_BEGINNINGS = 4,
};

/* The body has the weight 1, and only it is scaled by length. */
static const double COLUMN_WEIGHTS[COLUMN_BODY] = {
    [COLUMN_PATH] = 4,   [COLUMN_TITLE] = 4,    [COLUMN_SUMMARY] = 2,
    [COLUMN_FIELDS] = 1, [COLUMN_UNSEEN] = 0.1,
};

static const double ROLE_WEIGHTS[] = {
    [TERM_WORD] = 1,   [TERM_PART] = 0.4,      [TERM_LITERAL] = 0.5,
    [TERM_PHRASE] = 1, [TERM_CHARACTER] = 0.4,
};

static double saturate(double count)
{
    return count * (SATURATION + 1) / (count + SATURATION);
}

static double length_factor(double words, double total_words, double texts)
{
    return 1 - LENGTH_EFFECT + LENGTH_EFFECT * words * texts / fmax(total_words, 1);
}

static double page_factor(const struct scorer *scorer, double words)
{
    return length_factor(words, scorer->totals.words, scorer->totals.pages);
}

static double section_factor(const struct scorer *scorer, const struct section *section)
{
    return length_factor(section->length, scorer->totals.words, scorer->totals.sections);
}

/* A word that no page has may be written as two: "rollback" for "roll back". */
static struct postings look_up(struct arena *arena, struct database *store, const struct term *term)
{
    struct postings postings = store_postings(arena, store, term->phrase);
    size_t letters = strspn(term->phrase, "abcdefghijklmnopqrstuvwxyz");

    EACH (spelling, &term->spellings)
        postings = postings_union(arena, postings, store_postings(arena, store, *spelling));
    if (term->role != TERM_WORD || term->phrase[letters] || letters > LONGEST_SPLIT)
        return postings;
    for (size_t cut = SHORTEST_HALF; postings.count == 0 && cut + SHORTEST_HALF <= letters; cut++)
        postings = store_postings(
            arena, store,
            text_format(arena, "%.*s %s", (int)cut, term->phrase, term->phrase + cut));
    return postings;
}

static void weigh(const struct scorer *scorer, struct weighted_term *term)
{
    double pages = (double)term->postings.count;
    /* Unlike bm25()'s, this stays above zero for a word in most pages of a small wiki. */
    double rarity = log1p((fmax(scorer->totals.pages - pages, 0) + 0.5) / (pages + 0.5));

    term->weight = rarity * ROLE_WEIGHTS[term->term.role];
}

struct scorer scorer_new(struct arena *arena, struct database *store, const struct terms *terms)
{
    struct scorer scorer = {.totals = store_totals(store)};
    bool found = false;

    EACH (term, terms) {
        struct postings postings = look_up(arena, store, term);

        PUSH(arena, &scorer, (struct weighted_term){.term = *term, .postings = postings});
        found |= postings.count > 0;
    }
    scorer.by_beginnings = !found && terms->count <= MOST_BEGINNINGS;
    EACH (term, &scorer) {
        if (scorer.by_beginnings && term->term.role == TERM_WORD &&
            strlen(term->term.phrase) >= SHORTEST_BEGINNING)
            term->postings = store_postings_starting(arena, store, term->term.phrase);
        weigh(&scorer, term);
    }
    return scorer;
}

struct presences scorer_presences(struct arena *arena, const struct scorer *scorer, int64_t id)
{
    struct presences presences = {0};

    EACH (term, scorer) {
        const struct posting *posting = postings_find(&term->postings, id);

        if (posting)
            PUSH(arena, &presences,
                 (struct presence){term, posting, postings_positions(&term->postings, posting),
                                   posting->counts[COLUMN_BODY]});
    }
    return presences;
}

/* The score of a term for the page as a whole, given its scaled count in the body. */
static double whole_page_score(const struct weighted_term *term, const struct posting *posting,
                               double in_body, double share)
{
    double count = in_body;

    for (size_t i = 0; i < COLUMN_BODY; i++)
        count += COLUMN_WEIGHTS[i] * posting->counts[i];
    return term->weight *
           (share * saturate(count) + TITLE_BONUS * (posting->counts[COLUMN_TITLE] > 0));
}

double score_estimate(const struct scorer *scorer, const struct weighted_term *term,
                      const struct posting *posting)
{
    double factor = page_factor(scorer, store_rough_length(posting->id));

    return whole_page_score(term, posting, posting->counts[COLUMN_BODY] / factor, 1);
}

struct page_tally {
    const struct scorer *scorer;
    const struct sections *sections;
    size_t opening; /* the first section that is not empty */
    double factor;
    double page;
    double from_title;    /* what every section gets */
    double *beyond_title; /* what each adds to that */
    double *own;
};

/* The section that holds `position`, searching on from `section`. */
static size_t section_at(const struct sections *sections, size_t section, uint32_t position)
{
    while (section + 1 < sections->count && position >= sections->items[section].end_word)
        section++;
    return section;
}

static double choice_weight(const struct presence *presence)
{
    return presence->term->weight *
           (presence->posting->counts[COLUMN_TITLE] ? TITLE_WORD_SHARE : 1);
}

/* A heading tells most when the query is all of it, and it also heads its subsections. */
static void tally_heading(struct page_tally *tally, size_t at, double weight, double count)
{
    const struct section *sections = tally->sections->items;

    tally->own[at] += weight * count / (sections[at].body_word - sections[at].first_word);
    for (size_t i = at + 1; i < tally->sections->count && sections[i].level > sections[at].level;
         i++)
        tally->own[i] += weight;
}

static void tally_term(struct page_tally *tally, const struct presence *presence)
{
    double weight = presence->term->weight;
    double in_title = COLUMN_WEIGHTS[COLUMN_TITLE] * presence->posting->counts[COLUMN_TITLE];
    double in_page = 0;

    for (size_t i = 0, at = 0; i < presence->count;) {
        at = section_at(tally->sections, at, presence->positions[i]);

        const struct section *section = &tally->sections->items[at];
        double in_heading = 0;
        size_t first = i;

        do
            in_heading += presence->positions[i] < section->body_word;
        while (++i < presence->count && presence->positions[i] < section->end_word);

        double count = (double)(i - first) + (HEADING_WEIGHT - 1) * in_heading;

        in_page += count;
        count /= section_factor(tally->scorer, section);
        tally->beyond_title[at] += weight * (saturate(in_title + count) - saturate(in_title));
        tally->own[at] += choice_weight(presence) * saturate(count);
        if (in_heading > 0 && (in_title == 0 || at != tally->opening))
            tally_heading(tally, at, weight, in_heading);
    }
    tally->from_title += weight * saturate(in_title);
    tally->page += whole_page_score(presence->term, presence->posting, in_page / tally->factor,
                                    1 - SECTION_SHARE);
}

struct closeness {
    double ordered;
    double near;
};

static double closeness_score(struct closeness closeness, double factor)
{
    return ORDERED_BONUS * saturate(closeness.ordered / factor) +
           NEAR_BONUS * saturate(closeness.near / factor);
}

/* Counts one place of a word against the places of the next word, from `*cursor` on. */
static void count_closeness(int64_t position, const struct presence *next, size_t *cursor,
                            struct closeness *out)
{
    bool ordered = false;
    size_t i = *cursor;

    while (i < next->count && next->positions[i] < position - NEAR_WITHIN)
        i++;
    for (*cursor = i; i < next->count && next->positions[i] <= position + NEAR_WITHIN; i++)
        ordered |=
            next->positions[i] >= position && next->positions[i] <= position + ORDERED_WITHIN;
    out->ordered += ordered;
    out->near += i > *cursor;
}

static void tally_pair(struct page_tally *tally, const struct presence *first,
                       const struct presence *second)
{
    double weight = fmin(first->term->weight, second->term->weight);
    struct closeness in_page = {0};

    for (size_t i = 0, at = 0, cursor = 0; i < first->count;) {
        at = section_at(tally->sections, at, first->positions[i]);

        const struct section *section = &tally->sections->items[at];
        struct closeness here = {0};

        do
            count_closeness(first->positions[i], second, &cursor, &here);
        while (++i < first->count && first->positions[i] < section->end_word);
        tally->own[at] += fmin(choice_weight(first), choice_weight(second)) *
                          closeness_score(here, section_factor(tally->scorer, section));
        in_page.ordered += here.ordered;
        in_page.near += here.near;
    }
    tally->page += weight * closeness_score(in_page, tally->factor);
}

static bool are_neighbours(const struct weighted_term *first, const struct weighted_term *second)
{
    while (++first < second) {
        if (first->term.role == TERM_WORD)
            return false;
    }
    return true;
}

/* Adds a bonus for a match with the page's title. It is largest when the query is the whole title,
 * and small when they share only a word. */
static void add_naming(const struct scorer *scorer, const struct entry *entry,
                       const struct presences *presences, struct page_score *score)
{
    double words = 0;
    double weight = 0;
    double query_weight = 0;

    EACH (term, scorer)
        query_weight += term->term.role == TERM_WORD ? term->weight : 0;
    EACH (presence, presences) {
        if (presence->term->term.role == TERM_WORD && presence->posting->counts[COLUMN_TITLE]) {
            words++;
            weight += presence->term->weight;
        }
    }
    if (words == 0)
        return;

    double of_title = words / fmax(entry->title_words, words);

    score->page += NAMED_BONUS * weight * (weight / query_weight) * of_title;
    score->named = weight >= query_weight && of_title >= 0.5;
}

/* When the title has all that the page has of the query, it serves as the opening's heading. */
static double opening_score(const struct entry *entry, const struct presences *presences)
{
    double score = 0;

    EACH (presence, presences) {
        if (presence->count > 0 && !presence->posting->counts[COLUMN_TITLE])
            return 0;
        if (presence->posting->counts[COLUMN_TITLE])
            score += 2 * presence->term->weight / fmax(entry->title_words, 1);
    }
    return score;
}

struct page_score score_page(struct arena *arena, const struct scorer *scorer,
                             const struct entry *entry, const struct presences *presences)
{
    struct page_tally tally = {
        .scorer = scorer,
        .sections = &entry->sections,
        .opening = entry_opening(entry),
        .factor = page_factor(scorer, entry_length(entry)),
        .beyond_title = NEW_ARRAY(arena, double, entry->sections.count),
        .own = NEW_ARRAY(arena, double, entry->sections.count),
    };
    const struct presence *last_word = NULL;
    double best = 0;

    EACH (presence, presences) {
        tally_term(&tally, presence);
        if (presence->term->term.role != TERM_WORD)
            continue;
        if (last_word && are_neighbours(last_word->term, presence->term))
            tally_pair(&tally, last_word, presence);
        last_word = presence;
    }
    tally.own[tally.opening] += opening_score(entry, presences);
    for (size_t i = 0; i < entry->sections.count; i++)
        best = fmax(best, tally.beyond_title[i]);

    struct page_score score = {
        .page = tally.page + SECTION_SHARE * (tally.from_title + best),
        .sections = tally.own,
    };

    add_naming(scorer, entry, presences, &score);
    return score;
}

double score_coverage(const struct scorer *scorer, const struct presences *presences)
{
    double found = 0;
    double wanted = 0;

    EACH (term, scorer)
        wanted += term->term.in_parts && term->postings.count == 0 ? 0 : term->weight;
    EACH (presence, presences)
        found += presence->term->weight;
    return wanted > 0 ? found / wanted : 0;
}
