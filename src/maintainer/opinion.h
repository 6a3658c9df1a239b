/* The second opinion: a separate model call, with no tools, on the passages in doubt. */
#pragma once

#include "maintainer/job/job.h"

/* When the settings ask for it, and doubts are all that hold the change, asks the model; if it
 * clears every one, the verdict becomes a pass. Any trouble leaves the change held. What it
 * spends is added to job->usage. */
void opinion_review(struct job *job, struct judgement *judgement);
