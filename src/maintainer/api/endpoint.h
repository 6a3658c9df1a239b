/* Where a model is reached, and with which key: from the user's own settings and nothing else. */
#pragma once

#include "config/settings.h"
#include "maintainer/api/api.h"

struct endpoint {
    const struct api *api;
    const char *base_url; /* without a final slash */
    const char *host;
    bool official; /* the provider's own host */
    const char *model;
    const char *key_variable;
    const char *key;        /* NULL for a server that needs none */
    struct strings headers; /* these hold the key */
};

/* Whether the maintainer is one that groom talks to over HTTP. */
bool endpoint_serves(const char *maintainer);

/* Fails with what is missing from the settings or the environment. Sends nothing. */
MUST_USE bool endpoint_resolve(struct arena *arena, const struct settings *settings,
                               struct endpoint *out, struct error *err);
