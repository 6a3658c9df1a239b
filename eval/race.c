/* Eight readers arrive at once at a wiki that is due. How many runs start? */
#include "base/process.h"
#include "eval/lab.h"
#include "read/launch/launch.h"
#include "read/launch/state.h"

#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    ROUNDS = 500,
    CONTENDERS = 8,
    STARTED = 10, /* a contender's exit status */
    RUN_SECONDS = 120,
};

/* The debounce with no claim: look at the stamp, then write it. It starts nothing. */
static bool stamp_alone(struct arena *arena, const struct wiki *wiki)
{
    struct error ignored;

    (void)arena;
    return time_now() - state_stamp(wiki) >= SECONDS_PER_DAY &&
           state_set_stamp(wiki, time_now(), &ignored);
}

static bool with_claim(struct arena *arena, const struct wiki *wiki)
{
    return launch(arena, wiki, "lint").started;
}

static const struct launcher {
    const char *key;
    const char *name;
    bool (*start)(struct arena *arena, const struct wiki *wiki);
} launchers[] = {
    {"stamp", "the stamp alone", stamp_alone},
    {"claim", "stamp and claim (groom)", with_claim},
};

/* Contenders wait on a pipe, whose closing lets them all go. */
static bool contend(const struct wiki *wiki, const struct launcher *launcher, size_t *started,
                    struct error *err)
{
    pid_t contenders[CONTENDERS];
    size_t count = 0;
    int barrier[2];

    if (pipe(barrier) != 0)
        return FAIL_ERRNO(err, "cannot make a pipe");
    for (; count < CONTENDERS && (contenders[count] = fork()) >= 0; count++) {
        char byte;

        if (contenders[count] > 0)
            continue;
        close(barrier[1]);
        _exit(read(barrier[0], &byte, 1) == 0 && launcher->start(arena_new(), wiki) ? STARTED : 0);
    }

    bool all = count == CONTENDERS || FAIL_ERRNO(err, "cannot start a contender");

    close(barrier[0]);
    close(barrier[1]);
    *started = 0;
    for (size_t i = 0; i < count; i++) {
        int status = 0;

        *started += waitpid(contenders[i], &status, 0) > 0 && WIFEXITED(status) &&
                    WEXITSTATUS(status) == STARTED;
    }
    return all;
}

/* Where detached runs become this process's children, it waits for their very end. */
static bool wait_for_runs(const struct wiki *wiki, struct error *err)
{
    double deadline = time_monotonic() + RUN_SECONDS;

    while (wait(NULL) > 0)
        continue;
    while (state_running(wiki)) {
        if (time_monotonic() > deadline)
            return FAIL(err, "a background run on the copy did not end");
        time_sleep(0.002);
    }
    return true;
}

static void adopt_orphans(bool adopt)
{
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, (unsigned long)adopt, 0UL, 0UL, 0UL);
#else
    (void)adopt;
#endif
}

struct race_tally {
    size_t exactly_one;
    size_t starts;
    size_t most;
};

static bool race(const struct eval_request *request, const struct wiki *wiki,
                 const struct launcher *launcher, size_t rounds, struct race_tally *tally,
                 struct error *err)
{
    for (size_t round = 1; round <= rounds; round++) {
        size_t started = 0;

        if (!state_set_stamp(wiki, 1, err))
            return false;
        adopt_orphans(true);

        bool ended = contend(wiki, launcher, &started, err) && wait_for_runs(wiki, err);

        adopt_orphans(false);
        if (!ended)
            return false;
        tally->exactly_one += started == 1;
        tally->starts += started;
        tally->most = size_max(tally->most, started);
        request->progress(launcher->name, round, rounds);
    }
    return true;
}

bool eval_race(struct arena *arena, const struct eval_request *request, struct eval_result *out,
               struct error *err)
{
    struct eval_table *table =
        eval_table(out, "Launcher|Rounds with one run|Runs started|Most in a round");
    struct edit index = {"index.md", str_of("# A wiki that is due\n")};
    size_t rounds = eval_count(request, "runs", ROUNDS);
    struct lab lab;

    if (!lab_open(arena, &(struct specimen){"race", {&index, 1}, "version: 1\n"}, &lab, err))
        return false;

    struct repo *repo;

    if (!repo_open(arena, &lab.wiki, &repo, err) ||
        !state_opt_in(&lab.wiki, repo_branch(arena, repo), err))
        return false;
    json_object_set_new(out->json, "rounds", json_integer((json_int_t)rounds));
    json_object_set_new(out->json, "contenders", json_integer(CONTENDERS));
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        struct race_tally tally = {0};

        if (!race(request, &lab.wiki, &launchers[i], rounds, &tally, err))
            return false;
        eval_cell(table, "%s", launchers[i].name);
        eval_cell(table, "%zu of %zu", tally.exactly_one, rounds);
        eval_cell(table, "%zu", tally.starts);
        eval_cell(table, "%zu", tally.most);
        json_object_set_new(out->json, launchers[i].key,
                            json_pack("{s:I, s:I, s:I}", "exactly_one",
                                      (json_int_t)tally.exactly_one, "started",
                                      (json_int_t)tally.starts, "most", (json_int_t)tally.most));
        if (launchers[i].start == with_claim && tally.exactly_one != rounds)
            eval_failure(out, "%s did not start exactly one run",
                         text_counted(arena, rounds - tally.exactly_one, "round"));
    }
    eval_note(out, "In each round %d processes reach the launcher at the same moment.", CONTENDERS);
    return true;
}
