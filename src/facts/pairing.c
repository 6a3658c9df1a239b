/* Pairs the statements of the two sides, the surest pairs first. */
#include "facts/steps.h"

#include "facts/spelling.h"

enum {
    MOST_TRIES = 1 << 20 /* pairs of statements compared for spelling */
};

typedef const char *key_maker(struct fact *fact);

struct queue {
    VEC(struct fact *);
    size_t taken;
};

void pair_facts(struct fact *old, struct fact *new, enum fate fate)
{
    old->fate = new->fate = fate;
    old->partner = new;
    new->partner = old;
}

static const char *normal_of(const struct fact *fact)
{
    return fact ? fact->statement->normal : "";
}

static const char *key_with_lead(struct fact *fact)
{
    struct buf key = {.arena = fact->sheet->auditor->arena};

    buf_format(&key, "%d %s\n%.200s", fact_is(fact, STATEMENT_HEADING), normal_of(fact),
               normal_of(fact->lead));
    for (const struct fact *heading = fact->heading; heading; heading = heading->heading)
        buf_format(&key, "\n%.200s", normal_of(heading));
    return key.ptr;
}

static const char *key_with_heading(struct fact *fact)
{
    return text_format(fact->sheet->auditor->arena, "%s\n%.200s", normal_of(fact),
                       normal_of(fact->heading));
}

static const char *key_alone(struct fact *fact)
{
    return normal_of(fact);
}

static struct strings cells_of(const struct fact *fact)
{
    struct arena *arena = fact->sheet->auditor->arena;
    const struct tokens *tokens = &fact->statement->tokens;
    struct strings cells = {0};

    for (size_t from = 1, to = 1; to <= tokens->count; to++) {
        if (to < tokens->count && !token_is_mark(&tokens->items[to], "|"))
            continue;

        struct tokens cell = tokens_slice(tokens, from, to);

        PUSH(arena, &cells, tokens_normal(arena, &cell, fact_is(fact, STATEMENT_COLUMNS)));
        from = to + 1;
    }
    return cells;
}

const char *row_shape(const struct fact *fact)
{
    struct arena *arena = fact->sheet->auditor->arena;
    bool is_row = fact_is(fact, STATEMENT_ROW) && fact->lead;

    if (!is_row && !fact_is(fact, STATEMENT_COLUMNS))
        return NULL;

    struct strings cells = cells_of(fact);
    struct strings names = is_row ? cells_of(fact->lead) : (struct strings){0};

    for (size_t i = 0; i < cells.count && i < names.count; i++)
        cells.items[i] = text_format(arena, "%s=%s", names.items[i], cells.items[i]);
    strings_sort(&cells);
    return strings_join(arena, &cells, "\n");
}

static const char *key_by_columns(struct fact *fact)
{
    return row_shape(fact);
}

/* A label that only names its target changes with the target. */
static const char *key_without_names(struct fact *fact)
{
    struct arena *arena = fact->sheet->auditor->arena;
    struct tokens kept = {0};
    const struct piece *previous = NULL;
    bool is_name = false;

    if (!fact->statement->links.count || fact_is(fact, STATEMENT_CODE) ||
        fact_is(fact, STATEMENT_HTML))
        return NULL;
    EACH (token, &fact->statement->tokens) {
        if (token->link != previous) {
            is_name = token->link && label_names_target(fact, token);
            if (is_name)
                PUSH(arena, &kept, (struct token){TOKEN_SYMBOL, str_of("↗"), "↗"});
        }
        previous = token->link;
        if (!is_name)
            PUSH(arena, &kept, *token);
    }
    return tokens_normal(arena, &kept, fact_is(fact, STATEMENT_HEADING));
}

/* Where there is one URL, it does not matter which of the words link to it. */
static const char *key_with_url_last(struct fact *fact)
{
    struct arena *arena = fact->sheet->auditor->arena;
    struct tokens kept = {0};
    const struct token *url = NULL;

    if (!fact_is(fact, STATEMENT_SENTENCE))
        return NULL;
    EACH (token, &fact->statement->tokens) {
        if (!target_is_url(token->normal))
            PUSH(arena, &kept, *token);
        else if (url)
            return NULL;
        else
            url = token;
    }
    return url ? text_format(arena, "%s %s",
                             tokens_normal(arena, &kept, fact_is(fact, STATEMENT_HEADING)),
                             url->normal)
               : NULL;
}

static void pair_by_key(const struct sheets *olds, const struct sheets *news, key_maker *key_of)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map waiting = {.arena = scratch};

    EACH (sheet, news) {
        EACH (fact, *sheet) {
            const char *key = fact->fate ? NULL : key_of(fact);
            void **slot = key ? map_slot(&waiting, str_of(key)) : NULL;

            if (slot && !*slot)
                *slot = NEW(scratch, struct queue);
            if (slot)
                PUSH(scratch, (struct queue *)*slot, fact);
        }
    }
    EACH (sheet, olds) {
        EACH (fact, *sheet) {
            const char *key = fact->fate || !waiting.count ? NULL : key_of(fact);
            struct queue *queue = key ? map_get(&waiting, str_of(key)) : NULL;

            if (queue && queue->taken < queue->count)
                pair_facts(fact, queue->items[queue->taken++], FATE_PAIRED);
        }
    }
}

static bool is_respelling(struct fact *old, struct fact *new)
{
    return old->statement->kind == new->statement->kind && !fact_is(old, STATEMENT_CODE) &&
           !fact_is(old, STATEMENT_HTML) &&
           same_but_for_spelling(new->sheet->snapshot, &old->statement->tokens,
                                 &new->statement->tokens, fact_is(old, STATEMENT_HEADING));
}

/* How many blocks of code from `first` on hold together what `single` holds; or 0. */
static size_t code_matching(const struct fact *single, struct fact *first)
{
    struct str rest = str_of(normal_of(single));
    size_t count = 0;

    for (struct fact *fact = first; fact && !fact->fate && fact_is(fact, STATEMENT_CODE);
         fact = fact_next(fact)) {
        size_t length = strlen(normal_of(fact));

        if (!str_starts(rest, normal_of(fact)) || (length < rest.len && rest.ptr[length] != '\n'))
            return 0;
        count++;
        if (length == rest.len)
            return count;
        rest = str_slice(rest, length + strspn(rest.ptr + length, "\n"), rest.len);
    }
    return 0;
}

static bool pair_run(struct fact *single, struct fact *first)
{
    size_t count = fact_is(single, STATEMENT_CODE) ? code_matching(single, first) : 0;

    for (size_t i = count; i > 0; i--)
        pair_facts(first + i - 1, single, FATE_PAIRED);
    return count > 0;
}

static struct facts open_facts(struct arena *arena, struct sheet *sheet)
{
    struct facts open = {0};

    EACH (fact, sheet)
        if (!fact->fate)
            PUSH(arena, &open, fact);
    return open;
}

static void pair_leftovers(struct sheet *sheet)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct facts olds = open_facts(scratch, sheet);
    struct facts news = open_facts(scratch, sheet->twin);

    if (olds.count * news.count > MOST_TRIES)
        return;
    EACH (old, &olds) {
        EACH (new, &news) {
            if ((*old)->fate || (*new)->fate)
                continue;
            if (is_respelling(*old, *new))
                pair_facts(*old, *new, FATE_PAIRED);
            else if (!pair_run(*old, *new))
                pair_run(*new, *old);
        }
    }
}

void pair_statements(struct auditor *auditor)
{
    static key_maker *const keys[] = {key_with_lead,  key_with_heading,  key_alone,
                                      key_by_columns, key_without_names, key_with_url_last};

    EACH (sheet, &auditor->before.changed) {
        struct sheets old = {sheet, 1};
        struct sheets new = {&(*sheet)->twin, (*sheet)->twin != NULL};

        for (size_t i = 0; i < COUNT_OF(keys); i++)
            pair_by_key(&old, &new, keys[i]);
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        pair_by_key(&auditor->before.changed, &auditor->after.changed, keys[i]);
    EACH (sheet, &auditor->before.changed)
        if ((*sheet)->twin)
            pair_leftovers(*sheet);
}
