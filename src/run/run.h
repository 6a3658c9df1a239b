/* The run sequence: lock, checkpoint, draft, maintainer, gate, publish, log.
 *
 * Every outcome but `committed` leaves the work tree, the index and the branch
 * as they were. The run lock is free again when these functions return. */
#pragma once

#include "maintainer/job/job.h"
#include "run/record/run_record.h"

struct run_request {
    const struct wiki *wiki;
    const struct settings *settings;
    const char *op;      /* NULL: the policy's */
    const char *deliver; /* likewise */
    bool dry_run;
    bool background;
    bool again;                          /* allow edits that were held, dropped or undone */
    const struct maintainer *maintainer; /* NULL: the one that the settings name */
    struct strings disabled;             /* gate checks; only the experiments set this */
    void (*progress)(const char *line);  /* may be NULL */
    struct buf *preview;                 /* receives the diffs of a dry run; may be NULL */
};

/* Always gives a run: whatever went wrong is its outcome and summary. */
struct run run_op(struct arena *arena, const struct run_request *request);

/* A run that could not start, for a cause found before there was a request. It is logged, unless
 * `wiki` is NULL. */
struct run run_refused(struct arena *arena, const struct wiki *wiki, const char *op,
                       bool background, const struct error *cause);

/* Recovers from a publish that was cut off and, with `waiting`, publishes the changes that wait
 * for the current branch. Starts no op. */
MUST_USE bool run_catch_up(struct arena *arena, const struct wiki *wiki,
                           const struct settings *settings, bool waiting, struct error *err);
