/* groom's entries in an agent's JSON settings. Nothing else in the file changes. */
#pragma once

#include "setup/install/plan.h"

/* How an agent wants a hook written. */
struct hook_shape {
    const char *event;
    const char *matcher; /* NULL: the event lists bare commands, and the file has a version */
    int timeout;         /* in the agent's own unit */
};

MUST_USE bool plan_json_hook(struct plan *plan, const char *path, const struct hook_shape *shape,
                             const char *program, struct error *err);
MUST_USE bool plan_json_server(struct plan *plan, const char *path, const char *name,
                               const char *program, const char *wiki, struct error *err);

/* The wiki for which groom wrote the server `name` in that file, or NULL. */
const char *json_server_wiki(struct arena *arena, const char *path, const char *name);
