#include "agenda/answers.h"

#include "base/date.h"
#include "read/demand/ledger.h"
#include "read/demand/marks.h"

#define ANSWER_LEDGER "answers"

enum {
    FORGOTTEN_AFTER = 365 * SECONDS_PER_DAY,
    MAX_ROWS = 20000,
};

enum cell {
    CELL_NAME,
    CELL_TIME,
    CELL_COUNT,
};

static const char *short_name(struct arena *arena, const char *kind, const char *first,
                              const char *second)
{
    return text_version(arena, str_of(text_format(arena, "%s\n%s\n%s", kind, first, second)));
}

const char *answer_for_link(struct arena *arena, const struct finding *finding)
{
    return short_name(arena, "link", finding->path, finding->subject);
}

const char *answer_for_pair(struct arena *arena, const char *path, const char *other)
{
    bool in_order = strcmp(path, other) < 0;

    return short_name(arena, "pair", in_order ? path : other, in_order ? other : path);
}

static bool still_holds(const struct str *cells, int64_t now)
{
    return now - ledger_number(cells[CELL_TIME]) < FORGOTTEN_AFTER;
}

struct map answers_load(struct arena *arena, const struct wiki *wiki)
{
    struct str rows = ledger_read(arena, wiki, ANSWER_LEDGER);
    struct map answers = {.arena = arena};
    struct str cells[CELL_COUNT];
    int64_t now = time_now();

    while (ledger_next(&rows, cells, CELL_COUNT))
        if (still_holds(cells, now))
            map_add(&answers, cells[CELL_NAME]);
    return answers;
}

bool answers_cover(const struct map *answers, const struct finding *finding)
{
    if (!answers->count || !finding->link)
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();

    return map_has(answers, str_of(answer_for_link(scratch, finding)));
}

/* The newest rows come first, so a full ledger forgets the oldest. */
bool answers_keep(const struct wiki *wiki, const struct strings *names, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct map kept = {.arena = arena};
    struct buf out = {.arena = arena};
    struct str cells[CELL_COUNT];
    int64_t now = time_now();

    if (!names->count)
        return true;
    if (!ledger_lock(arena, wiki, err))
        return false;
    EACH (name, names)
        if (map_add(&kept, str_of(*name)))
            buf_format(&out, "%s\t%lld\n", *name, (long long)now);

    struct str rows = ledger_read(arena, wiki, ANSWER_LEDGER);

    while (kept.count < MAX_ROWS && ledger_next(&rows, cells, CELL_COUNT))
        if (still_holds(cells, now) && map_add(&kept, cells[CELL_NAME]))
            buf_format(&out, "%.*s\t%.*s\n", STR_ARG(cells[CELL_NAME]), STR_ARG(cells[CELL_TIME]));
    return ledger_write(wiki, ANSWER_LEDGER, buf_str(&out), err);
}
