/* Keeps secrets out of all that a run stores: the shapes that the gate knows, and the values of
 * the user's own keys, whatever their shape. */
#pragma once

#include "config/settings.h"
#include "run/record/run_record.h"
#include "validators/gate.h"

/* NULL gives "". */
const char *text_redact(struct arena *arena, const struct settings *settings, const char *text);
void run_redact(struct arena *arena, const struct settings *settings, struct run *run);

/* Rejects a change that writes one of the user's keys into the wiki. The gate is pure, and
 * cannot know them. */
void reject_leaked_keys(const struct settings *settings, const struct change *change,
                        struct judgement *judgement);
