/* Company: a list item belongs to its lead-in, a row to its columns, "it" to the sentence before,
 * and a step to its place. */
#include "facts/steps.h"

enum {
    STANDS_ALONE = 10 /* tokens, from which a repeat in one section needs no company */
};

/* A table's head is transparent when the table was a list, or became one. */
static struct fact *carrier(struct fact *fact)
{
    bool recast = fact->lead && fact_is(fact->lead, STATEMENT_COLUMNS) && !fact->lead->partner;

    return recast ? fact->lead : fact;
}

static bool say_the_same(const struct fact *a, const struct fact *b)
{
    return a && b &&
           (a->partner == b || b->partner == a ||
            text_equal(a->statement->normal, b->statement->normal));
}

static bool keeps_columns(const struct fact *old, const struct fact *new)
{
    if (!fact_is(old, STATEMENT_ROW) || !fact_is(new, STATEMENT_ROW) || !old->lead || !new->lead ||
        text_equal(old->lead->statement->normal, new->lead->statement->normal) ||
        !text_equal(row_shape(old->lead), row_shape(new->lead)))
        return true;
    return text_equal(row_shape(old), row_shape(new)) &&
           !text_equal(old->statement->normal, new->statement->normal);
}

/* Nothing that still stands on the page came between them. */
static bool came_just_before(struct fact *first, struct fact *second)
{
    if (first->sheet != second->sheet || first >= second)
        return false;
    for (struct fact *between = first + 1; between < second; between++)
        if (between->fate == FATE_PAIRED && !facts_share_block(between, first) &&
            !facts_share_block(between, second))
            return false;
    return true;
}

static bool lost_its_lead(struct fact *old, struct fact *new, const struct fact *lead,
                          const struct fact *new_lead)
{
    if (!lead || !carrier(old)->leans || lead->fate == FATE_EXCUSED || lead->fate == FATE_CHANGED)
        return false;
    return lead->partner != new->heading && !facts_share_block(lead->partner, new_lead) &&
           !facts_share_block(lead->partner, new) &&
           !facts_share_block(lead->partner, fact_previous(new));
}

static bool found_another_lead(struct fact *old, struct fact *new, const struct fact *lead,
                               struct fact *new_lead)
{
    if (!new_lead || new_lead->fate != FATE_PAIRED)
        return false;

    struct fact *was = new_lead->partner;

    if (was->sheet != old->sheet)
        return carrier(new)->leans && !fact_is(new, STATEMENT_CODE);
    if (was == old || was == old->heading || came_just_before(was, old) ||
        facts_share_block(was, old) || facts_share_block(was, lead))
        return false;
    return lead || carrier(new)->leans || !new->statement->block->group || was > old;
}

bool keeps_company(struct fact *old, struct fact *new)
{
    struct fact *lead = carrier(old)->lead;
    struct fact *new_lead = carrier(new)->lead;

    if (!keeps_columns(old, new))
        return false;
    return say_the_same(lead, new_lead) || (!lost_its_lead(old, new, lead, new_lead) &&
                                            !found_another_lead(old, new, lead, new_lead));
}

static bool list_stays(struct fact *item)
{
    EACH (fact, item->sheet)
        if (fact->statement->block->group == item->statement->block->group &&
            fact->fate == FATE_PAIRED && fact->partner->sheet == fact->sheet->twin)
            return true;
    return false;
}

bool shares_company(struct fact *fact, struct fact *copy)
{
    /* A step that is written twice is done twice. */
    if (fact->statement->block->step && list_stays(fact))
        return false;
    if (fact_is(fact, STATEMENT_CODE) && !fact->lead && fact->sheet->twin)
        return false;
    return (!fact->lead && !copy->lead) || say_the_same(fact->lead, copy->lead) ||
           say_the_same(fact_previous(fact), copy) ||
           (!fact->leans && !copy->leans && fact->statement->tokens.count >= STANDS_ALONE &&
            fact_is(fact, STATEMENT_SENTENCE) && copy->sheet == fact->sheet->twin);
}

/* Like the words of marks_a_place(), these can only add a doubt. */
static bool speaks_of_order(const struct fact *fact)
{
    for (size_t i = 0; fact && i < fact->statement->tokens.count; i++)
        if (word_among(fact->statement->tokens.items[i].normal,
                       "step steps order sequence procedure precedence priority how 步"))
            return true;
    return fact && text_starts(fact->statement->normal, "to ");
}

static bool marks_a_place(const struct fact *fact)
{
    const struct tokens *tokens = &fact->statement->tokens;

    return tokens->count &&
           (word_among(tokens->items->normal,
                       "first second third then next finally lastly afterwards step") ||
            (fact_is(fact, STATEMENT_HEADING) && tokens->count > 1 &&
             tokens->items->kind == TOKEN_FIGURE && token_is_mark(tokens->items + 1, ".):")));
}

/* The latest statement of a run whose order matters, to hold the next one against. */
struct run {
    struct fact *last;
    bool ordered;
};

static void follow(struct run *run, struct fact *fact, bool ordered)
{
    struct fact *last = run->last;

    run->ordered |= ordered;
    run->last = fact;
    if (!last || !run->ordered || last->partner->sheet != fact->partner->sheet ||
        last->partner <= fact->partner)
        return;
    /* Where a duplicate survives, only a list of steps has to keep its order. */
    if (fact->statement->block->step || (last->fate == FATE_PAIRED && fact->fate == FATE_PAIRED))
        note_difference(DIFFERENCE_ORDER, last, fact);
}

static struct run *run_for(struct map *runs, const void *owner, int kind)
{
    const char *name = text_format(runs->arena, "%p %d", owner, kind);
    void **slot = map_slot(runs, str_of(name));

    if (!*slot)
        *slot = NEW(runs->arena, struct run);
    return *slot;
}

void check_order(struct sheet *old)
{
    enum {
        HEADINGS = -1,
        PROSE = -2
    };
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map runs = {.arena = scratch};

    EACH (fact, old) {
        const struct block *block = fact->statement->block;
        bool is_sequence = marks_a_place(fact) || speaks_of_order(fact->heading);

        if (!fact->partner)
            continue;
        if (fact_is(fact, STATEMENT_HEADING)) {
            if (marks_a_place(fact))
                follow(run_for(&runs, fact->heading, HEADINGS), fact, true);
        } else if (block->group) {
            follow(run_for(&runs, NULL, block->group), fact,
                   block->step || is_sequence || (fact->leans && speaks_of_order(fact->lead)));
        } else {
            follow(run_for(&runs, fact->heading, PROSE), fact, true);
        }
    }
}
