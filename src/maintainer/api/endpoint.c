#include "maintainer/api/endpoint.h"

#include "config/keys.h"
#include "web/http.h"

#include <ctype.h>

/* From this version of Anthropic's API on, the key is a bearer token. */
#define ANTHROPIC_BEARER_VERSION "2026-10-21"

struct provider {
    const char *name;
    const char *base_url;
    const char *key_variable;
    const char *model;
    bool (*complete)(struct arena *arena, const struct settings *settings,
                     struct endpoint *endpoint, struct error *err);
};

static bool require_key(const struct endpoint *endpoint, struct error *err)
{
    if (endpoint->key)
        return true;
    error_set(err, "there is no API key for %s: %s is not set", endpoint->host,
              endpoint->key_variable);
    error_hint(err, "export %s, or name another variable with `api_key_env` in your settings",
               endpoint->key_variable);
    return false;
}

static void add_bearer(struct arena *arena, struct endpoint *endpoint)
{
    PUSH(arena, &endpoint->headers, text_format(arena, "Authorization: Bearer %s", endpoint->key));
}

static bool complete_anthropic(struct arena *arena, const struct settings *settings,
                               struct endpoint *endpoint, struct error *err)
{
    const char *version =
        settings->anthropic_version ? settings->anthropic_version : ANTHROPIC_BEARER_VERSION;

    if (!require_key(endpoint, err))
        return false;
    endpoint->api = &messages_api;
    if (!text_ends(endpoint->base_url, "/v1"))
        endpoint->base_url = text_format(arena, "%s/v1", endpoint->base_url);
    PUSH(arena, &endpoint->headers, text_format(arena, "anthropic-version: %s", version));
    if (strcmp(version, ANTHROPIC_BEARER_VERSION) >= 0)
        add_bearer(arena, endpoint);
    else
        PUSH(arena, &endpoint->headers, text_format(arena, "x-api-key: %s", endpoint->key));
    return true;
}

static bool complete_openai(struct arena *arena, const struct settings *settings,
                            struct endpoint *endpoint, struct error *err)
{
    if (!endpoint->official && !settings->model)
        return FAIL_HINT(err, "pass --model, or set GROOM_MODEL or `model` in your settings",
                         "no model is named for the server at %s", endpoint->host);
    if ((endpoint->official || settings->api_key_env) && !require_key(endpoint, err))
        return false;
    if (settings->api)
        endpoint->api = text_equal(settings->api, "responses") ? &responses_api : &chat_api;
    else if (!endpoint->api)
        endpoint->api = endpoint->official ? &responses_api : &chat_api;
    if (endpoint->key)
        add_bearer(arena, endpoint);
    return true;
}

static const struct provider providers[] = {
    {"anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY", "claude-sonnet-5-6",
     complete_anthropic},
    {"openai", "https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-6.2-sol", complete_openai},
};

static const struct provider *find_provider(const char *maintainer)
{
    for (size_t i = 0; i < COUNT_OF(providers); i++) {
        if (text_equal(providers[i].name, maintainer))
            return &providers[i];
    }
    return NULL;
}

bool endpoint_serves(const char *maintainer)
{
    return find_provider(maintainer) != NULL;
}

/* People paste the whole address of an OpenAI API as often as its base. */
static void read_base_url(struct arena *arena, const char *given, struct endpoint *endpoint)
{
    const struct api *const apis[] = {&chat_api, &responses_api, &messages_api};
    struct str url = str_trim(str_of(given));

    while (str_ends(url, "/"))
        url.len--;
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        if (!str_ends(url, apis[i]->path))
            continue;
        url.len -= strlen(apis[i]->path);
        endpoint->api = apis[i] == &messages_api ? NULL : apis[i];
    }
    endpoint->base_url = str_copy(arena, url);
    endpoint->host = url_host(arena, endpoint->base_url);
}

static bool is_all(const char *text, int (*belongs)(int))
{
    while (*text && belongs((unsigned char)*text))
        text++;
    return !*text;
}

static int is_variable_character(int character)
{
    return isalnum(character) || character == '_';
}

bool endpoint_resolve(struct arena *arena, const struct settings *settings, struct endpoint *out,
                      struct error *err)
{
    const struct provider *provider = find_provider(settings->maintainer);

    if (!provider)
        return FAIL_HINT(err, "choose the `anthropic` or the `openai` maintainer",
                         "the %s maintainer has no model API to ask", settings->maintainer);
    *out = (struct endpoint){
        .model = settings->model ? settings->model : provider->model,
        .key_variable = settings->api_key_env ? settings->api_key_env : provider->key_variable,
    };
    read_base_url(arena, settings->base_url ? settings->base_url : provider->base_url, out);
    if (!out->host)
        return FAIL_HINT(err, "write it like http://localhost:11434/v1",
                         "the base URL is not an http or https address");
    /* It may be the key itself, so it is not quoted. */
    if (!is_all(out->key_variable, is_variable_character))
        return FAIL_HINT(err, "put the key in an environment variable, and give its name there",
                         "`api_key_env` is not the name of a variable");
    out->official = text_equal(out->host, url_host(arena, provider->base_url));
    out->key = key_get(arena, out->key_variable);
    if (out->key && !is_all(out->key, isgraph))
        return FAIL_HINT(err, "set it to the key alone",
                         "%s holds a space or another character that no key has",
                         out->key_variable);
    PUSH(arena, &out->headers, "Content-Type: application/json");
    return provider->complete(arena, settings, out, err);
}
