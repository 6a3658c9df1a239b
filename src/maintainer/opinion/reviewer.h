/* Who gives the second opinion: the user's command, or else the maintainer's own model service. */
#pragma once

#include "maintainer/job/job.h"

bool reviewer_exists(const struct settings *settings, const struct maintainer *maintainer);

/* Sends {"doubts": [...]}, and gives the array of verdicts that came back, unchecked. */
MUST_USE bool reviewer_ask(struct job *job, const struct maintainer *maintainer, json_t *doubts,
                           json_t **verdicts, struct error *err);
