/* Runs an external program as the maintainer, confined to a scratch copy of the checkpoint. */
#pragma once

#include "base/process.h"
#include "maintainer/job/confine.h"
#include "maintainer/job/job.h"

/* Writes the scratch copy, runs `process` in it under the time limit, with INSIDE_RUN_VARIABLE
 * set and the user's repository unwritable, then reads what it left into job->draft and
 * job->outside. The caller gives argv, input, any more environment and, if it is not
 * confinement_enter, the `prepare` that confines it. `writable` names more
 * folders that the program needs; it may be NULL. Fails when it could not start or timed out. */
MUST_USE bool scratch_run(struct job *job, const struct process *process,
                          const struct strings *writable, struct process_result *out,
                          struct error *err);

/* Removes the scratch copy that a killed run left behind. The caller holds the run lock. */
void scratch_sweep(const struct wiki *wiki);
