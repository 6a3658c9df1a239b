/* The claim: the right to start a background run, held until that run ends.
 *
 * It is a folder made by mkdir, whose owner holds an flock on a file inside. A
 * claim that nobody has locked is dead, and taking that lock takes it over, so
 * of any number of contenders, however they are paused, one wins. */
#pragma once

#include "config/wiki.h"

/* The locked descriptor, or -1: with the code EWOULDBLOCK when someone else has the claim. */
int claim_take(struct arena *arena, const struct wiki *wiki, struct error *err);

/* True when `fd` is the claim. */
bool claim_is(struct arena *arena, const struct wiki *wiki, int fd);
bool claim_held(struct arena *arena, const struct wiki *wiki);

/* For the owner, before it closes the descriptor. */
void claim_release(struct arena *arena, const struct wiki *wiki);
