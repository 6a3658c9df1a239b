/* Each kind of event has two ledgers of "time, text" rows. When the newer one is full it replaces
 * the older, so that a read never has to compact anything, and only the oldest events are lost. */
#include "read/demand/demand.h"

#include "base/date.h"
#include "base/file.h"
#include "base/process.h"
#include "base/unicode.h"
#include "config/policy.h"
#include "config/settings.h"
#include "read/demand/ledger.h"
#include "read/launch/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    HALF_LIFE = 30 * SECONDS_PER_DAY,
    FORGOTTEN_AFTER = 6 * HALF_LIFE,
    MAX_QUERY_BYTES = 200,
};

struct event_log {
    const char *newer;
    const char *older;
    off_t limit;   /* bytes in each */
    bool any_case; /* texts that differ only in letter case are one */
};

static const struct event_log read_log = {"reads", "reads.old", 1 << 20};
static const struct event_log miss_log = {"misses", "misses.old", 32 << 10, true};

static bool is_counted(struct arena *arena, const struct wiki *wiki)
{
    struct policy policy;
    struct settings settings;
    struct error broken;

    return wiki->initialised && policy_load(arena, wiki, &policy, &broken) && policy.demand &&
           settings_load(arena, &settings, &broken) && settings.demand;
}

/* Of all who find the file full, the lock admits one at a time, and the inode tells the later
 * ones that it has been moved already. */
static void retire(int fd, const struct stat *opened, const char *newer, const char *older)
{
    struct stat named;

    if (flock(fd, LOCK_EX | LOCK_NB) == 0 && stat(newer, &named) == 0 &&
        named.st_ino == opened->st_ino)
        (void)rename(newer, older);
}

static void append(struct arena *arena, const struct wiki *wiki, const struct event_log *log,
                   const struct strings *texts)
{
    if (texts->count == 0 || env_get(INSIDE_RUN_VARIABLE) || !is_counted(arena, wiki))
        return;

    const int flags = O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC;
    const char *path = wiki_state_path(arena, wiki, log->newer);
    struct error unwritable;
    struct stat info;
    AUTO_FD int fd = open(path, flags, 0666);
    if (fd < 0 && errno == ENOENT && dir_create(wiki->state_dir, &unwritable))
        fd = open(path, flags, 0666);
    if (fd < 0 || fstat(fd, &info) != 0)
        return;

    /* Two first writers may both add the header; the second is then a row without a time. */
    struct buf rows = {.arena = arena};
    if (info.st_size == 0)
        buf_text(&rows, LEDGER_HEADER);
    EACH (text, texts) {
        if (**text && ledger_can_hold(*text))
            buf_format(&rows, "%lld\t%s\n", (long long)time_now(), *text);
    }
    if (fd_write_all(fd, buf_str(&rows)) && info.st_size >= log->limit)
        retire(fd, &info, path, wiki_state_path(arena, wiki, log->older));
}

void demand_record_reads(const struct wiki *wiki, const struct strings *paths)
{
    AUTO_ARENA struct arena *arena = arena_new();

    append(arena, wiki, &read_log, paths);
}

void demand_record_miss(const struct wiki *wiki, const char *query)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const char *line = text_excerpt(arena, str_of(query), MAX_QUERY_BYTES);
    struct strings queries = {0};

    PUSH(arena, &queries, line);
    append(arena, wiki, &miss_log, &queries);
}

double demand_decay(int64_t seconds)
{
    return seconds > 0 ? exp2(-(double)seconds / HALF_LIFE) : 1;
}

static void count_rows(struct tallies *tallies, struct str rows, bool any_case, int64_t now)
{
    struct arena *arena = tallies->by_text.arena;
    struct str cells[2];

    while (ledger_next(&rows, cells, COUNT_OF(cells))) {
        int64_t time = ledger_number(cells[0]);
        if (now - time > FORGOTTEN_AFTER)
            continue;

        struct str key = any_case ? str_of(unicode_fold(arena, cells[1])) : cells[1];
        struct tally *tally = map_get(&tallies->by_text, key);
        if (!tally) {
            tally = NEW(arena, struct tally);
            tally->text = str_copy(arena, cells[1]);
            map_put(&tallies->by_text, key, tally);
            PUSH(arena, tallies, tally);
        }
        tally->count++;
        tally->weight += demand_decay(now - time);
    }
}

static struct tallies count_events(struct arena *arena, const struct wiki *wiki,
                                   const struct event_log *log, int64_t now)
{
    struct tallies tallies = {.by_text = {.arena = arena}};

    count_rows(&tallies, ledger_read(arena, wiki, log->older), log->any_case, now);
    count_rows(&tallies, ledger_read(arena, wiki, log->newer), log->any_case, now);
    return tallies;
}

struct demand demand_load(struct arena *arena, const struct wiki *wiki, int64_t now)
{
    if (!is_counted(arena, wiki))
        return (struct demand){.counted = false};
    return (struct demand){
        .counted = true,
        .reads = count_events(arena, wiki, &read_log, now),
        .misses = count_events(arena, wiki, &miss_log, now),
    };
}

double demand_reads(const struct demand *demand, const char *path)
{
    const struct tally *tally = map_get(&demand->reads.by_text, str_of(path));

    return tally ? tally->weight : 0;
}
