/* `groom check` as git's pre-commit hook. A hook that is there stays, and runs as before. */
#pragma once

#include "setup/install/plan.h"

MUST_USE bool plan_git_hook(struct plan *plan, const void *details, struct error *err);
