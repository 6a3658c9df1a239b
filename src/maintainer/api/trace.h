/* The local trace of a run: prompts, calls, usage and the prompt's hash, as one JSON object to a
 * line. It holds no key and no secret of a known shape.
 *
 * A job without a trace path keeps none, and trouble with the file never fails a run. */
#pragma once

#include "maintainer/api/api.h"
#include "maintainer/job/job.h"

void trace_prompt(const struct job *job, struct str prompt);
void trace_reply(const struct job *job, const struct reply *reply);
void trace_call(const struct job *job, const struct call *call);
void trace_text(const struct job *job, const char *event, struct str text);
void trace_note(const struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);

/* The trace at `path`, as text for people. */
MUST_USE bool trace_describe(struct arena *arena, const char *path, struct str *out,
                             struct error *err);
