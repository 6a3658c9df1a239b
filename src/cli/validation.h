/* What `validate` and its half in groom-maintain, `validate-since`, share. */
#pragma once

#include "cli/command.h"
#include "corpus/finding.h"
#include "corpus/snapshot.h"

extern const struct option_spec validation_options[];

/* Prints the findings in the format asked for, and returns the exit status. */
int validation_report(const struct cli *cli, const struct snapshot *snapshot,
                      struct findings *findings);

/* One finding, as a workflow command of GitHub Actions. */
void print_annotation(const struct cli *cli, const struct finding *finding);
