/* The launcher: decides whether a read starts a background run, and starts it detached.
 *
 * It runs `groom-maintain -C WIKI background --reason due|waiting|recover [OP]`,
 * which inherits the claim. It never fails and never waits. */
#pragma once

#include "config/wiki.h"

/* Set in every maintainer's environment, so that its own reads neither launch nor count. */
#define INSIDE_RUN_VARIABLE "GROOM_INSIDE_RUN"

struct launch {
    bool started;
    const char *reason;
};

/* `op` is NULL for the configured one. */
struct launch launch(struct arena *arena, const struct wiki *wiki, const char *op);

/* Why no read can start a run in this clone (turned off, not opted in), or NULL. */
const char *launch_obstacle(struct arena *arena, const struct wiki *wiki);

/* For the `background` command: keeps the inherited claim from its own children, and gives it
 * up when `arena` is freed. Does nothing when the command was started by hand. */
void launch_adopt_claim(struct arena *arena, const struct wiki *wiki);
