#include "eval/fact_ledger.h"

#include "corpus/text/statements.h"

struct map ledger_of(struct arena *arena, const struct snapshot *snapshot)
{
    struct map ledger = {.arena = arena};

    EACH (node, &snapshot->nodes) {
        struct statements statements = page_statements(arena, node->page);

        EACH (statement, &statements)
            if (statement->kind != STATEMENT_HEADING && statement->kind != STATEMENT_COLUMNS)
                map_add(&ledger, str_of(statement->normal));
    }
    return ledger;
}

size_t ledger_surviving(const struct map *ledger, const struct snapshot *snapshot)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map now = ledger_of(scratch, snapshot);
    size_t cursor = 0;
    size_t count = 0;

    for (const struct map_entry *fact; (fact = map_next(ledger, &cursor));)
        count += map_has(&now, fact->key);
    return count;
}
