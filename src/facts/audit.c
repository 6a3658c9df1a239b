#include "facts/audit.h"

#include "corpus/renames.h"
#include "facts/steps.h"

enum {
    MOST_EXPLAINED = 200, /* losses for which the nearest remaining text is looked up */
};

/* From this share of terms on, a new statement is taken as the edit of an old one. */
static const double EDIT_LIKENESS = 0.4;

static struct sheet *open_changed(struct auditor *auditor, struct side *side,
                                  const struct page *page)
{
    struct sheet *sheet = sheet_open(auditor, side, page);

    sheet->changed = true;
    PUSH(auditor->arena, &side->changed, sheet);
    if (page->past_limit)
        PUSH(auditor->arena, &auditor->differences,
             (struct difference){
                 DIFFERENCE_UNREAD, {page->path, 1, page->past_limit}, {.text = ""}});
    return sheet;
}

static void open_sheets(struct auditor *auditor, const struct change *change)
{
    struct renames renames = renames_in_change(auditor->arena, change);

    EACH (file, &change->files)
        if (file->after)
            open_changed(auditor, &auditor->after, file->after);
    EACH (file, &change->files) {
        if (!file->before)
            continue;

        struct sheet *old = open_changed(auditor, &auditor->before, file->before);
        const struct page *now =
            file->after ? file->after : map_get(&renames.renamed, str_of(file->edit.path));

        if (now) {
            old->twin = sheet_open(auditor, &auditor->after, now);
            old->twin->twin = old;
        }
    }
}

static void note_heir(struct fact *old)
{
    struct sheet *sheet = old->sheet;
    struct sheet *heir = old->partner ? old->partner->sheet : NULL;

    if (heir && heir != sheet->twin && !sheets_have(&sheet->heirs, heir))
        PUSH(sheet->auditor->arena, &sheet->heirs, heir);
}

static bool is_copy_of(struct fact *fact, struct fact *copy)
{
    if (!copy)
        return false;
    fact->fate = FATE_COPIED;
    fact->partner = copy;
    return true;
}

/* The open statement on the same page that is most like `old`. */
static struct fact *likeliest_edit(struct fact *old, const struct facts *open, double *likeness)
{
    struct fact *best = NULL;

    *likeness = 0;
    EACH (new, open) {
        bool comparable = !(*new)->fate &&
                          fact_is(old, STATEMENT_CODE) == fact_is(*new, STATEMENT_CODE) &&
                          fact_is(old, STATEMENT_HEADING) == fact_is(*new, STATEMENT_HEADING) &&
                          facts_may_compare(old, *new);
        double score = comparable ? terms_likeness(fact_terms(old), fact_terms(*new)) : 0;
        struct fact *previous = fact_previous(old);

        /* The same place says as much as a few shared words. */
        if (comparable && previous && previous->partner && previous->partner == fact_previous(*new))
            score += EDIT_LIKENESS / 2;
        if (score > *likeness) {
            *likeness = score;
            best = *new;
        }
    }
    return best;
}

static bool is_contradiction(struct fact *old, struct fact *new)
{
    if (fact_is(old, STATEMENT_CODE))
        return true;
    if (fact_is(old, STATEMENT_ROW) && fact_is(new, STATEMENT_ROW) &&
        terms_likeness(fact_terms(old), fact_terms(new)) == 1)
        return fact_terms(old)->length == fact_terms(new)->length;
    return !fact_is(old, STATEMENT_HTML) &&
           contradicts_claim(old->sheet->auditor->lexicon, fact_terms(old), fact_terms(new));
}

/* With `only_clear`, pairs just the edits that plainly change a fact. These are taken first, so
 * that neither half of one is explained away as filler, a pointer or a copy. */
static void pair_edits(struct sheet *sheet, bool only_clear)
{
    struct auditor *auditor = sheet->auditor;
    const struct sheets *targets =
        sheet->twin ? &(struct sheets){&sheet->twin, 1} : &auditor->after.changed;
    struct facts open = {0};

    EACH (target, targets)
        EACH (fact, *target)
            if (!fact->fate)
                PUSH(auditor->arena, &open, fact);
    EACH (old, sheet) {
        double likeness;

        if (old->fate || audit_is_spent(auditor))
            continue;

        struct fact *new = likeliest_edit(old, &open, &likeness);
        bool clear = new &&is_contradiction(old, new);

        if (likeness < EDIT_LIKENESS ||
            (only_clear && (!clear || !sheet->twin ||
                            old->statement->links.count != new->statement->links.count)))
            continue;
        pair_facts(old, new, FATE_CHANGED);
        if (extends_claim(fact_terms(old), fact_terms(new)) && !fact_is(old, STATEMENT_CODE))
            note_difference(DIFFERENCE_ADDED, old, new);
        else
            note_difference(DIFFERENCE_ALTERED, old, new)->clear = clear;
    }
}

static bool is_structure(const struct fact *fact)
{
    return fact_is(fact, STATEMENT_HEADING) || fact_is(fact, STATEMENT_COLUMNS);
}

/* A page that another holds whole may repeat itself and end in the middle of a sentence. */
static void excuse_tails(struct sheet *sheet)
{
    EACH (heir, &sheet->heirs) {
        if (sheet->twin || !page_contained_in(sheet->page, (*heir)->page))
            continue;
        EACH (fact, sheet)
            if (!fact->fate && (!sheet_find(*heir, fact->statement->normal) || is_structure(fact) ||
                                sheet_find(sheet, fact->statement->normal)->items[0] != fact))
                fact->fate = FATE_EXCUSED;
    }
}

/* A merge may put a page's facts in new words, if each side implies the other. */
static void explain_merges(struct auditor *auditor)
{
    size_t tried = 0;

    EACH (sheet, &auditor->after.changed)
        EACH (new, *sheet)
            if (!new->fate && tried++ < MOST_EXPLAINED)
                is_copy_of(new, find_merged_source(new));
}

static void explain_departures(struct sheet *sheet)
{
    EACH (old, sheet) {
        if (!old->fate && is_filler(old))
            old->fate = FATE_EXCUSED;
        if (!old->fate && !is_structure(old))
            is_copy_of(old, find_copy(old));
        note_heir(old);
    }
    /* Filler alone says nothing of where a page's links should now lead. */
    EACH (old, sheet) {
        struct fact *copy = !sheet->twin && !sheet->heirs.count ? find_copy(old) : NULL;

        if (copy)
            PUSH(sheet->auditor->arena, &sheet->heirs, copy->sheet);
    }
    excuse_tails(sheet);
    EACH (old, sheet)
        if (!old->fate && is_copy_of(old, find_paraphrase(old)))
            note_heir(old);
}

static bool gives_figure(struct fact *row)
{
    EACH (term, fact_terms(row))
        if (term > fact_terms(row)->items && term->token->kind == TOKEN_FIGURE)
            return true;
    return false;
}

/* A table's head says nothing when it only labels what a list said without it. */
static bool columns_say_nothing(struct fact *columns)
{
    struct fact *row = fact_next(columns);
    bool has_row = row && row->lead == columns;
    bool is_new = columns->sheet->snapshot == columns->sheet->auditor->after.snapshot;
    size_t cells = 0;

    if (has_row && row->fate == FATE_COPIED)
        return true;
    if (has_row && row->partner && fact_is(row->partner, STATEMENT_ROW))
        return false;
    EACH (token, &columns->statement->tokens)
        cells += token_is_mark(token, "|");
    EACH (term, fact_terms(columns)) {
        bool is_known =
            (term->traits & (TRAIT_NEUTRAL | TRAIT_PLAIN)) ||
            (columns->sheet->twin && map_has(sheet_keys(columns->sheet->twin), str_of(term->key)));

        /* Over figures, a name says what they measure. */
        bool names_list = is_new && term->kind == TERM_WORD && cells == 2 &&
                          (term == fact_terms(columns)->items || !(has_row && gives_figure(row)));

        if (!is_known && !names_list && has_row)
            return false;
    }
    return true;
}

/* "For example:" and "The steps are as follows:". */
static bool is_bare_lead_in(struct fact *fact)
{
    const struct tokens *tokens = &fact->statement->tokens;

    if (!fact_is(fact, STATEMENT_SENTENCE) ||
        !token_is_mark(&tokens->items[tokens->count - 1], ":"))
        return false;
    EACH (term, fact_terms(fact))
        if (term->kind != TERM_IDIOM && !(term->traits & TRAIT_NEUTRAL) &&
            !word_among(term->word, "example follows following steps below"))
            return false;
    return true;
}

static void excuse_signposts(struct sheet *sheet, bool (*is_pointer)(struct fact *fact))
{
    EACH (fact, sheet)
        if (!fact->fate &&
            (fact_is(fact, STATEMENT_HEADING)   ? heading_says_nothing(fact)
             : fact_is(fact, STATEMENT_COLUMNS) ? columns_say_nothing(fact)
                                                : is_bare_lead_in(fact) || is_pointer(fact)))
            fact->fate = FATE_EXCUSED;
}

static void note_losses(struct sheet *sheet)
{
    EACH (old, sheet) {
        if (old->fate)
            continue;

        bool explain = sheet->auditor->differences.count < MOST_EXPLAINED;
        struct fact *elsewhere = NULL;
        bool is_gone = false;
        struct fact *nearest = explain ? find_nearest(old, &is_gone) : NULL;

        if (nearest && text_equal(nearest->statement->normal, old->statement->normal))
            elsewhere = nearest;

        struct difference *difference =
            note_difference(elsewhere ? DIFFERENCE_SUBJECT : DIFFERENCE_LOST, old, elsewhere);

        difference->clear = is_gone;
        difference->nearest =
            nearest ? str_copy(sheet->auditor->arena, nearest->statement->text) : NULL;
        old->fate = FATE_CHANGED;
    }
}

static void note_additions(struct sheet *sheet)
{
    EACH (new, sheet) {
        if (!new->fate && !is_copy_of(new, find_copy(new))) {
            note_difference(DIFFERENCE_ADDED, NULL, new);
            new->fate = FATE_CHANGED;
        }
    }
}

/* Naming a fence's language is tidying, but the rest of its info string may be read by a tool. */
static bool keeps_fence(const struct fact *old, const struct fact *new)
{
    const char *was = old->statement->block->info;
    const char *is = new->statement->block->info;

    return text_equal(was, is) || (!strpbrk(was, " ,={") && !strpbrk(is, " ,={"));
}

static void check_pairs(struct sheet *sheet)
{
    EACH (old, sheet) {
        struct fact *new = old->partner;

        if (old->fate == FATE_PAIRED && (!keeps_subject(old, new) || !keeps_company(old, new)))
            note_difference(DIFFERENCE_SUBJECT, old, new);
        else if (old->fate == FATE_PAIRED && !keeps_fence(old, new))
            note_difference(DIFFERENCE_ALTERED, old, new);
        else if ((old->fate == FATE_PAIRED || old->fate == FATE_COPIED) && !keeps_links(old, new))
            note_difference(DIFFERENCE_LINK, old, new);
    }
}

struct differences audit_change(struct arena *arena, const struct change *change,
                                const struct audit_options *options)
{
    struct auditor *auditor = NEW(arena, struct auditor);

    *auditor = (struct auditor){
        .arena = arena,
        .lexicon = options->lexicon,
        .speller = {arena, options->lexicon, change, {.arena = arena}},
        .options = options,
        .before = {change->before, .by_path.arena = arena},
        .after = {change->after, .by_path.arena = arena},
    };
    open_sheets(auditor, change);
    pair_statements(auditor);
    EACH (old, &auditor->before.changed)
        pair_edits(*old, true);
    explain_merges(auditor);
    EACH (old, &auditor->before.changed)
        explain_departures(*old);
    EACH (old, &auditor->before.changed)
        excuse_signposts(*old, is_spare_pointer);
    EACH (new, &auditor->after.changed)
        excuse_signposts(*new, is_true_pointer);
    EACH (old, &auditor->before.changed)
        pair_edits(*old, false);
    /* With an allowance of its own, so that a vast deletion is still rejected. */
    auditor->effort = 0;
    EACH (old, &auditor->before.changed)
        note_losses(*old);
    EACH (new, &auditor->after.changed) {
        note_additions(*new);
        if (!(*new)->twin)
            check_fields(NULL, *new);
    }
    EACH (old, &auditor->before.changed) {
        check_pairs(*old);
        check_order(*old);
        check_link_notes(*old);
        check_fields(*old, (*old)->twin);
    }
    return auditor->differences;
}
