/* The part of `init` that concerns how upkeep reaches a team. */
#pragma once

#include "git/repo.h"

/* The text of a config, with `deliver` set to `mode` and all else as it was. */
struct str config_with_delivery(struct arena *arena, struct str config, const char *mode);

/* What the user should know of delivery in this repository, or NULL. `mode` may be NULL. */
const char *delivery_advice(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                            const char *mode);
