/* The gate's verdict in words, as the reason that a run gives. Internal to run/. */
#pragma once

#include "validators/gate.h"

void verdict_explain(struct arena *arena, const struct judgement *judgement, struct error *out);
