/* Schedulers, for wikis that are seldom read.
 *
 * The local ones fire the launcher every hour, and its debounce decides. Their
 * command depends on nothing in the scheduler's environment, and holds no key. */
#pragma once

#include "setup/install/plan.h"

MUST_USE bool plan_cron(struct plan *plan, const void *details, struct error *err);
MUST_USE bool plan_systemd(struct plan *plan, const void *details, struct error *err);
MUST_USE bool plan_launchd(struct plan *plan, const void *details, struct error *err);

/* A minute of the hour that is fixed for each wiki, and differs between wikis. */
const char *schedule_minute(const struct plan *plan);

MUST_USE bool crontab_write(struct arena *arena, struct str text, struct error *err);
