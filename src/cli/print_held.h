/* Held runs as a reviewer sees them: each edit beside its reasons and their evidence. */
#pragma once

#include "run/review/held_edits.h"

/* The run's own lines: what it is, and the reasons that belong to no one edit. */
void print_held_heading(struct arena *arena, const struct run *run, const struct held_edits *held);

/* One edit: cut to a few lines, or `whole`, as a diff with its context. */
void print_held_edit(struct arena *arena, const struct run *run, const struct held_edits *held,
                     size_t index, bool whole);

/* The heading, the first few edits or `all` in short, and what to do next. */
void print_held(struct arena *arena, const struct run *run, const struct held_edits *held,
                bool all);

/* [{"id", "path", "line", "paths", "diff", "findings"}] */
json_t *held_edits_to_json(struct arena *arena, const struct run *run,
                           const struct held_edits *held);
