/* The second opinion: a fresh call with no tools, to a model or a command, which decides doubts.
 *
 * It sees the passages, their context and the evidence, and never the maintainer's reasoning. Any
 * trouble leaves a doubt held. */
#pragma once

#include "maintainer/job/job.h"

/* Asks about each doubt of a held `change` that has no opinion yet, if the settings name someone to
 * ask. Adds the answers to `memory` and applies them to the judgement; see validators/doubts.h.
 * What a call to the maintainer's model service costs is added to job->usage. */
void opinion_review(struct job *job, const struct maintainer *maintainer,
                    const struct change *change, struct findings *memory,
                    struct judgement *judgement);
