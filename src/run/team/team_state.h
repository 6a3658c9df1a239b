/* What this clone remembers of delivery to a team, in a file of local state. */
#pragma once

#include "base/json.h"
#include "config/wiki.h"

/* Never fails: unreadable state is an empty object. `status` shows its member "delivery". */
json_t *team_state_load(struct arena *arena, const struct wiki *wiki);

MUST_USE bool team_state_save(const struct wiki *wiki, json_t *state, struct error *err);
