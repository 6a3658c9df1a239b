/* An attempt: a step under way, and what becomes of its maintainer's draft. Internal to run/. */
#pragma once

#include "run/proposal.h"
#include "run/review/declined.h"
#include "run/step.h"

struct attempt {
    struct session *session;
    const struct step *step;
    struct run run;
    struct job job;
    struct proposal proposal;
    struct declined declined;
};

void attempt_tell(const struct attempt *attempt, const char *what);

/* For job.spent and job.check, whose context is the attempt. */
void attempt_note_usage(struct job *job);
MUST_USE bool attempt_check(struct job *job, struct judgement *out, struct error *err);

/* Judges the finished draft, then commits, holds or rejects it, and gives the run its outcome.
 * Fails only when the gate could not judge. */
MUST_USE bool attempt_settle(struct attempt *attempt, struct error *err);
