/* The tools that a model is given. They reach only the draft's pages, the run's source files, the
 * raw sources and the public web; their output is capped and says what it left out; and a bad call
 * gets an error that says what to do. */
#pragma once

#include "maintainer/api/api.h"
#include "maintainer/job/job.h"

/* What the tools of one run share. */
struct toolbox {
    struct job *job;
    struct search_index *index; /* of the checkpoint; built at the first search */
    struct map fetched;         /* URL to its struct evidence_item */
    struct {
        struct arena *arena;
        const struct snapshot *snapshot;
        uint64_t state;
    } view; /* of the draft; see use_wiki() */
    long paper_searches;
    long rejections; /* checks that the draft failed */
    bool halted;     /* the run cannot go on, because of `cause` */
    struct error cause;
};

/* Lives as long as the job's arena. */
struct toolbox *toolbox_new(struct job *job);

/* Equal for drafts that have the same edits. */
uint64_t draft_state(const struct draft *draft);

/* The tools that the op lists, as {name, description, parameters}. */
json_t *tools_describe(struct arena *arena, const struct op *op);

/* Fills the call's result. */
void tools_run(struct toolbox *toolbox, struct call *call);

/* Runs the gate on the draft, counts a rejection, and adds what a model should be told. */
MUST_USE bool tools_check(struct toolbox *toolbox, struct buf *out, enum verdict *verdict,
                          struct error *err);

enum {
    TRIES_AFTER_REJECTION = 2
};
