#include "facts/sheet.h"

#include "base/unicode.h"
#include "corpus/text/stem.h"

enum {
    MOST_EFFORT = 200 << 20, /* words compared */
    LONGEST_LABEL = 6,       /* tokens in a line that names what follows, as a heading would */
};

/* These can only add a doubt. */
static const char LEANING_WORDS[] = "it its they their then otherwise this these that those such "
                                    "instead however next afterwards finally so but and or";

bool fact_is(const struct fact *fact, enum statement_kind kind)
{
    return fact->statement->kind == kind;
}

struct fact *fact_previous(struct fact *fact)
{
    return fact > fact->sheet->items ? fact - 1 : NULL;
}

struct fact *fact_next(struct fact *fact)
{
    return fact + 1 < fact->sheet->items + fact->sheet->count ? fact + 1 : NULL;
}

bool audit_is_spent(const struct auditor *auditor)
{
    return auditor->effort > MOST_EFFORT;
}

static int compare_hashes(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static const struct stems *stems_of(struct fact *fact)
{
    struct arena *arena = fact->sheet->auditor->arena;

    if (fact->stems.count)
        return &fact->stems;
    EACH (token, &fact->statement->tokens) {
        struct str word = str_of(unicode_fold(arena, str_of(token->normal)));

        if (token->kind != TOKEN_MARK)
            PUSH(arena, &fact->stems,
                 str_hash(token->kind == TOKEN_WORD ? str_of(word_stem(arena, word)) : word));
    }
    if (fact->stems.count)
        qsort(fact->stems.items, fact->stems.count, sizeof *fact->stems.items, compare_hashes);
    return &fact->stems;
}

double fact_likeness(struct fact *a, struct fact *b)
{
    struct auditor *auditor = a->sheet->auditor;

    if (audit_is_spent(auditor))
        return 0;

    const struct stems *one = stems_of(a);
    const struct stems *other = stems_of(b);
    size_t shared = 0;

    auditor->effort += 1 + one->count + other->count;
    for (size_t i = 0, j = 0; i < one->count && j < other->count;) {
        int order = compare_hashes(&one->items[i], &other->items[j]);

        shared += !order;
        i += order <= 0;
        j += order >= 0;
    }
    return shared ? 2.0 * (double)shared / (double)(one->count + other->count) : 0;
}

bool facts_share_block(const struct fact *a, const struct fact *b)
{
    return a && b && a->statement->block == b->statement->block;
}

/* Ends in a colon, asks what follows it, or is a short line of its own with no full stop. */
static bool introduces(struct fact *fact)
{
    const struct tokens *tokens = &fact->statement->tokens;

    if (!fact_is(fact, STATEMENT_SENTENCE))
        return false;

    const struct token *last = &tokens->items[tokens->count - 1];

    return token_is_mark(last, ":?") ||
           (tokens->count <= LONGEST_LABEL && !token_is_mark(last, ".!?;") && !last->link &&
            !fact->statement->block->group && !facts_share_block(fact, fact_previous(fact)));
}

static bool refers_back(const struct fact *fact)
{
    return fact_is(fact, STATEMENT_SENTENCE) &&
           word_among(fact->statement->tokens.items->normal, LEANING_WORDS);
}

/* Another bullet character starts another list, but to a reader it is the same one. */
static struct fact *continued_list(struct fact *item, struct fact **openers)
{
    const struct block *block = item->statement->block;
    struct fact *above = fact_previous(item);

    while (above && above->statement->block->group && above->statement->block->level > block->level)
        above = fact_previous(above);
    if (!above || !fact_is(item, STATEMENT_SENTENCE) || !fact_is(above, STATEMENT_SENTENCE) ||
        above->statement->block->level != block->level)
        return NULL;
    return openers[above->statement->block->group];
}

/* `openers` holds the first fact of each list and table, by group. */
static void find_lead(struct fact *fact, struct fact **openers)
{
    const struct block *block = fact->statement->block;
    struct fact *previous = fact_previous(fact);
    struct fact *opener = block->group ? openers[block->group] : NULL;

    if (block->group && !opener) {
        opener = continued_list(fact, openers);
        openers[block->group] = opener ? opener : fact;
    }
    if (!previous || fact_is(fact, STATEMENT_HEADING) || fact_is(previous, STATEMENT_HEADING))
        return;

    const struct block *above = previous->statement->block;
    bool is_item = block->group && above != block && block->kind != BLOCK_CODE;

    if (fact_is(fact, STATEMENT_ROW)) {
        fact->lead = opener;
        fact->leans = true;
    } else if (is_item && opener) {
        fact->lead = opener->lead;
        fact->leans = opener->leans;
    } else if (is_item) {
        bool is_child = above->group && above->level < block->level;

        fact->lead =
            is_child || (fact_is(previous, STATEMENT_SENTENCE) && !above->group) ? previous : NULL;
        fact->leans = fact->lead && (is_child || introduces(previous));
    } else {
        fact->leans = introduces(previous) || refers_back(fact);
        if (fact->leans || above == block || block->kind == BLOCK_CODE)
            fact->lead = previous;
    }
}

static void outline(struct sheet *sheet)
{
    struct fact *heading = NULL;
    int groups = 0;

    EACH (fact, sheet)
        groups = fact->statement->block->group > groups ? fact->statement->block->group : groups;

    struct fact **openers = NEW_ARRAY(sheet->auditor->arena, struct fact *, (size_t)groups + 1);

    EACH (fact, sheet) {
        bool is_heading = fact_is(fact, STATEMENT_HEADING);

        while (is_heading && heading &&
               heading->statement->block->level >= fact->statement->block->level)
            heading = heading->heading;
        fact->heading = heading;
        heading = is_heading ? fact : heading;
        find_lead(fact, openers);
    }
}

static struct str link_key(struct arena *arena, const struct link *link)
{
    return str_of(text_format(arena, "%d %s", (int)link->form, link->target));
}

static void index_links(struct sheet *sheet)
{
    struct arena *arena = sheet->auditor->arena;
    const struct node *node = snapshot_node(sheet->snapshot, sheet->page->path);

    sheet->link_counts.arena = sheet->targets.arena = arena;
    for (size_t i = 0; node && i < node->page->links.count; i++) {
        struct str key = link_key(arena, &node->page->links.items[i]);

        if (!map_has(&sheet->targets, key))
            map_put(&sheet->targets, key, &node->targets[i]);
        if (node->targets[i].path) {
            void **count = map_slot(&sheet->link_counts, str_of(node->targets[i].path));

            *count = (void *)((uintptr_t)*count + 1);
        }
    }
}

struct sheet *sheet_open(struct auditor *auditor, struct side *side, const struct page *page)
{
    struct arena *arena = auditor->arena;
    struct sheet *sheet = map_get(&side->by_path, str_of(page->path));

    if (sheet)
        return sheet;

    struct statements statements = page_statements(arena, page);

    sheet = NEW(arena, struct sheet);
    *sheet = (struct sheet){auditor, page, side->snapshot, .by_normal.arena = arena};
    EACH (statement, &statements)
        PUSH(arena, sheet, (struct fact){statement, sheet});
    EACH (fact, sheet) {
        void **slot = map_slot(&sheet->by_normal, str_of(fact->statement->normal));

        if (!*slot)
            *slot = NEW(arena, struct facts);
        PUSH(arena, (struct facts *)*slot, fact);
    }
    outline(sheet);
    index_links(sheet);
    map_put(&side->by_path, str_of(page->path), sheet);
    PUSH(arena, &side->opened, sheet);
    return sheet;
}

struct side *side_opposite(const struct sheet *sheet)
{
    struct auditor *auditor = sheet->auditor;

    return sheet->snapshot == auditor->before.snapshot ? &auditor->after : &auditor->before;
}

bool sheets_have(const struct sheets *sheets, const struct sheet *sheet)
{
    EACH (member, sheets)
        if (*member == sheet)
            return true;
    return false;
}

const struct facts *sheet_find(struct sheet *sheet, const char *normal)
{
    return map_get(&sheet->by_normal, str_of(normal));
}

size_t sheet_links_to(const struct sheet *sheet, const char *path)
{
    return sheet && path ? (uintptr_t)map_get(&sheet->link_counts, str_of(path)) : 0;
}

struct target fact_target(const struct fact *fact, size_t link)
{
    const struct sheet *sheet = fact->sheet;
    const struct link *written = &fact->statement->links.items[link];
    AUTO_ARENA struct arena *scratch = arena_new();
    /* The page's own link knows more than its target, such as Foam's definition for it. */
    const struct target *known = map_get(&sheet->targets, link_key(scratch, written));

    return known ? *known
                 : snapshot_resolve(sheet->auditor->arena, sheet->snapshot, sheet->page, written);
}

static struct passage passage_of(struct fact *fact)
{
    if (!fact)
        return (struct passage){.text = ""};

    struct arena *arena = fact->sheet->auditor->arena;

    return (struct passage){fact->sheet->page->path, fact->statement->line,
                            str_copy(arena, fact->statement->text),
                            fact->heading ? str_copy(arena, fact->heading->statement->text) : NULL};
}

struct difference *note_difference(enum difference_kind kind, struct fact *old, struct fact *new)
{
    struct auditor *auditor = (old ? old : new)->sheet->auditor;

    PUSH(auditor->arena, &auditor->differences,
         (struct difference){kind, passage_of(old), passage_of(new)});
    return &auditor->differences.items[auditor->differences.count - 1];
}
