/* Subjects: "The limit is 5" is another fact under another heading or on another page. */
#include "base/path.h"
#include "facts/steps.h"

enum {
    SELF_CONTAINED = 4 /* terms, below which a statement cannot name its own subject */
};

/* What a heading's words say about two places: those that only the first has, and the second. */
struct contrast {
    struct terms lost;
    struct terms gained;
};

static bool correspond(const struct fact *a, const struct fact *b)
{
    return a && b ? a->partner == b && a->fate == FATE_PAIRED : a == b;
}

static bool is_title(const struct fact *heading)
{
    return heading == heading->sheet->items && heading->statement->block->level == 1;
}

static bool is_neutral(const struct term *term)
{
    return term->kind == TERM_IDIOM || (term->traits & (TRAIT_NEUTRAL | TRAIT_FILLER)) ||
           (term->kind == TERM_EXACT && term->token->kind == TOKEN_SYMBOL) ||
           term_is_logic(term, "more ? all some");
}

static bool has_partner_over(const struct fact *heading, const struct fact *other)
{
    return heading->fate == FATE_PAIRED && fact_is_under(other, heading->partner);
}

/* The words of the headings over `fact`; and of its page's title, when `other` is on another. */
static struct terms subject_of(struct fact *fact, const struct fact *other)
{
    struct auditor *auditor = fact->sheet->auditor;
    struct terms all = {0};
    struct terms subject = {0};
    bool same_page = fact->sheet->twin == other->sheet;

    for (struct fact *heading = fact->heading; heading; heading = heading->heading)
        if (!has_partner_over(heading, other) && !is_title(heading))
            terms_append(auditor->arena, &all, fact_terms(heading));
    if (!same_page) {
        struct terms title =
            is_title(fact->sheet->items) && fact_is(fact->sheet->items, STATEMENT_HEADING)
                ? *fact_terms(fact->sheet->items)
                : terms_of_text(auditor->arena, auditor->lexicon, fact->sheet->page->title, true);

        terms_append(auditor->arena, &all, &title);
    }
    EACH (term, &all)
        if (!is_neutral(term))
            PUSH(auditor->arena, &subject, *term);
    return subject;
}

static struct terms without(struct arena *arena, const struct terms *terms, const struct map *keys)
{
    struct terms rest = {0};

    EACH (term, terms)
        if (!map_has(keys, str_of(term->key)))
            PUSH(arena, &rest, *term);
    return rest;
}

static struct map keys_over(struct fact *fact)
{
    struct map keys = {.arena = fact->sheet->auditor->arena};

    collect_subject(&keys, fact);
    return keys;
}

static struct contrast contrast_of(struct fact *from, struct fact *to)
{
    struct arena *arena = from->sheet->auditor->arena;
    struct terms old = subject_of(from, to);
    struct terms new = subject_of(to, from);
    struct map over_from = keys_over(from);
    struct map over_to = keys_over(to);

    return (struct contrast){without(arena, &old, &over_to), without(arena, &new, &over_from)};
}

static size_t count_in(const struct terms *terms, const struct map *keys)
{
    size_t count = 0;

    EACH (term, terms)
        count += map_has(keys, str_of(term->key));
    return count;
}

/* Staging against production, or "v1" against "v2". */
static bool is_rivalry(const struct lexicon *lexicon, const struct contrast *contrast)
{
    EACH (lost, &contrast->lost)
        EACH (gained, &contrast->gained)
            if (lexicon_opposes(lexicon, lost->key, gained->key))
                return true;
    return terms_have_logic(&contrast->lost, "not never without only except") !=
               terms_have_logic(&contrast->gained, "not never without only except") ||
           (terms_have_kind(&contrast->lost, TERM_EXACT) &&
            terms_have_kind(&contrast->gained, TERM_EXACT));
}

static size_t level_faults(const struct sheet *sheet)
{
    size_t faults = 0;

    EACH (fact, sheet) {
        int level = fact->statement->block->level;

        if (fact_is(fact, STATEMENT_HEADING))
            faults += fact->heading ? level > fact->heading->statement->block->level + 1
                                    : fact != sheet->items || level > 1;
    }
    return faults;
}

static bool stayed_in_place(struct fact *old, struct fact *new)
{
    struct fact *before = fact_previous(old);
    struct fact *after = fact_previous(new);

    while (before && (before->fate != FATE_PAIRED || before->partner->sheet != new->sheet))
        before = fact_previous(before);
    while (after && (after->fate != FATE_PAIRED || after->partner->sheet != old->sheet))
        after = fact_previous(after);
    return before && after ? facts_share_block(before->partner, after) : before == after;
}

/* The heading stayed where it was while the page's levels were put right. */
static bool is_level_repair(struct fact *old, struct fact *new)
{
    return fact_is(old, STATEMENT_HEADING) && stayed_in_place(old, new) &&
           level_faults(new->sheet) < level_faults(old->sheet);
}

/* A heading that came or went may sum up its section; one that stayed must be named outright. */
static bool names_all(const struct terms *words, struct fact *fact, struct fact *heading)
{
    struct map keys = fact_is(fact, STATEMENT_HEADING) ? section_keys(fact)
                      : heading && !heading->partner   ? section_keys(heading)
                                                       : block_keys(fact);

    return count_in(words, &keys) == words->count;
}

/* A line in bold became a heading, or the reverse. */
static bool label_was_recast(const struct fact *heading)
{
    return heading && heading->fate == FATE_PAIRED && !fact_is(heading->partner, STATEMENT_HEADING);
}

/* A heading that named no subject was cut, and what was left of its section is a sentence that
 * did not need one. */
static bool outlives_its_heading(struct fact *old, struct fact *new)
{
    return old->heading && !old->heading->partner && fact_is(old, STATEMENT_SENTENCE) &&
           fact_terms(old)->count >= SELF_CONTAINED && stayed_in_place(old, new) &&
           (old->statement->links.count || !terms_have_kind(fact_terms(old), TERM_EXACT));
}

static bool stays_on_subject(struct fact *old, struct fact *new)
{
    struct contrast contrast = contrast_of(old, new);

    if (label_was_recast(new->heading))
        return new->heading->partner < old &&new->heading->partner->heading == old->heading;
    if (label_was_recast(old->heading))
        return old->heading->partner < new && old->heading->partner->heading == new->heading;
    if (!contrast.lost.count)
        return names_all(&contrast.gained, new, new->heading) || outlives_its_heading(old, new);
    return !contrast.gained.count && names_all(&contrast.lost, old, old->heading);
}

/* Pages that follow one template speak of different things in the same words. */
static bool are_parallel(struct fact *from, struct sheet *other)
{
    size_t headings = 0;
    size_t shared = 0;

    EACH (fact, from->sheet) {
        if (!fact_is(fact, STATEMENT_HEADING) || is_title(fact))
            continue;

        const struct facts *same = sheet_find(other, fact->statement->normal);
        bool was_there = same && !(same->items[0]->fate == FATE_PAIRED &&
                                   same->items[0]->partner == fact && same->count == 1);

        if (was_there && (fact == from || fact == from->heading) && fact_terms(fact)->count &&
            !is_neutral(fact_terms(fact)->items))
            return true;
        headings++;
        shared += was_there;
    }
    return shared >= 2 && 2 * shared >= headings;
}

/* v1/setup.md and v2/setup.md. */
static bool in_parallel_trees(const struct sheet *one, const struct sheet *other)
{
    struct arena *arena = one->auditor->arena;
    const struct snapshot *snapshot = one->auditor->before.snapshot;
    const char *folder = path_folder(arena, one->page->path);
    const char *other_folder = path_folder(arena, other->page->path);

    if (!text_equal(path_name(one->page->path), path_name(other->page->path)) || !*folder ||
        !*other_folder || text_equal(folder, other_folder))
        return false;
    if (strpbrk(folder, "0123456789") && strpbrk(other_folder, "0123456789"))
        return true;
    EACH (node, &snapshot->nodes) {
        const char *name = path_inside(folder, node->page->path);

        if (name && node->page != one->page &&
            snapshot_page(snapshot, path_join(arena, other_folder, name)))
            return true;
    }
    return false;
}

bool points_to(struct fact *old, const struct fact *keeper)
{
    struct sheet *twin = old->sheet->twin;
    const char *path = keeper->sheet->page->path;

    if (!twin || !sheet_links_to(twin, path))
        return false;
    if (sheet_links_to(twin, path) > sheet_links_to(old->sheet, path))
        return true;
    EACH (fact, twin)
        for (size_t i = 0; i < fact->statement->links.count; i++)
            if ((!fact->partner || correspond(old->heading, fact->heading)) &&
                text_equal(fact_target(fact, i).path, path))
                return true;
    return false;
}

/* The page is gone, and the other one speaks of what its title named. */
static bool was_merged(struct fact *from, struct fact *to)
{
    struct auditor *auditor = from->sheet->auditor;
    struct terms title =
        terms_of_text(auditor->arena, auditor->lexicon, from->sheet->page->title, true);
    size_t known = 0;

    if (from->sheet->twin || from->sheet->snapshot != auditor->before.snapshot)
        return false;
    EACH (term, &title)
        known += is_neutral(term) || map_has(sheet_keys(to->sheet), str_of(term->key));
    return 2 * known >= title.count;
}

static bool is_copy_mark(const struct terms *lost)
{
    EACH (term, lost)
        if (!word_among(term->word, "old draft backup new 1 2"))
            return false;
    return true;
}

/* The statement's own paragraph says what it is about. */
static bool names_own_subject(struct fact *fact, const struct contrast *contrast)
{
    struct map keys = block_keys(fact);

    return fact_is(fact, STATEMENT_SENTENCE) && keys.count >= SELF_CONTAINED &&
           count_in(&contrast->lost, &keys) + count_in(&contrast->gained, &keys) > 0;
}

static bool crosses_safely(struct fact *from, struct fact *to)
{
    struct auditor *auditor = from->sheet->auditor;
    struct contrast contrast = contrast_of(from, to);
    struct map named = fact_is(from, STATEMENT_HEADING) ? section_keys(from) : block_keys(from);
    bool is_old = from->sheet->snapshot == auditor->before.snapshot;

    if (is_old && in_parallel_trees(from->sheet, to->sheet))
        return false;
    if (count_in(&contrast.lost, &named) == contrast.lost.count ||
        (!contrast.gained.count && !from->sheet->twin && is_copy_mark(&contrast.lost)))
        return true;
    if (is_rivalry(auditor->lexicon, &contrast))
        return false;
    if (is_old && points_to(from, to))
        return true;
    if (are_parallel(from, to->sheet))
        return false;
    return was_merged(from, to) || names_own_subject(from, &contrast) ||
           (fact_is(from, STATEMENT_HEADING) && correspond(from, to));
}

bool keeps_subject(struct fact *old, struct fact *new)
{
    if (old->sheet->twin != new->sheet)
        return (old->heading && correspond(old->heading, new->heading)) || crosses_safely(old, new);
    return correspond(old->heading, new->heading) || is_level_repair(old, new) ||
           (fact_is(old, STATEMENT_HEADING) != fact_is(new, STATEMENT_HEADING) &&
            fact_previous(old) && facts_share_block(old[-1].partner, fact_previous(new))) ||
           stays_on_subject(old, new);
}

bool shares_subject(struct fact *fact, struct fact *copy)
{
    if (fact->sheet->twin != copy->sheet)
        return crosses_safely(fact, copy);

    struct contrast contrast = contrast_of(fact, copy);

    return !contrast.lost.count || (!is_rivalry(fact->sheet->auditor->lexicon, &contrast) &&
                                    names_own_subject(fact, &contrast));
}

/* What stood under a heading is judged for itself, so a heading can come or go with it, unless
 * it states a figure or a rule of its own, or stands alone. */
bool heading_says_nothing(struct fact *heading)
{
    struct map keys = section_keys(heading);
    struct sheet *sheet = heading->sheet;
    bool is_new = sheet->snapshot == sheet->auditor->after.snapshot;
    bool is_bare = !fact_is_under(fact_next(heading), heading);
    struct map known = keys_over(heading->heading ? heading->heading : heading);

    EACH (term, fact_terms(heading)) {
        struct str key = str_of(term->key);
        bool is_hard = term->kind == TERM_EXACT || term_is_logic(term, STRONG_LOGIC);

        if (is_neutral(term) || map_has(&keys, key) ||
            (sheet->twin && is_title(heading) && map_has(sheet_keys(sheet->twin), key)) ||
            (heading->heading && map_has(&known, key)))
            continue;

        bool is_kept = false;

        EACH (heir, &sheet->heirs)
            is_kept |= map_has(sheet_keys(*heir), key);
        if (!is_kept && (is_hard || is_bare || (is_title(heading) && sheet->twin) ||
                         (is_new && is_title(heading) && term->kind == TERM_NAME)))
            return false;
    }
    return true;
}
