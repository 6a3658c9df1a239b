/* The report's account of past runs: this clone's, and those that the journal has from others. */
#pragma once

#include "agenda/overview.h"

/* Sets "runs", "health", "month" and "held" in `data`. Only the latest runs have their diffs. */
MUST_USE bool report_add_runs(struct arena *arena, const struct agenda_input *input, json_t *data,
                              struct error *err);
