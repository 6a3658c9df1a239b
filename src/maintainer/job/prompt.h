/* What a maintainer is told. Long lists are cut, and say what they left out. */
#pragma once

#include "maintainer/job/job.h"

/* The conventions, the agent instructions of the wiki and its repository, the op, the work and the
 * last journal entries, as one message. */
struct str prompt_build(const struct job *job);

/* Those of the job's tasks, and of its findings, that the prompt has room for. */
struct tasks prompt_shown_tasks(const struct job *job);
struct findings prompt_shown_findings(const struct job *job);

/* Whether the maintainer flagged this page, or said that it could not check it. */
bool prompt_left_unchecked(const struct job *job, const char *path);

/* The most replies that a model gets: the lower of the user's limit and the op's. */
long prompt_turn_limit(const struct job *job);

/* A source file at the checkpoint, with secrets taken out. False when it is gone or not text. */
bool prompt_source_text(const struct job *job, const char *path, struct str *out);

/* Adds text that others wrote, inside <data> tags that it cannot close. Text past `limit` bytes
 * is left out, with a note of how much. */
void prompt_add_data(struct buf *out, struct str text, size_t limit);

/* Adds the gravest findings, and the number of those that did not fit. */
void prompt_add_findings(struct buf *out, const struct findings *findings);
