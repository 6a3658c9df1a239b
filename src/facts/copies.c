/* Looks on the other side of a change for a statement that came or went. */
#include "facts/steps.h"

#include "facts/disproof.h"

enum {
    MOST_SCANNED = 400 << 20, /* bytes; past it, what is not found is held, and not searched for */
    SHORTEST_LINE = 20,       /* bytes, for a line to tell its page */
    MOST_OPENED = 40,         /* pages parsed for one statement */
};

/* A statement that shares this much with a lost one may be its rewording. */
static const double RESEMBLANCE = 0.25;

static struct fact *copy_on(struct fact *fact, struct sheet *sheet)
{
    const struct facts *same = sheet_find(sheet, fact->statement->normal);

    for (size_t i = 0; same && i < same->count && i < MOST_OPENED; i++)
        if (shares_subject(fact, same->items[i]) && shares_company(fact, same->items[i]))
            return same->items[i];
    return NULL;
}

/* The changed pages, and those that the statement's own page links to. */
static struct sheets related_sheets(struct fact *fact)
{
    struct auditor *auditor = fact->sheet->auditor;
    struct side *side = side_opposite(fact->sheet);
    const struct sheet *own = fact->sheet->twin ? fact->sheet->twin : fact->sheet;
    const struct node *node = snapshot_node(own->snapshot, own->page->path);
    struct sheets related = {0};

    if (fact->sheet->twin)
        PUSH(auditor->arena, &related, fact->sheet->twin);
    for (size_t i = 0; node && i < node->page->links.count && related.count < MOST_OPENED; i++) {
        const char *path = node->targets[i].path;
        const struct page *page = path ? snapshot_page(side->snapshot, path) : NULL;

        if (page && !sheets_have(&related, sheet_open(auditor, side, page)))
            PUSH(auditor->arena, &related, sheet_open(auditor, side, page));
    }
    EACH (heir, &fact->sheet->heirs)
        if (!sheets_have(&related, *heir))
            PUSH(auditor->arena, &related, *heir);
    EACH (sheet, &side->changed)
        if (related.count < 2 * MOST_OPENED && !sheets_have(&related, *sheet))
            PUSH(auditor->arena, &related, *sheet);
    return related;
}

/* The pages not yet read whose bytes pass `test`. */
static struct sheets scan(struct fact *fact,
                          bool (*test)(const struct statement *, const struct page *))
{
    struct auditor *auditor = fact->sheet->auditor;
    struct side *side = side_opposite(fact->sheet);
    struct sheets found = {0};

    EACH (node, &side->snapshot->nodes) {
        if (auditor->scanned > MOST_SCANNED || found.count == MOST_OPENED)
            break;
        auditor->scanned += node->page->bytes.len;
        if (test(fact->statement, node->page))
            PUSH(auditor->arena, &found, sheet_open(auditor, side, node->page));
    }
    return found;
}

static void index_lines(struct arena *arena, struct side *side)
{
    side->by_line.arena = arena;
    EACH (node, &side->snapshot->nodes) {
        struct str rest = node->page->bytes;

        for (struct str line; str_next_line(&rest, &line);) {
            void **slot = line.len >= SHORTEST_LINE ? map_slot(&side->by_line, line) : NULL;

            if (slot)
                *slot = *slot && *slot != node->page ? side : (void *)node->page;
        }
    }
}

/* The one page that has a line of a removed page. When many go at once, this spares a search of the
 * whole wiki for each. */
static struct sheet *likely_heir(struct sheet *removed)
{
    struct auditor *auditor = removed->auditor;
    struct side *side = side_opposite(removed);
    struct str rest = removed->page->bytes;

    if (!side->by_line.arena)
        index_lines(auditor->arena, side);
    for (struct str line; str_next_line(&rest, &line);) {
        const void *page = map_get(&side->by_line, line);

        if (page && page != side)
            return sheet_open(auditor, side, page);
    }
    return NULL;
}

struct fact *find_copy(struct fact *fact)
{
    struct sheet *own = fact->sheet;
    struct side *side = side_opposite(own);
    struct fact *copy = own->twin ? copy_on(fact, own->twin) : NULL;

    EACH (heir, &own->heirs)
        copy = copy ? copy : copy_on(fact, *heir);
    if (!copy && !own->twin && side == &own->auditor->after &&
        own->auditor->before.changed.count > MOST_OPENED) {
        struct sheet *heir = likely_heir(own);

        copy = heir ? copy_on(fact, heir) : NULL;
    }
    for (size_t i = 0; !copy && i < side->opened.count; i++)
        copy = copy_on(fact, side->opened.items[i]);
    if (copy)
        return copy;

    struct sheets found = scan(fact, statement_may_stand_in);

    EACH (sheet, &found)
        copy = copy ? copy : copy_on(fact, *sheet);
    return copy;
}

static bool holds_anchors(const struct statement *statement, const struct page *page)
{
    EACH (token, &statement->tokens)
        if (token_is_anchor(token) && !str_find(page->bytes, token->text))
            return false;
    return true;
}

struct search {
    struct fact *old;
    struct fact *nearest;
    double likeness;
    struct facts keepers; /* all that could have taken its place */
};

/* A statement that stood beside the lost one all along is its sibling, not its rewording. */
static bool is_sibling(const struct fact *old, const struct fact *fact)
{
    return fact->fate == FATE_PAIRED && fact->partner->sheet == old->sheet &&
           old->statement->block->group &&
           fact->partner->statement->block->group == old->statement->block->group;
}

static void search_sheets(struct search *search, const struct sheets *sheets)
{
    struct fact *old = search->old;

    EACH (sheet, sheets) {
        size_t kept = search->keepers.count;
        bool resembles = false;
        struct fact *alike = NULL;

        EACH (fact, *sheet) {
            double likeness = is_sibling(old, fact) ? 0 : fact_likeness(old, fact);
            bool is_written = (*sheet)->changed && (!fact->fate || fact->fate == FATE_CHANGED);

            /* The page that a deleted one was merged into may say it anywhere, and another page in
             * the rest of a paragraph. */
            if (likeness >= RESEMBLANCE || is_written || !old->sheet->twin ||
                (*sheet != old->sheet->twin && facts_share_block(fact, alike)))
                PUSH(old->sheet->auditor->arena, &search->keepers, fact);
            alike = likeness >= RESEMBLANCE ? fact : alike;
            resembles |= likeness >= RESEMBLANCE || is_written;
            if (likeness >= RESEMBLANCE && likeness > search->likeness) {
                search->likeness = likeness;
                search->nearest = fact;
            }
        }
        if (!resembles)
            search->keepers.count = kept;
    }
}

static bool is_kept(const struct search *search, const struct token *anchor)
{
    struct auditor *auditor = search->old->sheet->auditor;

    EACH (keeper, &search->keepers) {
        auditor->effort += 10 * (*keeper)->statement->tokens.count;
        if (audit_is_spent(auditor) || anchor_stands_in(anchor, &(*keeper)->statement->tokens))
            return true;
    }
    return false;
}

/* The "2" of "2. Install" only counts the headings. */
static bool is_numbering(const struct fact *fact, const struct token *token)
{
    return token == fact->statement->tokens.items && token->kind == TOKEN_FIGURE &&
           fact->statement->tokens.count > 1 && token_is_mark(token + 1, ".)");
}

static bool lacks_anchor(const struct search *search)
{
    EACH (token, &search->old->statement->tokens)
        if (token_is_anchor(token) && !is_numbering(search->old, token) && !is_kept(search, token))
            return true;
    return false;
}

struct fact *find_nearest(struct fact *old, bool *is_gone)
{
    struct auditor *auditor = old->sheet->auditor;
    struct search search = {old};
    struct sheets sheets = related_sheets(old);

    if (old->partner)
        PUSH(auditor->arena, &search.keepers, old->partner);
    search_sheets(&search, &sheets);
    if (!old->partner && (lacks_anchor(&search) || !search.nearest)) {
        sheets = scan(old, holds_anchors);
        search_sheets(&search, &sheets);
    }
    *is_gone = !fact_is(old, STATEMENT_HTML) && auditor->scanned <= MOST_SCANNED &&
               lacks_anchor(&search) && !audit_is_spent(auditor);
    return search.nearest;
}
