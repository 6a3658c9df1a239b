/* Asking outside services, within their rate rules.
 *
 * When a service may next be asked is kept in the wiki's local state, so the rules hold from one
 * run to the next. Runs hold the run lock, so there is one connection at a time. */
#pragma once

#include "config/settings.h"
#include "config/wiki.h"
#include "web/http.h"

struct service_client {
    struct arena *arena;
    const struct wiki *wiki;
    const struct settings *settings;
};

struct service {
    const char *name;
    const char *state_file;
    double spacing;      /* seconds between requests */
    int limit_retries;   /* after a 429 */
    long also_throttles; /* another status that means the same, or 0 */
    double rest;         /* seconds to leave it alone when a 429 persists */
};

/* Sends a request when its turn has come, and again after passing trouble. Fails when no reply
 * came or the trouble lasted, with the code EAGAIN when the service wants to be left alone. */
MUST_USE bool lookup_send(const struct service_client *lookup, const struct service *service,
                          const struct http_request *request, struct http_response *out,
                          struct error *err);

/* A URL from the settings that ends in `path`, of which it may hold any start already. */
const char *lookup_url(struct arena *arena, const char *base, const char *path);
