#include "facts/audit.h"

#include "corpus/renames.h"
#include "facts/disproof.h"
#include "facts/steps.h"

enum {
    MOST_EXPLAINED = 200, /* losses for which the nearest remaining text is looked up */
};

/* From this share of words on, a new statement is taken as the edit of an old one. */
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

static bool is_relinked(const struct file_change *file)
{
    return file->before && file->after && differs_only_in_targets(file->before, file->after);
}

static void open_sheets(struct auditor *auditor, const struct change *change)
{
    struct renames renames = renames_in_change(auditor->arena, change);

    EACH (file, &change->files)
        if (file->after && !is_relinked(file))
            open_changed(auditor, &auditor->after, file->after);
    EACH (file, &change->files) {
        if (!file->before || is_relinked(file))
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
                          fact_is(old, STATEMENT_HEADING) == fact_is(*new, STATEMENT_HEADING);
        double score = comparable ? fact_likeness(old, *new) : 0;
        struct fact *previous = fact_previous(old);

        struct fact *next = fact_next(old);

        /* Each neighbour that they share says as much as a few words. */
        if (comparable && previous && previous->partner && previous->partner == fact_previous(*new))
            score += EDIT_LIKENESS / 2;
        if (comparable && next && next->partner && next->partner == fact_next(*new))
            score += EDIT_LIKENESS / 2;
        if (score > *likeness) {
            *likeness = score;
            best = *new;
        }
    }
    return best;
}

static bool is_contradiction(const struct fact *old, const struct fact *new)
{
    if (fact_is(old, STATEMENT_CODE))
        return code_contradicts(str_of(old->statement->normal), str_of(new->statement->normal));
    if (!fact_is(old, STATEMENT_HTML))
        return prose_contradicts(&old->statement->tokens, &new->statement->tokens);

    AUTO_ARENA struct arena *scratch = arena_new();
    struct tokens was = tokens_of_text(scratch, str_of(old->statement->normal));
    struct tokens is = tokens_of_text(scratch, str_of(new->statement->normal));

    return prose_contradicts(&was, &is);
}

/* The likest pairs first, so that a sentence does not take the edit of its neighbour. */
static void pair_edits(struct sheet *sheet)
{
    static const double STEPS[] = {0.9, 0.7, EDIT_LIKENESS};
    struct auditor *auditor = sheet->auditor;
    const struct sheets *targets =
        sheet->twin ? &(struct sheets){&sheet->twin, 1} : &auditor->after.changed;
    struct facts open = {0};

    EACH (target, targets)
        EACH (fact, *target)
            if (!fact->fate)
                PUSH(auditor->arena, &open, fact);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        EACH (old, sheet) {
            double likeness = 0;
            struct fact *new =
                old->fate || audit_is_spent(auditor) ? NULL : likeliest_edit(old, &open, &likeness);

            if (likeness >= STEPS[i])
                pair_facts(old, new, FATE_CHANGED);
            note_heir(old);
        }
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

static void explain_departures(struct sheet *sheet)
{
    EACH (old, sheet) {
        if (!old->fate && !is_structure(old))
            is_copy_of(old, find_copy(old));
        note_heir(old);
    }
    excuse_tails(sheet);
}

/* A heading or a table's head goes with what stood under it, when that was a repeat. Nor does a
 * heading say anything that is its page's title. */
static void excuse_structure(struct sheet *sheet)
{
    for (size_t i = sheet->count; i > 0; i--) {
        struct fact *fact = &sheet->items[i - 1];
        struct fact *next = fact_next(fact);
        struct sheet *twin = sheet->twin;

        if (fact->fate || !is_structure(fact))
            continue;

        bool heads = next && (next->heading == fact || next->lead == fact);
        bool heads_known = heads && (next->fate == FATE_COPIED ||
                                     (next->fate == FATE_PAIRED && next->partner->sheet != twin) ||
                                     (next->fate == FATE_EXCUSED && is_structure(next)));
        bool heads_entries = heads && next->fate == FATE_EXCUSED &&
                             (sheet->snapshot == sheet->auditor->before.snapshot ||
                              text_equal(fact->statement->normal, "other pages") ||
                              text_equal(fact->statement->normal, "see also"));
        bool is_title =
            heading_is_title(fact) && (!twin || text_equal(twin->page->title, sheet->page->title));

        if (heads_known || heads_entries || is_title ||
            (!heads && twin && sheet_find(twin, fact->statement->normal)))
            fact->fate = FATE_EXCUSED;
    }
}

static void note_edit(struct fact *old, bool is_gone)
{
    note_difference(DIFFERENCE_ALTERED, old, old->partner)->clear =
        is_contradiction(old, old->partner) || (is_gone && !fact_is(old, STATEMENT_CODE));
}

static void note_loss(struct fact *old, struct fact *nearest, bool is_gone)
{
    bool is_elsewhere = nearest && text_equal(nearest->statement->normal, old->statement->normal);
    struct difference *difference = is_elsewhere ? note_difference(DIFFERENCE_SUBJECT, old, nearest)
                                                 : note_difference(DIFFERENCE_LOST, old, NULL);

    difference->clear = is_gone;
    difference->nearest =
        nearest ? str_copy(old->sheet->auditor->arena, nearest->statement->text) : NULL;
    if (nearest && nearest->sheet != old->sheet->twin && !old->sheet->heirs.count)
        PUSH(old->sheet->auditor->arena, &old->sheet->heirs, nearest->sheet);
    old->fate = FATE_CHANGED;
}

static void note_changes(struct sheet *sheet)
{
    EACH (old, sheet) {
        if (old->fate && old->fate != FATE_CHANGED)
            continue;

        bool is_gone = false;
        struct fact *nearest =
            sheet->auditor->differences.count < MOST_EXPLAINED ? find_nearest(old, &is_gone) : NULL;

        if (old->partner)
            note_edit(old, is_gone);
        else
            note_loss(old, nearest, is_gone);
    }
}

static void note_additions(struct sheet *sheet)
{
    EACH (new, sheet)
        if (!new->fate && !is_structure(new))
            is_copy_of(new, find_copy(new));
    excuse_structure(sheet);
    EACH (new, sheet) {
        if (!new->fate) {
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

static bool has_moved(struct fact *old)
{
    return old->fate == FATE_PAIRED &&
           (!shares_subject(old, old->partner) || !keeps_company(old, old->partner));
}

/* The statement that changed places with `old` and contradicts it, or NULL. */
static struct fact *swapped_with(struct fact *old)
{
    struct fact *place = fact_previous(old) ? fact_previous(old)->partner : NULL;
    struct fact *new = place ? fact_next(place) : NULL;

    if (!new || new == old->partner || new->fate != FATE_PAIRED ||
        new->statement->kind != old->statement->kind || !has_moved(new->partner) ||
        fact_previous(new->partner) == NULL ||
        fact_previous(new->partner)->partner != fact_previous(old->partner))
        return NULL;
    return (fact_is(old, STATEMENT_CODE) || fact_likeness(old, new) >= EDIT_LIKENESS) &&
                   is_contradiction(old, new)
               ? new
               : NULL;
}

static void check_pairs(struct sheet *sheet)
{
    EACH (old, sheet) {
        struct fact *new = old->partner;
        bool is_paired = old->fate == FATE_PAIRED;

        if (has_moved(old) && swapped_with(old))
            note_difference(DIFFERENCE_ALTERED, old, swapped_with(old))->clear = true;
        else if (has_moved(old))
            note_difference(DIFFERENCE_SUBJECT, old, new);
        else if (is_paired && !keeps_fence(old, new))
            note_difference(DIFFERENCE_ALTERED, old, new);
        else if (new && !keeps_links(old, new))
            note_difference(DIFFERENCE_LINK, old, new);
    }
}

struct differences audit_change(struct arena *arena, const struct change *change,
                                const struct audit_options *options)
{
    struct auditor *auditor = NEW(arena, struct auditor);

    *auditor = (struct auditor){
        .arena = arena,
        .options = options,
        .trees = trees_new(arena, change->before),
        .before = {change->before, .by_path.arena = arena},
        .after = {change->after, .by_path.arena = arena},
    };
    open_sheets(auditor, change);
    pair_statements(auditor);
    EACH (old, &auditor->before.changed) {
        explain_departures(*old);
        excuse_entries(*old);
    }
    EACH (new, &auditor->after.changed)
        excuse_entries(*new);
    EACH (old, &auditor->before.changed)
        pair_edits(*old);
    /* With an allowance of its own, so that a vast deletion is still rejected. */
    auditor->effort = 0;
    EACH (old, &auditor->before.changed) {
        excuse_structure(*old);
        note_changes(*old);
    }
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
    EACH (file, &change->files)
        if (is_relinked(file))
            check_targets(auditor, file);
    return auditor->differences;
}
