#include "cli/report/run_history.h"

#include "base/path.h"
#include "base/unicode.h"
#include "git/diff.h"
#include "git/lineage.h"
#include "run/budget.h"
#include "run/find_run.h"
#include "run/record/journal.h"
#include "run/review/held.h"

enum {
    MAX_RUNS = 500,
    MAX_DIFFS = 100,
    MAX_DIFF_BYTES = 32 << 10,
    MAX_FINDINGS = 50,
    MONTH = 30 * SECONDS_PER_DAY,
};

static int newest_first(const void *left, const void *right)
{
    const struct run *a = left, *b = right;

    return a->started != b->started ? (a->started > b->started ? -1 : 1) : strcmp(b->id, a->id);
}

/* The runs of other clones, each with the commit that brought its entry. */
static struct runs shared_runs(struct arena *arena, const struct agenda_input *input,
                               const struct runs *local)
{
    const char *prefix = str_of(input->wiki->prefix).ptr;
    struct journal journal = journal_read(arena, input->snapshot);
    struct lineage_query query = {input->commit, path_join(arena, prefix, JOURNAL_FOLDER)};
    struct map lineages = {.arena = arena};
    struct runs runs = {0};
    struct error no_history;

    EACH (entry, &journal) {
        if (runs.count < MAX_RUNS && !runs_find(local, entry->id)) {
            PUSH(arena, &runs, journal_run(arena, entry));
            PUSH(arena, &query.paths, path_join(arena, prefix, entry->path));
        }
    }
    if (runs.count == 0 || !input->repo ||
        !lineage_trace(arena, input->repo, &query, &lineages, &no_history))
        return runs;
    for (size_t i = 0; i < runs.count; i++) {
        const struct lineage *lineage = map_get(&lineages, str_of(query.paths.items[i]));
        struct commit_info info;

        /* A squash, or the start of a shallow clone, holds other work too. */
        if (lineage && lineage->origins.count > 0 &&
            repo_commit_info(arena, input->repo, lineage->origins.items[0].commit, &info,
                             &no_history) &&
            info.parent && repo_contains(input->repo, input->commit, info.parent) &&
            strstr(info.message, runs.items[i].id))
            runs.items[i].commit = lineage->origins.items[0].commit;
    }
    return runs;
}

static void add_diff(const struct agenda_input *input, const struct run *run, json_t *item)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str diff = input->repo ? run_diff(scratch, input->wiki, input->repo, run) : str_of("");
    struct str shown = utf8_prefix(diff, MAX_DIFF_BYTES);

    json_object_set_new(item, "diff", json_str(shown));
    json_object_set_new(item, "diff_cut", json_boolean(shown.len < diff.len));
}

static json_t *describe_run(const struct run *run, bool elsewhere)
{
    struct findings findings = run->findings;

    findings.count = size_min(findings.count, MAX_FINDINGS);
    return json_pack("{so so ss ss sI so so so so so sI sf sb so sb sb}", "id", json_text(run->id),
                     "op", json_text(run->op), "outcome", outcome_name(run->outcome), "standing",
                     standing_name(run->standing), "time", (json_int_t)run->started, "summary",
                     json_text(run->summary), "reason", json_text(run->reason), "commit",
                     json_text(run->commit), "maintainer", json_text(run->maintainer), "model",
                     json_text(run->model), "tokens", (json_int_t)run->tokens, "cost_usd",
                     run->cost_usd, "cost_unknown", run->cost_unknown, "findings",
                     findings_to_json(&findings), "elsewhere", elsewhere, "diff_cut",
                     run->commit && run->changed.count > 0);
}

static json_t *describe_runs(const struct agenda_input *input, const struct runs *all,
                             const struct runs *local)
{
    json_t *items = json_array();

    for (size_t i = 0; i < size_min(all->count, MAX_RUNS); i++) {
        const struct run *run = &all->items[i];
        json_t *item = describe_run(run, !runs_find(local, run->id));

        if (i < MAX_DIFFS)
            add_diff(input, run, item);
        json_array_append_new(items, item);
    }
    return items;
}

static json_t *health_point(const struct run *run, double spent)
{
    return json_pack("{sI sI sI sI sf}", "time", (json_int_t)run->started, "pages",
                     (json_int_t)run->pages, "errors", (json_int_t)run->errors, "warnings",
                     (json_int_t)run->warnings, "spent", spent);
}

/* Oldest first, and ending with the wiki as it is now. */
static json_t *describe_health(const struct agenda_input *input, const struct runs *all)
{
    struct run now = {
        .started = time_now(),
        .pages = input->snapshot->nodes.count,
        .errors = findings_count(input->findings, SEVERITY_ERROR),
        .warnings = findings_count(input->findings, SEVERITY_WARNING),
    };
    json_t *points = json_array();
    double spent = 0;

    for (size_t i = size_min(all->count, MAX_RUNS); i-- > 0;) {
        spent += all->items[i].cost_usd;
        if (all->items[i].pages > 0)
            json_array_append_new(points, health_point(&all->items[i], spent));
    }
    json_array_append_new(points, health_point(&now, spent));
    return points;
}

static json_t *describe_month(const struct runs *all)
{
    int64_t since = time_now() - MONTH;
    struct spending spending = spending_since(all, since);
    json_int_t count = 0;

    EACH (run, all)
        count += run->started >= since;
    return json_pack("{sI sI sf sb}", "runs", count, "tokens", (json_int_t)spending.tokens,
                     "cost_usd", spending.usd, "cost_unknown", spending.usd_unknown);
}

bool report_add_runs(struct arena *arena, const struct agenda_input *input, json_t *data,
                     struct error *err)
{
    struct runs local = {0};
    struct runs held = {0};

    if (!runs_recent(arena, input->wiki, &local, err) ||
        (input->repo && !held_list(arena, input->wiki, input->repo, &held, err)))
        return false;
    /* A held change outlasts the log. */
    EACH (run, &held) {
        if (!runs_find(&local, run->id))
            PUSH(arena, &local, *run);
    }
    struct runs all = shared_runs(arena, input, &local);
    EACH (run, &local)
        PUSH(arena, &all, *run);
    SORT(&all, newest_first);

    json_object_set_new(data, "runs", describe_runs(input, &all, &local));
    json_object_set_new(data, "health", describe_health(input, &all));
    json_object_set_new(data, "month", describe_month(&all));
    json_object_set_new(data, "held", json_integer((json_int_t)held.count));
    return true;
}
