/* The caps of one run. They are checked before a request is sent, not after it is paid for. */
#pragma once

#include "maintainer/api/api.h"
#include "maintainer/job/job.h"

/* A generous guess at the tokens in `bytes` of text. */
long budget_estimate(size_t bytes);

/* The longest reply, up to `wanted` tokens, that the job can still pay for after `input_tokens`,
 * even if the cache misses. Fails when that is too short to be of use. */
MUST_USE bool budget_allow(const struct job *job, const char *model, long input_tokens, long wanted,
                           long *out, struct error *err);

/* Adds a reply to job->usage. */
void budget_charge(struct job *job, const char *model, const struct spend *spend);
