/* The run log: one JSON record a line. A later record with the same id
 * replaces an earlier one, and keeps its place unless it is the publishing of a held change. */
#include "run/record/run_record.h"

#include "base/path.h"
#include "read/launch/state.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define LOG_FILE "runs.jsonl"
#define FILES_FOLDER "runs"

enum {
    FILES_KEPT = 200,
    IDLE_RUNS_KEPT = 1000,
};

bool run_log_read_raw(struct arena *arena, const struct wiki *wiki, struct runs *out,
                      struct error *err)
{
    struct map latest = {.arena = arena};
    struct {
        VEC(struct run *);
    } order = {0};
    struct str rest, line;

    *out = (struct runs){0};
    if (!file_read(arena, wiki_state_path(arena, wiki, LOG_FILE), SIZE_MAX / 2, &rest, err))
        return err->code == ENOENT || err->code == ENOTDIR;
    while (str_next_line(&rest, &line)) {
        struct run *run = NEW(arena, struct run);
        struct error ignored;
        json_t *record;

        if (!json_parse(arena, LOG_FILE, line, &record, &ignored) ||
            !run_from_record(arena, record, run))
            continue;

        struct run *known = map_get(&latest, str_of(run->id));

        if (known && (known->outcome != OUTCOME_HELD || run->outcome != OUTCOME_COMMITTED)) {
            *known = *run;
            continue;
        }
        PUSH(arena, &order, run);
        map_put(&latest, str_of(run->id), run);
    }
    for (size_t i = order.count; i > 0; i--)
        if (map_get(&latest, str_of(order.items[i - 1]->id)) == order.items[i - 1])
            PUSH(arena, out, *order.items[i - 1]);
    return true;
}

bool run_log_read(struct arena *arena, const struct wiki *wiki, struct runs *out, struct error *err)
{
    /* Asked on both sides of the read, as a run may start or end meanwhile. */
    bool live = state_running(wiki);
    struct runs all;

    if (!run_log_read_raw(arena, wiki, &all, err))
        return false;
    live = live || state_running(wiki);
    *out = (struct runs){0};
    EACH (run, &all) {
        if (run->standing == STANDING_RUNNING && live) {
            live = false;
            continue;
        }
        if (run->standing == STANDING_RUNNING)
            run_cut_off(run);
        PUSH(arena, out, *run);
    }
    return true;
}

/* A full disk or a crash can leave half a line, which must not swallow the next record. */
static bool ends_mid_line(const char *path)
{
    AUTO_FD int fd = open(path, O_RDONLY | O_CLOEXEC);
    char last;

    return fd >= 0 && lseek(fd, -1, SEEK_END) >= 0 && read(fd, &last, 1) == 1 && last != '\n';
}

static void add_record(struct buf *lines, const struct run *run)
{
    json_auto_t *record = run_to_record(run);

    buf_add(lines, json_line(lines->arena, record));
    buf_char(lines, '\n');
}

static bool was_idle(const struct run *run)
{
    return !run->spends && (run->outcome == OUTCOME_UNCHANGED || run->outcome == OUTCOME_DEFERRED);
}

bool run_log_compact(const struct wiki *wiki, const struct runs *log, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf lines = {.arena = scratch};
    size_t idle = 0;

    EACH (run, log)
        idle += was_idle(run);
    if (idle < 2 * IDLE_RUNS_KEPT)
        return true;
    for (size_t i = log->count; i > 0; i--)
        if (!was_idle(&log->items[i - 1]) || idle-- <= IDLE_RUNS_KEPT)
            add_record(&lines, &log->items[i - 1]);
    return file_replace(wiki_state_path(scratch, wiki, LOG_FILE), buf_str(&lines), err);
}

bool run_log_add(const struct wiki *wiki, const struct run *run, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *path = wiki_state_path(scratch, wiki, LOG_FILE);
    struct buf line = {.arena = scratch};

    if (ends_mid_line(path))
        buf_char(&line, '\n');
    add_record(&line, run);
    return file_append(path, buf_str(&line), err);
}

const char *run_trace_path(struct arena *arena, const struct wiki *wiki, const char *id)
{
    return wiki_state_path(arena, wiki, text_format(arena, FILES_FOLDER "/%s.trace", id));
}

const char *run_diff_path(struct arena *arena, const struct wiki *wiki, const char *id)
{
    return wiki_state_path(arena, wiki, text_format(arena, FILES_FOLDER "/%s.diff", id));
}

void run_files_trim(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *folder = wiki_state_path(scratch, wiki, FILES_FOLDER);
    struct strings names = {0};
    struct error ignored;

    if (!dir_list(scratch, folder, &names, &ignored))
        return;
    for (size_t i = 0; i + FILES_KEPT < names.count; i++)
        unlink(path_join(scratch, folder, names.items[i]));
}
