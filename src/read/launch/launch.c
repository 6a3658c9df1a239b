#include "read/launch/launch.h"

#include "base/date.h"
#include "base/file.h"
#include "base/process.h"
#include "config/policy.h"
#include "config/settings.h"
#include "read/launch/claim.h"
#include "read/launch/detach.h"
#include "read/launch/lock.h"
#include "read/launch/state.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define ALREADY_RUNNING "a run is under way"

enum {
    LONGEST_WAIT = 8 * SECONDS_PER_DAY,
    CLOCK_SLACK = 300 /* seconds by which a stamp may lie ahead before the clock is blamed */
};

enum need {
    NEED_NONE,
    NEED_RECOVERY,
    NEED_PUBLISHING,
    NEED_UPKEEP,
};

static const struct {
    const char *argument;
    const char *reason;
} needs[] = {
    [NEED_RECOVERY] = {"recover", "a publish was cut off, and is being recovered"},
    [NEED_PUBLISHING] = {"waiting", "a change is waiting to be published"},
    [NEED_UPKEEP] = {"due", "a run is due"},
};

/* What decides a launch and does not change while the launcher works. */
struct launcher {
    struct arena *arena;
    const struct wiki *wiki;
    bool turned_off;
    const char *obstacle;
    int64_t interval;
};

static const char *find_obstacle(struct launcher *launcher)
{
    struct arena *arena = launcher->arena;
    struct settings settings;
    struct policy policy;
    struct error err;
    bool settings_read = settings_load(arena, &settings, &err);

    launcher->turned_off = !settings.background;
    if (launcher->turned_off && env_get("GROOM_BACKGROUND"))
        return "background runs are turned off by GROOM_BACKGROUND";
    if (launcher->turned_off)
        return text_format(arena, "background runs are turned off in %s", settings_path(arena));
    if (!settings_read || !policy_load(arena, launcher->wiki, &policy, &err))
        return text_copy(arena, err.message);
    if (!launcher->wiki->git_dir)
        return "the wiki is not in a git repository; run `groom init`";
    if (!launcher->wiki->initialised)
        return "the wiki is not initialised; run `groom init`";
    if (!state_opted_in(launcher->wiki))
        return "this clone has not opted in to background runs; run `groom init`";
    launcher->interval = policy.interval;
    return policy.enabled ? NULL : "background runs are turned off in " CONFIG_FILE;
}

const char *launch_obstacle(struct arena *arena, const struct wiki *wiki)
{
    return find_obstacle(&(struct launcher){.arena = arena, .wiki = wiki});
}

/* With NEED_NONE, `*why_not` is set. */
static enum need find_need(const struct launcher *launcher, const char **why_not)
{
    struct arena *arena = launcher->arena;
    const struct wiki *wiki = launcher->wiki;

    /* Whatever the policy says, because the locks of a dead publisher block the user's own git. */
    if (!launcher->turned_off && lock_probe(wiki_intent_path(arena, wiki)) == LOCK_FREE)
        return NEED_RECOVERY;
    if ((*why_not = launcher->obstacle))
        return NEED_NONE;
    if (state_waiting_due(arena, wiki))
        return NEED_PUBLISHING;

    int64_t stamp = state_stamp(wiki);
    int64_t back_off = state_back_off(wiki);
    int64_t now = time_now();

    /* A longer wait than any that is set was written under a clock that has jumped. */
    if (now < back_off && back_off - now <= LONGEST_WAIT)
        *why_not = text_format(arena, "backing off for %s; see `groom status`",
                               duration_format(arena, back_off - now));
    else if (launcher->interval && now - stamp < launcher->interval && stamp < now + CLOCK_SLACK)
        *why_not = text_format(arena, "not due for another %s",
                               duration_format(arena, stamp + launcher->interval - now));
    return *why_not ? NEED_NONE : NEED_UPKEEP;
}

static struct launch start_claimed(const struct launcher *launcher, int claim, const char *op)
{
    const struct wiki *wiki = launcher->wiki;
    const char *program = program_maintain(launcher->arena);
    const char *why_not;
    struct error err;
    /* Again, because the claim's last owner may have run since the first look. */
    enum need need = find_need(launcher, &why_not);
    const char *argv[] = {program,    "-C",
                          wiki->root, "background",
                          "--reason", needs[need].argument,
                          "--",       need == NEED_UPKEEP ? op : NULL,
                          NULL};

    if (need == NEED_NONE)
        return (struct launch){false, why_not};
    if (state_run_locked(wiki))
        return (struct launch){false, ALREADY_RUNNING};
    if ((access(program, X_OK) == 0 || FAIL_ERRNO(&err, "cannot run %s", program)) &&
        (need != NEED_UPKEEP || state_set_stamp(wiki, time_now(), &err)) &&
        (need != NEED_PUBLISHING || state_waiting_tried(wiki, &err)) && detach(argv, claim, &err))
        return (struct launch){true, needs[need].reason};
    return (struct launch){false, text_copy(launcher->arena, err.message)};
}

/* This is no run: it is free, commits nothing, and keeps no run out. */
static void start_marking(struct arena *arena, const struct wiki *wiki)
{
    const char *argv[] = {
        program_maintain(arena), "-C", wiki->root, "background", "--reason", "marks", NULL};
    AUTO_FD int lock = state_begin_marking(arena, wiki);
    struct error ignored; /* the next run updates the marks too */

    if (lock >= 0 && !detach(argv, lock, &ignored))
        return;
}

struct launch launch(struct arena *arena, const struct wiki *wiki, const char *op)
{
    struct launcher launcher = {.arena = arena, .wiki = wiki};
    const char *why_not;
    struct error err;

    if (env_get(INSIDE_RUN_VARIABLE))
        return (struct launch){false, "a maintainer's own reads start no run"};
    launcher.obstacle = find_obstacle(&launcher);
    if (find_need(&launcher, &why_not) == NEED_NONE) {
        if (!launcher.obstacle && state_marks_behind(arena, wiki))
            start_marking(arena, wiki);
        return (struct launch){false, why_not};
    }

    AUTO_FD int claim = claim_take(arena, wiki, &err);

    if (claim < 0)
        return (struct launch){false, err.code == EWOULDBLOCK ? ALREADY_RUNNING
                                                              : text_copy(arena, err.message)};

    struct launch result = start_claimed(&launcher, claim, op);

    if (!result.started)
        claim_release(arena, wiki);
    return result;
}

static void give_up_claim(void *wiki)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    claim_release(scratch, wiki);
    close(DETACHED_FD);
}

void launch_adopt_claim(struct arena *arena, const struct wiki *wiki)
{
    if (claim_is(arena, wiki, DETACHED_FD) && fcntl(DETACHED_FD, F_SETFD, FD_CLOEXEC) == 0) {
        struct wiki *copy = NEW(arena, struct wiki);

        *copy = (struct wiki){.state_dir = text_copy(arena, wiki->state_dir)};
        arena_defer(arena, give_up_claim, copy);
    }
}
