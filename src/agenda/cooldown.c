#include "agenda/cooldown.h"

#include "read/demand/ledger.h"
#include "read/demand/marks.h"

#define COOLDOWN_LEDGER "resting"

enum {
    FIRST_REST = 4 * SECONDS_PER_DAY,
    MAX_DOUBLINGS = 6,
    FORGOTTEN_AFTER = 365 * SECONDS_PER_DAY,
    MAX_ROWS = 20000,
};

enum cell {
    CELL_TASK,
    CELL_TIME,
    CELL_TRIES,
    CELL_COUNT,
};

struct past_try {
    struct str task;
    int64_t time;
    int64_t tries;
};

struct attempts {
    VEC(struct past_try *); /* oldest first */
    struct map by_task;
};

static struct str name_task(struct arena *arena, const struct task *task)
{
    const char *identity = text_format(arena, "%s\n%s\n%s", work_name(task->work), task->path,
                                       task->cause ? task->cause : "");

    return str_of(text_version(arena, str_of(identity)));
}

static void add_attempt(struct attempts *attempts, struct past_try attempt)
{
    struct past_try *kept = NEW(attempts->by_task.arena, struct past_try);

    *kept = attempt;
    PUSH(attempts->by_task.arena, attempts, kept);
    map_put(&attempts->by_task, kept->task, kept);
}

static struct attempts read_attempts(struct arena *arena, const struct wiki *wiki)
{
    struct attempts attempts = {.by_task = {.arena = arena}};
    struct str rows = ledger_read(arena, wiki, COOLDOWN_LEDGER);
    struct str cells[CELL_COUNT];

    while (ledger_next(&rows, cells, CELL_COUNT))
        add_attempt(&attempts, (struct past_try){cells[CELL_TASK], ledger_number(cells[CELL_TIME]),
                                                 ledger_number(cells[CELL_TRIES])});
    return attempts;
}

bool cooldown_begin(const struct wiki *wiki, const struct tasks *tasks, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct buf rows = {.arena = arena};
    int64_t now = time_now();

    if (!ledger_lock(arena, wiki, err))
        return false;
    struct attempts attempts = read_attempts(arena, wiki);
    EACH (task, tasks) {
        struct str name = name_task(arena, task);
        const struct past_try *last = map_get(&attempts.by_task, name);

        add_attempt(&attempts, (struct past_try){name, now, last ? last->tries + 1 : 1});
    }
    for (size_t i = attempts.count - size_min(attempts.count, MAX_ROWS); i < attempts.count; i++) {
        const struct past_try *attempt = attempts.items[i];

        if (map_get(&attempts.by_task, attempt->task) == attempt &&
            now - attempt->time < FORGOTTEN_AFTER)
            buf_format(&rows, "%.*s\t%lld\t%lld\n", STR_ARG(attempt->task),
                       (long long)attempt->time, (long long)attempt->tries);
    }
    return ledger_write(wiki, COOLDOWN_LEDGER, buf_str(&rows), err);
}

void cooldown_apply(struct survey *survey, struct tasks *tasks)
{
    struct attempts attempts = read_attempts(survey->arena, survey->input->wiki);

    for (size_t i = 0; attempts.count > 0 && i < tasks->count; i++) {
        struct task *task = &tasks->items[i];
        const struct past_try *last = map_get(&attempts.by_task, name_task(survey->arena, task));
        if (!last || last->tries < 1 || task->answered)
            continue;

        size_t doublings = size_min((size_t)last->tries - 1, MAX_DOUBLINGS);
        int64_t left = last->time + ((int64_t)FIRST_REST << doublings) - survey->now;
        if (left > 0 && last->time < survey->now + SECONDS_PER_DAY)
            task->waits = text_format(survey->arena, "a run tried it; the next try is in %s",
                                      duration_format(survey->arena, left));
    }
}
