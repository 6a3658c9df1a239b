/* CI for a forge: `groom check` on each pull request, and weekly upkeep as one pull request.
 *
 * Both jobs build groom at a fixed commit. The check has no secret, so it runs for forks too. */
#pragma once

#include "setup/install/plan.h"

MUST_USE bool plan_github(struct plan *plan, const void *details, struct error *err);
MUST_USE bool plan_gitlab(struct plan *plan, const void *details, struct error *err);
