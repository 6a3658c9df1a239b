/* The skill and the subagent, described in the wiki's own terms, because an agent chooses a
 * skill by its description alone. */
#pragma once

#include "setup/install/plan.h"

struct skill {
    const char *text;
    const char *subagent;
};

MUST_USE bool skill_write(const struct plan *plan, const char *name, const char *program,
                          struct skill *out, struct error *err);
