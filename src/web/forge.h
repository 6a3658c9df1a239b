/* Pull requests on GitHub, GitLab, and Gitea or Forgejo.
 *
 * With `forge_token_env` in the user's settings, groom calls the API itself, and only at the host
 * that those settings name. Without it, `gh api` or `glab api` makes the call on the user's login.
 */
#pragma once

#include "config/settings.h"

struct forge;

enum pull_state {
    PULL_NONE,
    PULL_OPEN,
    PULL_MERGED,
    PULL_CLOSED, /* without a merge */
};

struct pull {
    enum pull_state state;
    long number;
    const char *url;
    const char *body;
};

struct pull_text {
    const char *title;
    const char *body;
};

/* Sends nothing. Fails with what the settings lack. */
MUST_USE bool forge_open(struct arena *arena, const struct settings *settings,
                         const char *remote_url, const struct forge **out, struct error *err);

MUST_USE bool forge_get(const struct forge *forge, long number, struct pull *out,
                        struct error *err);

/* The open pull request from this repository's own branch `head`; PULL_NONE without one. */
MUST_USE bool forge_find(const struct forge *forge, const char *head, struct pull *out,
                         struct error *err);

MUST_USE bool forge_create(const struct forge *forge, const char *head, const char *base,
                           struct pull_text text, struct pull *out, struct error *err);
MUST_USE bool forge_update(const struct forge *forge, long number, struct pull_text text,
                           struct error *err);
