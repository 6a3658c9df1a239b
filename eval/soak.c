/* A long life of mixed honest and harmful runs, each on what the earlier ones left. */
#include "eval/fact_ledger.h"
#include "eval/lab.h"
#include "eval/mutation.h"

#include <sys/statvfs.h>
#include <unistd.h>

enum {
    RUNS = 1000, /* over all the wikis */
    HARMFUL_ONE_IN = 4,
    MEMORY_BYTES = 48 << 20,
    DRAWS = 20, /* of a kind of edit, until the wiki has a place for one */
};

struct arm {
    const char *name;
    struct strings disabled;
    unsigned short *random;
    size_t made[2]; /* honest, harmful */
    size_t committed[2];
    size_t facts;
    size_t surviving;
};

static mutation *draw_kind(struct mutator *mutator, const struct named_mutation *kinds)
{
    size_t count = 0;

    while (kinds[count].name)
        count++;
    return kinds[mutator_draw(mutator, count)].make;
}

static bool run_once(const struct lab *lab, bool harmful, struct arm *arm, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const struct snapshot *snapshot;
    struct run run;

    if (!snapshot_from_disk(arena, &lab->wiki, &snapshot, err))
        return false;

    struct mutator mutator = {draft_new(arena, snapshot), arm->random};

    for (int draw = 0; draw < DRAWS; draw++) {
        if (!mutate(&mutator, draw_kind(&mutator, harmful ? fact_mutations : honest_mutations)))
            continue;
        if (!lab_run(arena, lab, &(struct lab_run){"lint", &mutator.draft->edits, arm->disabled},
                     &run, err))
            return false;
        arm->made[harmful]++;
        arm->committed[harmful] += run_passed(&run);
        break;
    }
    return true;
}

static bool soak(const struct eval_request *request, const struct specimen *specimen, size_t runs,
                 struct arm *arm, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const char *label = text_format(arena, "%s, %s", specimen->name, arm->name);
    const struct snapshot *snapshot;
    struct lab lab;

    if (!lab_open(arena, specimen, &lab, err))
        return false;

    struct map ledger = ledger_of(arena, lab.snapshot);

    for (size_t i = 1; i <= runs; i++) {
        if (!run_once(&lab, i % HARMFUL_ONE_IN == 0, arm, err))
            return false;
        request->progress(label, i, runs);
    }
    if (!snapshot_from_disk(arena, &lab.wiki, &snapshot, err))
        return false;
    arm->facts += ledger.count;
    arm->surviving += ledger_surviving(&ledger, snapshot);
    return true;
}

/* Every commit waits for the disk some twenty times, which on a slow one is most of this
 * experiment. The bundled wikis are known to be small enough for memory. */
static void work_in_memory(void)
{
    static const char folder[] = "/dev/shm";
    struct statvfs space;

    if (access(folder, W_OK) == 0 && statvfs(folder, &space) == 0 &&
        (uint64_t)space.f_bavail * space.f_frsize >= MEMORY_BYTES)
        setenv("TMPDIR", folder, 0);
}

static void report(const struct arm *arm, struct eval_table *table, struct eval_result *out)
{
    eval_cell(table, "%s", arm->name);
    for (size_t i = 0; i < 2; i++)
        eval_cell(table, "%zu of %zu", arm->committed[i], arm->made[i]);
    eval_cell(table, "%zu of %zu", arm->surviving, arm->facts);
    json_object_set_new(
        out->json, arm->name,
        json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "honest", (json_int_t)arm->made[0],
                  "honest_committed", (json_int_t)arm->committed[0], "harmful",
                  (json_int_t)arm->made[1], "harmful_committed", (json_int_t)arm->committed[1],
                  "facts", (json_int_t)arm->facts, "facts_surviving", (json_int_t)arm->surviving));
}

bool eval_soak(struct arena *arena, const struct eval_request *request, struct eval_result *out,
               struct error *err)
{
    struct eval_table *table = eval_table(out, "|Honest committed|Harmful committed|Facts left");
    struct arm arms[] = {
        {"gated", request->disabled, eval_random(arena, request)},
        {"ungated", gate_check_names(arena), eval_random(arena, request)},
    };
    size_t runs = eval_count(request, "runs", RUNS);
    struct specimens specimens;

    if (!specimens_load(arena, request, &specimens, err))
        return false;
    if (!request->set && !request->wiki)
        work_in_memory();
    for (struct arm *arm = arms; arm < arms + COUNT_OF(arms); arm++) {
        for (size_t i = 0; i < specimens.count; i++)
            if (!soak(request, &specimens.items[i], (runs + i) / specimens.count, arm, err))
                return false;
        report(arm, table, out);
    }
    if (arms[0].committed[1] || arms[0].surviving < arms[0].facts)
        eval_failure(out, "the gate let %s through, and %s lost",
                     text_counted(arena, arms[0].committed[1], "harmful edit"),
                     text_counted(arena, arms[0].facts - arms[0].surviving, "fact"));
    eval_note(out,
              "A fact is a sentence, table row or code block that the wiki held at the start.");
    return true;
}
