#include "web/forge.h"

#include "base/json.h"
#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "config/keys.h"
#include "web/http.h"

#include <strings.h>

enum {
    CALL_SECONDS = 30,
    COMPLAINT_BYTES = 300,
    PAGE_SIZE = 50,
    MAX_PAGES = 20,
};

/* What the forges call the same things. */
static const struct dialect {
    const char *name;
    const char *program; /* that holds the user's login, or NULL */
    const char *usual_url;
    const char *api_path; /* below `forge_url` */
    const char *header;   /* before the token */
    const char *update_method;
    const char *number, *url, *body, *head, *base; /* members of a pull request */
} dialects[] = {
    {"github", "gh", "https://github.com", "api/v3", "Authorization: Bearer ", "PATCH", "number",
     "html_url", "body", "head", "base"},
    {"gitlab", "glab", "https://gitlab.com", "api/v4", "PRIVATE-TOKEN: ", "PUT", "iid", "web_url",
     "description", "source_branch", "target_branch"},
    {"gitea", NULL, NULL, "api/v1", "Authorization: token ", "PATCH", "number", "html_url", "body",
     "head", "base"},
    {"forgejo", NULL, NULL, "api/v1", "Authorization: token ", "PATCH", "number", "html_url",
     "body", "head", "base"},
};

struct forge {
    struct arena *arena;
    const struct dialect *dialect;
    const char *host;
    const char *owner;
    const char *pulls; /* the path of the repository's pull requests in the API */
    const char *api;   /* NULL: through the dialect's program */
    const char *token;
};

static bool is_gitlab(const struct forge *forge)
{
    return text_equal(forge->dialect->name, "gitlab");
}

/* Splits https://host/owner/name.git, ssh://git@host:22/owner/name or git@host:owner/name. */
static bool split_remote(struct arena *arena, const char *url, const char **host, const char **path)
{
    const char *scheme = strstr(url, "://");
    const char *start = scheme ? scheme + strlen("://") : url;
    const char *end = start + strcspn(start, scheme ? "/" : ":/");
    struct str rest = str_of(*end ? end + 1 : "");

    for (const char *at = start; at < end; at++)
        start = *at == '@' ? at + 1 : start;
    *host = str_copy(arena, (struct str){start, strcspn(start, ":/")});
    rest.len -= str_ends(rest, "/");
    rest.len -= str_ends(rest, ".git") ? strlen(".git") : 0;
    *path = str_copy(arena, str_slice(rest, str_starts(rest, "/"), rest.len));
    return **host && (scheme || *end == ':') && strchr(*path, '/');
}

static const struct dialect *choose_dialect(const struct settings *settings, const char *host)
{
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        const struct dialect *dialect = &dialects[i];

        if (settings->forge ? text_equal(settings->forge, dialect->name)
                            : dialect->program && strcasestr(host, dialect->name))
            return dialect;
    }
    return NULL;
}

static bool use_token(struct forge *forge, const struct settings *settings, struct error *err)
{
    struct arena *arena = forge->arena;
    const char *site = settings->forge_url ? settings->forge_url : forge->dialect->usual_url;
    const char *host = site ? url_host(arena, site) : NULL;

    if (!settings->forge || !host)
        return FAIL_HINT(err, "set `forge`, and `forge_url` for a server of your own",
                         "your settings do not say which forge the token is for");
    if (strcasecmp(host, forge->host) != 0)
        return FAIL_HINT(err, "set `forge_url` in your settings",
                         "your token is for %s, and the remote is on %s", host, forge->host);
    forge->token = key_get(arena, settings->forge_token_env);
    forge->api = text_equal(host, "github.com")
                     ? "https://api.github.com"
                     : text_format(arena, "%s%s%s", site, text_ends(site, "/") ? "" : "/",
                                   forge->dialect->api_path);
    return forge->token || FAIL(err, "the variable %s holds no token", settings->forge_token_env);
}

bool forge_open(struct arena *arena, const struct settings *settings, const char *remote_url,
                const struct forge **out, struct error *err)
{
    struct forge *forge = NEW(arena, struct forge);
    const char *path;

    *out = forge;
    forge->arena = arena;
    if (!split_remote(arena, remote_url, &forge->host, &path))
        return FAIL_HINT(err, "set `deliver: branch` in _meta/config.yaml",
                         "the remote is not on a forge");
    forge->dialect = choose_dialect(settings, forge->host);
    if (!forge->dialect)
        return FAIL_HINT(err, "set `forge` in your settings: github, gitlab, gitea or forgejo",
                         "groom cannot tell which forge runs on %s", forge->host);
    forge->owner = url_escape(arena, path_name(path_folder(arena, path)));
    forge->pulls = is_gitlab(forge)
                       ? text_format(arena, "projects/%s/merge_requests", url_escape(arena, path))
                       : text_format(arena, "repos/%s/%s/pulls", forge->owner,
                                     url_escape(arena, path_name(path)));
    if (settings->forge_token_env)
        return use_token(forge, settings, err);
    if (forge->dialect->program && program_find(arena, forge->dialect->program))
        return true;
    error_set(err, "groom has no login for %s", forge->host);
    error_hint(err, "%s `forge` and `forge_token_env` in your settings",
               forge->dialect->program
                   ? text_format(arena, "sign in with `%s`, or set", forge->dialect->program)
                   : "set `forge_url`,");
    return false;
}

static bool call_api(const struct forge *forge, const char *method, const char *path,
                     struct str body, struct str *reply, struct error *err)
{
    struct arena *arena = forge->arena;
    struct http_request request = {.url = text_format(arena, "%s/%s", forge->api, path),
                                   .method = method,
                                   .body = body,
                                   .seconds = CALL_SECONDS,
                                   .trusted = true};
    struct http_response response;

    PUSH(arena, &request.headers, text_format(arena, "%s%s", forge->dialect->header, forge->token));
    PUSH(arena, &request.headers, "Accept: application/json");
    PUSH(arena, &request.headers, "Content-Type: application/json");
    if (!http_send(arena, &request, &response, err))
        return false;
    *reply = response.body;
    return response.status / 100 == 2 ||
           FAIL(err, "%s answered %ld: %s", forge->host, response.status,
                text_excerpt(arena, key_hide(arena, forge->token, response.body), COMPLAINT_BYTES));
}

static bool call_program(const struct forge *forge, const char *method, const char *path,
                         struct str body, struct str *reply, struct error *err)
{
    const char *program = forge->dialect->program;
    const char *argv[] = {program,
                          "api",
                          path,
                          "--hostname",
                          forge->host,
                          "--method",
                          method,
                          body.ptr ? "--header" : NULL,
                          "Content-Type: application/json",
                          "--input",
                          "-",
                          NULL};
    struct process process = {.argv = argv, .input = body, .seconds = CALL_SECONDS};
    struct process_result result;

    PUSH(forge->arena, &process.environment, "GH_PROMPT_DISABLED=1");
    PUSH(forge->arena, &process.environment, "NO_PROMPT=1");
    if (!process_run(forge->arena, &process, &result, err))
        return false;
    *reply = result.out;
    if (result.timed_out)
        return FAIL(err, "%s did not finish in %d seconds", program, CALL_SECONDS);
    return result.status == 0 || FAIL(err, "%s says: %s", program,
                                      text_excerpt(forge->arena, result.errors, COMPLAINT_BYTES));
}

/* `rest` follows the path of the pull requests. `body` may be NULL. */
static bool call(const struct forge *forge, const char *method, const char *rest,
                 const json_t *body, json_t **out, struct error *err)
{
    struct arena *arena = forge->arena;
    const char *path = text_format(arena, "%s%s", forge->pulls, rest);
    struct str reply;

    return (forge->api ? call_api : call_program)(
               forge, method, path, body ? json_line(arena, body) : (struct str){0}, &reply, err) &&
           json_parse(arena, "the forge's answer", reply, out, err);
}

static bool read_pull(const struct forge *forge, const json_t *object, struct pull *out,
                      struct error *err)
{
    const char *state = json_get_text(object, "state");
    bool merged = text_equal(state, "merged") || json_get_text(object, "merged_at");

    *out = (struct pull){
        .state = merged                        ? PULL_MERGED
                 : text_equal(state, "closed") ? PULL_CLOSED
                                               : PULL_OPEN,
        .number = (long)json_get_number(object, forge->dialect->number),
        .url = json_get_text(object, forge->dialect->url),
        .body = json_get_text(object, forge->dialect->body),
    };
    return (state && out->number > 0) || FAIL(err, "the forge's answer is not a pull request");
}

bool forge_get(const struct forge *forge, long number, struct pull *out, struct error *err)
{
    json_t *reply;

    return call(forge, "GET", text_format(forge->arena, "/%ld", number), NULL, &reply, err) &&
           read_pull(forge, reply, out, err);
}

static double repository_of(const json_t *pull, const char *side)
{
    return json_get_number(json_object_get(json_object_get(pull, side), "repo"), "id");
}

/* A fork can have a branch of the same name. */
static bool comes_from(const struct forge *forge, const json_t *pull, const char *head)
{
    if (is_gitlab(forge))
        return text_equal(json_get_text(pull, "source_branch"), head) &&
               json_get_number(pull, "source_project_id") ==
                   json_get_number(pull, "target_project_id");
    return text_equal(json_get_text(json_object_get(pull, "head"), "ref"), head) &&
           repository_of(pull, "head") == repository_of(pull, "base");
}

bool forge_find(const struct forge *forge, const char *head, struct pull *out, struct error *err)
{
    struct arena *arena = forge->arena;
    const char *branch = url_escape(arena, head);
    /* Gitea has no such filter, and lists them all. */
    const char *filter = is_gitlab(forge)
                             ? text_format(arena, "state=opened&source_branch=%s", branch)
                             : text_format(arena, "state=open&head=%s:%s", forge->owner, branch);

    *out = (struct pull){PULL_NONE};
    for (int page = 1; page <= MAX_PAGES; page++) {
        json_t *list, *pull;
        size_t index;

        if (!call(forge, "GET", text_format(arena, "?%s&limit=%d&page=%d", filter, PAGE_SIZE, page),
                  NULL, &list, err))
            return false;
        json_array_foreach (list, index, pull) {
            if (comes_from(forge, pull, head))
                return read_pull(forge, pull, out, err);
        }
        if (json_array_size(list) == 0)
            break;
    }
    return true;
}

static json_t *text_to_json(const struct forge *forge, struct pull_text text)
{
    return json_keep(forge->arena, json_pack("{s:o, s:o}", "title", json_text(text.title),
                                             forge->dialect->body, json_text(text.body)));
}

bool forge_create(const struct forge *forge, const char *head, const char *base,
                  struct pull_text text, struct pull *out, struct error *err)
{
    json_t *request = text_to_json(forge, text), *reply;

    json_object_set_new(request, forge->dialect->head, json_text(head));
    json_object_set_new(request, forge->dialect->base, json_text(base));
    return call(forge, "POST", "", request, &reply, err) && read_pull(forge, reply, out, err);
}

bool forge_update(const struct forge *forge, long number, struct pull_text text, struct error *err)
{
    json_t *reply;

    return call(forge, forge->dialect->update_method, text_format(forge->arena, "/%ld", number),
                text_to_json(forge, text), &reply, err);
}
