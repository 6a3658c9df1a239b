/* The user's own settings: $XDG_CONFIG_HOME/groom/config.yaml, then the environment.
 *
 * Commands, endpoints, key names and spending caps come only from here and from
 * flags, never from a wiki. */
#pragma once

#include "config/schema.h"

struct settings {
    long version;
    const char *corpus;
    bool background; /* reads may launch runs */
    bool demand;     /* count reads and missed searches */

    const char *maintainer; /* never NULL */
    const char *command;
    const char *model;
    const char *base_url;
    const char *api;         /* for `openai`: "chat" or "responses"; NULL: by host */
    const char *api_key_env; /* the variable that holds the key; NULL: the provider's usual one */
    const char *anthropic_version; /* the version header; NULL: the newest that groom knows */
    int64_t timeout;               /* seconds for one maintainer */
    long max_turns;
    long max_output_tokens; /* in one reply */
    bool second_opinion;    /* false overrules the next two */
    const char *opinion_model;
    const char *opinion_command;
    struct strings writable; /* more folders that an external maintainer may write to */

    long run_tokens; /* caps; 0 where there is none */
    long day_tokens;
    double run_usd;
    double day_usd;
    double input_price; /* dollars per million tokens; 0: not configured */
    double output_price;

    bool fetch_private;     /* fetches may reach private, loopback and link-local addresses */
    const char *check_urls; /* "sources", "all" or "off" */
    const char *arxiv_url;
    const char *semantic_scholar_url;
    const char *semantic_scholar_key_env;

    bool push;                   /* groom may fetch and push the upkeep branch and its lease */
    const char *forge;           /* "github", "gitlab", "gitea" or "forgejo"; NULL: by host */
    const char *forge_url;       /* NULL: the forge's public site */
    const char *forge_token_env; /* NULL: the login of `gh` or `glab` */

    const char *retriever; /* for `brief` and MCP; NULL means "bm25" */
    const char *embeddings_url;
    const char *embeddings_model;
    const char *embeddings_key_env;
};

/* The folder that an XDG `variable` (or NULL) names, else `usual` under HOME. */
const char *home_path(struct arena *arena, const char *variable, const char *usual);

const char *settings_path(struct arena *arena);
struct settings settings_defaults(void);
MUST_USE bool settings_load(struct arena *arena, struct settings *out, struct error *err);

/* Lays one source over the settings; NULL keeps a value. A command with no maintainer named
 * beside it selects the `command` maintainer. Going from one model maintainer to another drops the
 * first one's endpoint, model and prices, so that no key goes to the other's host. */
void settings_choose(struct settings *settings, const char *maintainer, const char *command,
                     const char *model, const char *base_url);

/* The table of keys, ended by a row without a name. */
extern const struct field settings_fields[];
