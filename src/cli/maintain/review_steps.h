/* Steps a person through held edits on a terminal, one question to each. */
#pragma once

#include "cli/command.h"
#include "run/review/held_edits.h"

enum steps_end {
    STEPS_DONE,
    STEPS_QUIT,
    STEPS_FAILED, /* an answer could not be carried out, and the cause has been printed */
};

/* Asks about each edit of one run, and then carries the answers out. No lock is held while it
 * waits, and nothing changes if it is interrupted. */
enum steps_end review_steps(struct cli *cli, const struct run *run, const struct held_edits *held);
