/* Text from pages and models, made safe for a forge: it mentions nobody, closes nothing, skips no
 * CI job and formats nothing. It looks the same, as only invisible word joiners are added. */
#pragma once

#include "base/str.h"

const char *forge_inert(struct arena *arena, const char *text);

/* As a fenced block. */
const char *forge_quoted(struct arena *arena, const char *text);
