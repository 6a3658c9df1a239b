/* What the targets plan with. */
#pragma once

#include "setup/install/install.h"

/* A file's entry in the plan, read on first use. Valid until the next call. */
MUST_USE bool plan_file(struct plan *plan, const char *path, const char *what,
                        struct planned_file **out, struct error *err);

/* Plans a file that is wholly groom's. `text` must hold plan_mark(), and a file without that
 * mark is never replaced or removed. */
MUST_USE bool plan_own_file(struct plan *plan, const char *path, const char *what, const char *text,
                            struct error *err);

/* Tells the user that their own `what`, such as "hook", stays in that file. */
void plan_leave_alone(struct plan *plan, const char *path, const char *what);

/* Takes the next line off `rest`, with its line end. */
bool plan_next_line(struct str *rest, struct str *line);

#define MARK_START "Written by `groom install`"

/* The words that mark a file as written for this wiki. */
const char *plan_mark(const struct plan *plan);

/* The folder whose settings are edited, and the wiki's path as those settings name it. */
const char *plan_base(const struct plan *plan);
const char *plan_wiki_path(const struct plan *plan);

/* The wiki's folder name in lower-case letters, digits and single hyphens. */
const char *plan_slug(const struct plan *plan);

/* The embedded template `name`, with each @KEY@ replaced. `values` is KEY, value, ..., NULL. */
const char *plan_template(const struct plan *plan, const char *name, const char *const *values);
