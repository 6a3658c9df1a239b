/* How the commands print runs. */
#pragma once

#include "cli/command.h"
#include "run/review/review.h"

/* "committed", "held", "waiting", "undone": the one word for how a run stands now. */
const char *run_word(const struct run *run);

/* What it did or why it did not, on one line of at most `limit` bytes. */
const char *run_gist(struct arena *arena, const struct run *run, size_t limit);

/* "$0.03", "12000 tokens" when the price is unknown, or "free". */
const char *cost_text(struct arena *arena, long tokens, double usd, bool unknown);

/* "3 hours ago" */
const char *time_ago(struct arena *arena, int64_t when);

/* The outcome, summary, findings and next step. */
void print_run(struct arena *arena, const struct run *run);

/* {"runs": [...]}, with at most `limit` of them. */
void print_runs_json(const struct runs *runs, size_t limit);

/* Prints the run that `accept`, `drop` or `undo` settled, and returns the exit status. */
int report_decision(const struct cli *cli, const struct run *run);

int run_exit_status(const struct run *run);

/* From the arguments RUN [EDIT...]. */
struct decision decision_of(const struct cli *cli);
