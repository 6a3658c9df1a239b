/* The record of a run: the source of the journal, the log and the status. */
#pragma once

#include "config/ops/op.h"
#include "config/wiki.h"
#include "corpus/finding.h"

enum outcome {
    OUTCOME_COMMITTED,
    OUTCOME_UNCHANGED,
    OUTCOME_HELD,
    OUTCOME_DEFERRED,
    OUTCOME_REJECTED,
    OUTCOME_FAILED,
};

/* Where a run, or the change that it made, stands now. */
enum run_standing {
    STANDING_SETTLED,
    STANDING_RUNNING,
    STANDING_KILLED,
    STANDING_REVIEW,    /* held until a person accepts it */
    STANDING_WAITING,   /* passed the gate; published as soon as it can be */
    STANDING_MENTIONED, /* passed, but removes a page that a file outside the wiki names */
    STANDING_DROPPED,
    STANDING_SUPERSEDED, /* was waiting, and the branch has moved past it */
    STANDING_UNDONE,
};

struct run {
    const char *id;
    const char *op;
    enum outcome outcome;
    enum run_standing standing;
    int64_t started;
    double seconds;
    bool background;
    bool dry_run;
    bool misused; /* there is no such op or maintainer; never stored */

    const char *branch;
    const char *checkpoint;
    const char *commit;   /* NULL unless committed */
    const char *proposal; /* the commit that holds an unpublished change, or NULL */
    const char *undoes;   /* the run that this one reverts, or NULL */
    const char *rest;     /* the held run that has the edits which did not land, or NULL */
    struct strings changed;
    struct strings confirmed;    /* as in the journal */
    struct strings fingerprints; /* of held or undone edits: see run/review/declined.h */
    struct tasks tasks;          /* without their details */
    struct findings findings;
    const char *summary;     /* the maintainer's; else the same as `reason` */
    const char *reason;      /* groom's own word on the outcome, or NULL */
    const char *drop_reason; /* what the person who dropped it said, or NULL */
    const char *hint;        /* the next step, or NULL */

    const char *maintainer;
    const char *model; /* or NULL */
    bool spends;       /* a maintainer that is not free was started */
    long tokens;
    double cost_usd;
    bool cost_unknown;

    size_t pages; /* the wiki's health after the run */
    size_t errors;
    size_t warnings;
    struct {
        VEC(struct run);
    } steps;        /* of a composite op */
    json_t *stored; /* the record that it was read from, whose unknown keys are kept; or NULL */
};

struct runs {
    VEC(struct run);
};

/* A run that starts now, with an id that sorts by time and is unique across clones. */
struct run run_new(struct arena *arena, const char *op);

/* A new run for some of the edits of `origin`, which has paid for them. It has no outcome yet. */
struct run run_offshoot(struct arena *arena, const struct run *origin);

/* True for text that is safe as a file name and as part of a ref name. */
bool run_id_valid(const char *id);

const char *outcome_name(enum outcome outcome);
const char *standing_name(enum run_standing standing);

/* As commands print it. */
json_t *run_to_json(const struct run *run);

/* As it is stored, with a format version. Reading fails for anything that is not a run. */
json_t *run_to_record(const struct run *run);
MUST_USE bool run_from_record(struct arena *arena, json_t *record, struct run *out);

/* The local run log, newest first. A run under way is left out, and one that was killed reads as
 * failed. A damaged line is skipped. */
MUST_USE bool run_log_read(struct arena *arena, const struct wiki *wiki, struct runs *out,
                           struct error *err);

/* The same with every unfinished run as it was logged, for the holder of the run lock. */
MUST_USE bool run_log_read_raw(struct arena *arena, const struct wiki *wiki, struct runs *out,
                               struct error *err);

/* Adds a run, or a later state of one. */
MUST_USE bool run_log_add(const struct wiki *wiki, const struct run *run, struct error *err);

/* Rewrites the log without its oldest free runs that did nothing, once there are thousands. `log`
 * is all of it, read under the run lock. */
MUST_USE bool run_log_compact(const struct wiki *wiki, const struct runs *log, struct error *err);

void run_mark_committed(struct run *run, const char *commit);

/* Turns an unfinished run into a failed one. */
void run_cut_off(struct run *run);

/* By exact id; NULL when there is none. */
struct run *runs_find(const struct runs *runs, const char *id);

/* Local files kept for the latest runs: the trace, and the diff of a rejected draft. */
const char *run_trace_path(struct arena *arena, const struct wiki *wiki, const char *id);
const char *run_diff_path(struct arena *arena, const struct wiki *wiki, const char *id);
void run_files_trim(const struct wiki *wiki);
