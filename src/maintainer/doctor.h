/* Checks a maintainer's set-up, and says what to fix. Changes nothing, and never shows a key. */
#pragma once

#include "config/settings.h"
#include "config/wiki.h"

enum diagnosis_level {
    HEALTH_FINE,
    HEALTH_WARNING,
    HEALTH_PROBLEM, /* runs cannot work until it is fixed */
};

struct diagnosis {
    const char *subject;
    enum diagnosis_level health;
    const char *message;
    const char *fix; /* "" when there is nothing to do */
};

struct checkup {
    struct arena *arena;
    VEC(struct diagnosis);
};

/* With `ask_model`, sends the model one short request. */
void doctor_check_maintainer(struct checkup *checkup, const struct settings *settings,
                             bool ask_model);

/* Whether runs can start, work and publish in the wiki that `folder` (or NULL) leads to. */
void doctor_check_wiki(struct checkup *checkup, const struct settings *settings,
                       const char *folder);
