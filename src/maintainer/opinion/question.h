/* What the second opinion is shown of one doubt. It holds no key and no secret of a known shape. */
#pragma once

#include "maintainer/job/job.h"

/* {"id", "kind", "path", "before", "after", "context", "evidence"}, in the job's arena. */
json_t *question_of_doubt(const struct job *job, const struct change *change, const char *id,
                          const struct doubt *doubt, const struct finding *finding);
