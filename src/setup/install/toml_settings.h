/* groom's table in Codex's config.toml: one comment that marks it, and the table after it. */
#pragma once

#include "setup/install/plan.h"

MUST_USE bool plan_toml_server(struct plan *plan, const char *path, const char *name,
                               const char *program, struct error *err);
