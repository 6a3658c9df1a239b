/* An agent's tool event. When the tool read a wiki, that counts as a consultation.
 *
 * The wiki is found from the paths in the event, so one hook serves every wiki
 * from any working directory. Nothing in an event can make this fail.
 * With `advise`, it gives what to print for the agent; NULL when there is nothing to say. */
#pragma once

#include "base/str.h"

const char *hook_handle(struct arena *arena, struct str event, bool advise);
