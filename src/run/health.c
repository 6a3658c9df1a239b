#include "run/health.h"

#include "fix/proof.h"
#include "git/history.h"
#include "git/publish/publish.h"
#include "git/remote.h"
#include "maintainer/job/confine.h"
#include "maintainer/job/job.h"
#include "read/launch/launch.h"
#include "read/launch/state.h"
#include "run/find_run.h"
#include "run/review/held.h"
#include "run/team/team_state.h"
#include "validators/validate.h"

enum {
    DAYS_PER_MONTH = 30
};

static bool repository_usable(struct arena *arena, const struct wiki *wiki, struct health *health,
                              struct error *err)
{
    struct repo *repo;
    const char *tip;

    if (!repo_open(arena, wiki, &repo, err) || !held_list(arena, wiki, repo, &health->held, err))
        return false;
    health->branch = wiki_branch(arena, wiki, &health->snapshot->policy, repo);
    if (health->delivery)
        return true;
    /* While a run is under way, the locks may well be its own. */
    return (health->running || publish_ready(repo, err)) &&
           (!health->branch || branch_tip(arena, repo, health->branch, &tip, err));
}

/* The op that a background run gives the user's maintainer, or one that stands for it. */
static bool sample_op(const struct ops *ops, const char *name, const struct op **out,
                      struct error *err)
{
    if (!ops_find(ops, name, out, err))
        return false;
    EACH (step, &(*out)->steps)
        if (step->op)
            return ops_find(ops, step->op, out, err);
    return true;
}

static bool maintainer_usable(struct arena *arena, struct health *health, struct error *err)
{
    const struct maintainer *maintainer;
    const struct op *op;
    struct spending budget;
    struct ops ops;

    if (!settings_load(arena, &health->settings, err) ||
        !maintainer_find(health->settings.maintainer, &maintainer, err) ||
        !ops_load(arena, health->snapshot, &ops, err) ||
        !sample_op(&ops, health->snapshot->policy.op, &op, err))
        return false;
    if (maintainer->spends &&
        !budget_for_run(&health->settings, &health->runs, time_now(), &budget, err))
        return false;
    return (!maintainer->spends && !text_equal(op->name, health->snapshot->policy.op)) ||
           maintainer->ready(&health->settings, op, err);
}

/* The environment of a read can differ from this one, so only the log knows some causes.
 * What keeps a run from reaching its checkpoint is checked afresh instead. */
static bool last_start_worked(const struct health *health, struct error *err)
{
    const struct run *last = health->runs.items;

    if (health->runs.count == 0 || !last->background || !last->checkpoint ||
        last->standing == STANDING_KILLED ||
        (last->outcome != OUTCOME_DEFERRED && last->outcome != OUTCOME_FAILED &&
         last->outcome != OUTCOME_REJECTED))
        return true;
    error_set(err, "the last background run %s%s: %s",
              last->outcome == OUTCOME_FAILED ? "" : "was ", outcome_name(last->outcome),
              last->reason ? last->reason : last->summary);
    error_hint(err, "see `groom show %s`, or try `groom run %s`", last->id, last->op);
    return false;
}

static void find_stalls(struct arena *arena, const struct wiki *wiki, struct health *health)
{
    struct back_off back_off = back_off_of(&health->runs, health->snapshot->policy.interval);
    struct error cause = {0};

    if (wiki->git_dir && !repository_usable(arena, wiki, health, &cause))
        PUSH(arena, &health->stalls, cause);
    if (!maintainer_usable(arena, health, &cause))
        PUSH(arena, &health->stalls, cause);
    if (!back_off_over(&back_off, time_now(), &cause))
        PUSH(arena, &health->stalls, cause);
    if (!held_none_waiting(&health->held, health->branch, &cause))
        PUSH(arena, &health->stalls, cause);
    if (health->stalls.count == 0 && !last_start_worked(health, &cause))
        PUSH(arena, &health->stalls, cause);
    health->due = state_stamp(wiki) + health->snapshot->policy.interval;
    health->due = health->due > back_off.until ? health->due : back_off.until;
}

static struct lost_pages find_lost_pages(struct arena *arena, const struct wiki *wiki,
                                         const struct snapshot *snapshot)
{
    struct journal journal = journal_read(arena, snapshot);
    struct error ignored;
    struct repo *repo;
    const char *head;

    if (!repo_open(arena, wiki, &repo, &ignored) ||
        !repo_resolve(arena, repo, "HEAD", &head, &ignored))
        return (struct lost_pages){0};
    return lost_pages_find(arena, wiki, repo, head, snapshot, &journal);
}

static json_t *find_delivery(struct arena *arena, const struct wiki *wiki,
                             const struct policy *policy, const struct runs *runs)
{
    json_t *last = json_object_get(team_state_load(arena, wiki), "delivery");

    /* `run --deliver` needs no policy. */
    if (!policy->deliver || text_equal(policy->deliver, "commit"))
        return runs->count == 0 || !runs->items->branch ||
                       text_equal(runs->items->branch, UPKEEP_BRANCH)
                   ? last
                   : NULL;
    return last ? last
                : json_keep(arena, json_pack("{ss ss sn si sn sn sn}", "mode", policy->deliver,
                                             "branch", UPKEEP_BRANCH, "base", "commits", 0,
                                             "pull_request", "problem", "hint"));
}

bool health_check(struct arena *arena, const struct wiki *wiki, struct health *out,
                  struct error *err)
{
    struct findings findings;

    /* `running` first: when it is false, all that is read after it is final. */
    *out = (struct health){.running = state_running(wiki),
                           .settings = settings_defaults(),
                           .off = launch_obstacle(arena, wiki),
                           .unconfined = confinement_missing()};
    if (!snapshot_from_disk(arena, wiki, &out->snapshot, err) ||
        !validate(arena, out->snapshot, date_today(), &findings, err) ||
        !runs_recent(arena, wiki, &out->runs, err))
        return false;
    links_weigh(out->snapshot, history_of_wiki(arena, wiki, out->snapshot), &findings);
    out->errors = findings_count(&findings, SEVERITY_ERROR);
    out->warnings = findings_count(&findings, SEVERITY_WARNING);
    out->day = spending_since(&out->runs, time_now() - SECONDS_PER_DAY);
    out->month = spending_since(&out->runs, time_now() - DAYS_PER_MONTH * SECONDS_PER_DAY);
    out->lost = find_lost_pages(arena, wiki, out->snapshot);
    out->delivery = find_delivery(arena, wiki, &out->snapshot->policy, &out->runs);
    find_stalls(arena, wiki, out);
    return true;
}
