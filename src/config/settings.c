#include "config/settings.h"

#include "base/path.h"
#include "base/process.h"

static const char *const apis[] = {"chat", "responses", NULL};
static const char *const url_checks[] = {"sources", "all", "off", NULL};
static const char *const retrievers[] = {"bm25", "dense", "hybrid", NULL};
static const char *const forges[] = {"github", "gitlab", "gitea", "forgejo", NULL};

#define KEY(name, type, choices)                                                                   \
    {                                                                                              \
#name, type, offsetof(struct settings, name), choices                                      \
    }

const struct field settings_fields[] = {
    KEY(version, FIELD_COUNT, NULL),
    KEY(corpus, FIELD_TEXT, NULL),
    KEY(background, FIELD_BOOL, NULL),
    KEY(demand, FIELD_BOOL, NULL),
    KEY(maintainer, FIELD_TEXT, NULL),
    KEY(command, FIELD_TEXT, NULL),
    KEY(model, FIELD_TEXT, NULL),
    KEY(base_url, FIELD_TEXT, NULL),
    KEY(api, FIELD_TEXT, apis),
    KEY(api_key_env, FIELD_TEXT, NULL),
    KEY(anthropic_version, FIELD_TEXT, NULL),
    KEY(timeout, FIELD_DURATION, NULL),
    KEY(max_turns, FIELD_COUNT, NULL),
    KEY(max_output_tokens, FIELD_COUNT, NULL),
    KEY(second_opinion, FIELD_BOOL, NULL),
    KEY(opinion_model, FIELD_TEXT, NULL),
    KEY(opinion_command, FIELD_TEXT, NULL),
    KEY(writable, FIELD_LIST, NULL),
    KEY(run_tokens, FIELD_COUNT_CAP, NULL),
    KEY(day_tokens, FIELD_COUNT_CAP, NULL),
    KEY(run_usd, FIELD_AMOUNT_CAP, NULL),
    KEY(day_usd, FIELD_AMOUNT_CAP, NULL),
    KEY(input_price, FIELD_AMOUNT, NULL),
    KEY(output_price, FIELD_AMOUNT, NULL),
    KEY(fetch_private, FIELD_BOOL, NULL),
    KEY(check_urls, FIELD_TEXT, url_checks),
    KEY(arxiv_url, FIELD_TEXT, NULL),
    KEY(semantic_scholar_url, FIELD_TEXT, NULL),
    KEY(semantic_scholar_key_env, FIELD_TEXT, NULL),
    KEY(push, FIELD_BOOL, NULL),
    KEY(forge, FIELD_TEXT, forges),
    KEY(forge_url, FIELD_TEXT, NULL),
    KEY(forge_token_env, FIELD_TEXT, NULL),
    KEY(retriever, FIELD_TEXT, retrievers),
    KEY(embeddings_url, FIELD_TEXT, NULL),
    KEY(embeddings_model, FIELD_TEXT, NULL),
    KEY(embeddings_key_env, FIELD_TEXT, NULL),
    {0},
};

const char *home_path(struct arena *arena, const char *variable, const char *usual)
{
    const char *folder = variable ? env_get(variable) : NULL;

    if (folder && *folder == '/')
        return folder;
    return path_join(arena, env_get("HOME") ? env_get("HOME") : "/nonexistent", usual);
}

const char *settings_path(struct arena *arena)
{
    return path_join(arena, home_path(arena, "XDG_CONFIG_HOME", ".config"), "groom/config.yaml");
}

struct settings settings_defaults(void)
{
    return (struct settings){
        .version = SCHEMA_VERSION,
        .background = true,
        .demand = true,
        .maintainer = "builtin",
        .timeout = 15 * 60,
        .max_turns = 40,
        .max_output_tokens = 16000,
        .second_opinion = true,
        .check_urls = "sources",
        .run_tokens = 1000000,
        .day_tokens = 3000000,
        .run_usd = 2,
        .day_usd = 5,
        .arxiv_url = "https://export.arxiv.org/api/query",
        .semantic_scholar_url = "https://api.semanticscholar.org/graph/v1",
    };
}

static bool has_provider(const char *maintainer)
{
    return text_equal(maintainer, "anthropic") || text_equal(maintainer, "openai") ||
           text_equal(maintainer, "claude") || text_equal(maintainer, "codex");
}

static void forget_provider(struct settings *settings)
{
    /* Variables with no maintainer named beside them are meant for whichever is chosen. */
    bool general = !env_get("GROOM_MAINTAINER");

    settings->model = general ? env_get("GROOM_MODEL") : NULL;
    settings->base_url = general ? env_get("GROOM_BASE_URL") : NULL;
    settings->api = settings->api_key_env = settings->opinion_model = NULL;
    settings->input_price = settings->output_price = 0;
}

void settings_choose(struct settings *settings, const char *maintainer, const char *command,
                     const char *model, const char *base_url)
{
    if (has_provider(settings->maintainer) && has_provider(maintainer) &&
        !text_equal(settings->maintainer, maintainer))
        forget_provider(settings);
    if (maintainer || command)
        settings->maintainer = maintainer ? maintainer : "command";
    if (command)
        settings->command = command;
    if (model)
        settings->model = model;
    if (base_url)
        settings->base_url = base_url;
}

static const char *expand_home(struct arena *arena, const char *path)
{
    return path && text_starts(path, "~/") ? home_path(arena, NULL, path + 2) : path;
}

static bool turned_off(const char *variable)
{
    const struct yaml value = {.text = env_get(variable)};
    bool on;

    return text_equal(value.text, "0") || (yaml_bool(&value, &on) && !on);
}

bool settings_load(struct arena *arena, struct settings *out, struct error *err)
{
    const char *path = settings_path(arena);
    struct str text;

    *out = settings_defaults();
    out->maintainer = NULL;

    bool read = schema_file(arena, path, &text, err) &&
                (!text.ptr || schema_read(arena, settings_fields, path, text, out, err));

    if (!out->maintainer)
        out->maintainer = out->command ? "command" : settings_defaults().maintainer;
    settings_choose(out, env_get("GROOM_MAINTAINER"), env_get("GROOM_COMMAND"),
                    env_get("GROOM_MODEL"), env_get("GROOM_BASE_URL"));
    if (env_get("GROOM_OPINION_COMMAND"))
        out->opinion_command = env_get("GROOM_OPINION_COMMAND");
    if (env_get("GROOM_BACKGROUND"))
        out->background = !turned_off("GROOM_BACKGROUND");
    out->corpus = expand_home(arena, out->corpus);
    EACH (folder, &out->writable)
        *folder = expand_home(arena, *folder);
    return read;
}
