#include "run/record/run_record.h"

#include "base/date.h"

#include <ctype.h>
#include <time.h>
#include <unistd.h>

enum {
    RECORD_VERSION = 1,
    MAX_ID_BYTES = 64,
    MAX_STORED_FINDINGS = 500,
};

static const char *const outcome_names[] = {
    [OUTCOME_COMMITTED] = "committed", [OUTCOME_UNCHANGED] = "unchanged",
    [OUTCOME_HELD] = "held",           [OUTCOME_DEFERRED] = "deferred",
    [OUTCOME_REJECTED] = "rejected",   [OUTCOME_FAILED] = "failed",
};

static const char *const standing_names[] = {
    [STANDING_SETTLED] = "settled", [STANDING_RUNNING] = "running",
    [STANDING_KILLED] = "killed",   [STANDING_REVIEW] = "review",
    [STANDING_WAITING] = "waiting", [STANDING_MENTIONED] = "mentioned",
    [STANDING_DROPPED] = "dropped", [STANDING_SUPERSEDED] = "superseded",
    [STANDING_UNDONE] = "undone",
};

const char *outcome_name(enum outcome outcome)
{
    return outcome_names[outcome];
}

const char *standing_name(enum run_standing standing)
{
    return standing_names[standing];
}

struct run run_new(struct arena *arena, const char *op)
{
    struct timespec now;
    struct tm parts;
    char stamp[32];

    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &parts));
    /* The fraction of the second keeps ids in order, and with the pid sets clones apart. */
    unsigned fraction = (unsigned)(now.tv_nsec / 15259);

    return (struct run){
        .id = text_format(arena, "%s-%04x%02x", stamp, fraction, (unsigned)getpid() & 0xff),
        .op = op,
        .outcome = OUTCOME_UNCHANGED,
        .started = now.tv_sec,
        .findings = {.arena = arena},
        .summary = "",
        .maintainer = "",
    };
}

struct run run_offshoot(struct arena *arena, const struct run *origin)
{
    struct run run = run_new(arena, origin->op);

    run.started = origin->started; /* flags that came later were not seen */
    run.background = origin->background;
    run.branch = origin->branch;
    run.checkpoint = origin->checkpoint;
    run.tasks = origin->tasks;
    run.summary = origin->summary;
    run.maintainer = origin->maintainer;
    run.model = origin->model;
    run.pages = origin->pages;
    run.errors = origin->errors;
    run.warnings = origin->warnings;
    return run;
}

bool run_id_valid(const char *id)
{
    if (!id || !isalnum((unsigned char)*id) || strlen(id) > MAX_ID_BYTES)
        return false;
    for (; *id; id++)
        if (!isalnum((unsigned char)*id) && *id != '-' && *id != '_')
            return false;
    return true;
}

json_t *run_to_json(const struct run *run)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    json_t *out = json_object();

    json_object_set_new(out, "id", json_text(run->id));
    json_object_set_new(out, "op", json_text(run->op));
    json_object_set_new(out, "outcome", json_text(outcome_name(run->outcome)));
    json_object_set_new(out, "standing", json_text(standing_name(run->standing)));
    json_object_set_new(out, "started", json_text(time_format(scratch, run->started)));
    json_object_set_new(out, "milliseconds", json_integer((json_int_t)(run->seconds * 1000)));
    json_object_set_new(out, "background", json_boolean(run->background));
    json_object_set_new(out, "dry_run", json_boolean(run->dry_run));
    json_object_set_new(out, "branch", json_text(run->branch));
    json_object_set_new(out, "checkpoint", json_text(run->checkpoint));
    json_object_set_new(out, "commit", json_text(run->commit));
    json_object_set_new(out, "proposal", json_text(run->proposal));
    json_object_set_new(out, "undoes", json_text(run->undoes));
    json_object_set_new(out, "rest", json_text(run->rest));
    json_object_set_new(out, "changed", json_strings(&run->changed));
    json_object_set_new(out, "confirmed", json_strings(&run->confirmed));
    json_object_set_new(out, "findings", findings_to_json(&run->findings));
    json_object_set_new(out, "summary", json_text(run->summary));
    json_object_set_new(out, "reason", json_text(run->reason));
    json_object_set_new(out, "hint", json_text(run->hint));
    if (run->drop_reason)
        json_object_set_new(out, "drop_reason", json_text(run->drop_reason));
    json_object_set_new(out, "maintainer", json_text(run->maintainer));
    json_object_set_new(out, "model", json_text(run->model));
    json_object_set_new(out, "tokens", json_integer(run->tokens));
    json_object_set_new(out, "cost_usd", json_real(run->cost_usd));
    json_object_set_new(out, "cost_unknown", json_boolean(run->cost_unknown));
    if (run->steps.count > 0) {
        json_t *steps = json_array();

        EACH (step, &run->steps)
            json_array_append_new(steps, run_to_json(step));
        json_object_set_new(out, "steps", steps);
    }
    return out;
}

static json_t *tasks_to_json(const struct tasks *tasks)
{
    json_t *out = json_array();

    EACH (task, tasks)
        json_array_append_new(out, json_pack("{s:o, s:i, s:o, s:o}", "op", json_text(task->op),
                                             "work", (int)task->work, "path", json_text(task->path),
                                             "reason", json_text(task->reason)));
    return out;
}

json_t *run_to_record(const struct run *run)
{
    struct run brief = *run;
    json_t *out = json_pack("{s:i}", "version", RECORD_VERSION);

    brief.findings.count = size_min(brief.findings.count, MAX_STORED_FINDINGS);
    json_object_update_new(out, run_to_json(&brief));
    json_object_set_new(out, "spends", json_boolean(run->spends));
    json_object_set_new(out, "pages", json_integer((json_int_t)run->pages));
    json_object_set_new(out, "errors", json_integer((json_int_t)run->errors));
    json_object_set_new(out, "warnings", json_integer((json_int_t)run->warnings));
    json_object_set_new(out, "tasks", tasks_to_json(&run->tasks));
    json_object_set_new(out, "fingerprints", json_strings(&run->fingerprints));
    if (run->stored)
        json_object_update_missing(out, run->stored);
    return out;
}

static int name_index(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (text_equal(names[i], name))
            return (int)i;
    return -1;
}

static const char *text_or_empty(const json_t *object, const char *key)
{
    const char *text = json_get_text(object, key);

    return text ? text : "";
}

static size_t count_of(const json_t *object, const char *key)
{
    json_int_t count = json_integer_value(json_object_get(object, key));

    return count > 0 ? (size_t)count : 0;
}

static struct tasks tasks_from_json(struct arena *arena, const json_t *array)
{
    struct tasks tasks = {0};

    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *task = json_array_get(array, i);

        PUSH(arena, &tasks,
             (struct task){.op = text_or_empty(task, "op"),
                           .work = (enum op_work)count_of(task, "work"),
                           .path = text_or_empty(task, "path"),
                           .reason = text_or_empty(task, "reason")});
    }
    return tasks;
}

bool run_from_record(struct arena *arena, json_t *record, struct run *out)
{
    int outcome =
        name_index(outcome_names, COUNT_OF(outcome_names), json_get_text(record, "outcome"));
    int standing =
        name_index(standing_names, COUNT_OF(standing_names), json_get_text(record, "standing"));

    if (outcome < 0 || !run_id_valid(json_get_text(record, "id")))
        return false;
    /* The run's texts point into the record, which its owner may replace. */
    json_keep(arena, json_incref(record));
    *out = (struct run){
        .id = json_get_text(record, "id"),
        .op = text_or_empty(record, "op"),
        .outcome = (enum outcome)outcome,
        .standing = standing < 0 ? STANDING_SETTLED : (enum run_standing)standing,
        .seconds = json_get_number(record, "milliseconds") / 1000,
        .background = json_is_true(json_object_get(record, "background")),
        .dry_run = json_is_true(json_object_get(record, "dry_run")),
        .branch = json_get_text(record, "branch"),
        .checkpoint = json_get_text(record, "checkpoint"),
        .commit = json_get_text(record, "commit"),
        .proposal = json_get_text(record, "proposal"),
        .undoes = json_get_text(record, "undoes"),
        .rest = json_get_text(record, "rest"),
        .drop_reason = json_get_text(record, "drop_reason"),
        .changed = json_to_strings(arena, json_object_get(record, "changed")),
        .confirmed = json_to_strings(arena, json_object_get(record, "confirmed")),
        .fingerprints = json_to_strings(arena, json_object_get(record, "fingerprints")),
        .tasks = tasks_from_json(arena, json_object_get(record, "tasks")),
        .findings = findings_from_json(arena, json_object_get(record, "findings")),
        .summary = text_or_empty(record, "summary"),
        .reason = json_get_text(record, "reason"),
        .hint = json_get_text(record, "hint"),
        .maintainer = text_or_empty(record, "maintainer"),
        .model = json_get_text(record, "model"),
        .spends = json_is_true(json_object_get(record, "spends")),
        .tokens = (long)count_of(record, "tokens"),
        .cost_usd = json_get_number(record, "cost_usd"),
        .cost_unknown = json_is_true(json_object_get(record, "cost_unknown")),
        .pages = count_of(record, "pages"),
        .errors = count_of(record, "errors"),
        .warnings = count_of(record, "warnings"),
        .stored = record,
    };
    return time_parse(text_or_empty(record, "started"), &out->started);
}

void run_mark_committed(struct run *run, const char *commit)
{
    run->outcome = OUTCOME_COMMITTED;
    run->standing = STANDING_SETTLED;
    run->commit = commit;
    run->proposal = run->reason = run->hint = NULL;
}

void run_cut_off(struct run *run)
{
    run->outcome = OUTCOME_FAILED;
    run->standing = STANDING_KILLED;
    run->proposal = NULL;
    run->summary = run->reason = "the run was killed before it finished";
}

struct run *runs_find(const struct runs *runs, const char *id)
{
    EACH (run, runs)
        if (text_equal(run->id, id))
            return run;
    return NULL;
}
