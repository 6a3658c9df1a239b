/* Wires a wiki into an agent or a scheduler, and takes it out again.
 *
 * Everything is planned before anything is written, so a file that cannot be
 * understood changes nothing. What the user has in a file stays, and repeating
 * an install or an uninstall does nothing more. */
#pragma once

#include "config/wiki.h"

struct install_request {
    const struct wiki *wiki;
    bool remove;
    bool user;            /* for an agent: under HOME, not in the project */
    bool preview;         /* plan as though no file existed yet */
    const char *source;   /* for CI: the git URL of groom; NULL: where this one is from */
    const char *revision; /* and its commit or tag, likewise */
};

struct planned_file {
    const char *path;  /* NULL: the user's crontab */
    const char *what;  /* "skill", "hook" */
    struct str before; /* for both, a NULL `ptr` is no file */
    struct str after;
    bool executable;
};

struct plan {
    struct arena *arena;
    struct install_request request;
    VEC(struct planned_file);
    const char *kept_folder; /* the agent's own, where the user has moved it; or NULL */
    struct strings notes;    /* what the user has to know or do next */
};

struct install_target {
    const char *name;
    bool (*plan)(struct plan *plan, const void *details, struct error *err);
    const void *details;
};

/* An unknown name fails with the known ones. */
MUST_USE bool install_find(const char *name, const struct install_target **out, struct error *err);

/* Writes the plan. An install also opts this clone in to background runs. */
MUST_USE bool install_apply(const struct plan *plan, struct error *err);

bool planned_file_changes(const struct planned_file *file);
