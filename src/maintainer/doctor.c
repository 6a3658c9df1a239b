#include "maintainer/doctor.h"

#include "base/unicode.h"
#include "git/publish/publish.h"
#include "maintainer/api/conversation.h"
#include "maintainer/api/price.h"
#include "maintainer/job/scratch.h"
#include "maintainer/tools/tools.h"
#include "read/launch/launch.h"

enum {
    PROBE_SECONDS = 120,
    PROBE_OUTPUT_TOKENS = 2000,
    VERSION_SECONDS = 30,
};

static void note(struct checkup *checkup, const char *subject, enum diagnosis_level health,
                 const char *fix, const char *format, ...) PRINTF_LIKE(5, 6);

static void note(struct checkup *checkup, const char *subject, enum diagnosis_level health,
                 const char *fix, const char *format, ...)
{
    struct diagnosis diagnosis = {subject, health, .fix = text_copy(checkup->arena, fix)};
    va_list values;

    va_start(values, format);
    diagnosis.message = text_vformat(checkup->arena, format, values);
    va_end(values);
    PUSH(checkup->arena, checkup, diagnosis);
}

static void note_error(struct checkup *checkup, const char *subject, enum diagnosis_level health,
                       const struct error *err)
{
    note(checkup, subject, health, err->hint, "%s", err->message);
}

static void check_key(struct checkup *checkup, const struct endpoint *endpoint)
{
    bool local = text_equal(endpoint->host, "localhost") || text_starts(endpoint->host, "127.") ||
                 strstr(endpoint->host, "::1");

    if (!endpoint->key)
        note(checkup, "key", HEALTH_FINE, "", "none is sent, as %s is not set",
             endpoint->key_variable);
    else if (!local && !text_starts(endpoint->base_url, "https:"))
        note(checkup, "key", HEALTH_WARNING, "use an https `base_url`", "%s goes to %s unencrypted",
             endpoint->key_variable, endpoint->host);
    else
        note(checkup, "key", HEALTH_FINE, "", "%s, sent only to %s", endpoint->key_variable,
             endpoint->host);
}

static void check_price(struct checkup *checkup, const struct settings *settings, const char *model)
{
    struct price price;

    if (price_find(settings, model, 0, &price))
        note(checkup, "price", HEALTH_FINE, "", "$%g in and $%g out, per million tokens",
             price.input, price.output);
    else
        note(checkup, "price", HEALTH_WARNING,
             "if it costs money, set both `input_price` and `output_price`",
             "unknown for %s, so only the caps in tokens are sure to hold", model);
}

static void probe_model(struct checkup *checkup, const struct settings *settings)
{
    struct settings brief = *settings;
    struct job job = {.arena = checkup->arena, .settings = &brief};
    struct conversation conversation;
    struct reply reply;
    struct error err;

    brief.timeout = PROBE_SECONDS;
    brief.max_output_tokens = PROBE_OUTPUT_TOKENS;
    if (!conversation_open(&job, "This is a test of your tools.", &conversation, &err))
        return;
    conversation.request.tools = tools_describe(job.arena, &(struct op){.tools = TOOL_LIST});
    conversation_say(&conversation, str_of("Call the list tool once, with no arguments."));
    if (!conversation_next(&conversation, &reply, &err))
        note_error(checkup, "request", HEALTH_PROBLEM, &err);
    else if (reply.calls.count == 0)
        note(checkup, "request", HEALTH_WARNING,
             "choose a model that can call tools; llama-server also needs --jinja",
             "the model answered, but did not call the tool that it was asked to");
    else
        note(checkup, "request", HEALTH_FINE, "",
             "the model answered and called a tool (%ld tokens)",
             job.usage.input_tokens + job.usage.output_tokens);
}

static void check_endpoint(struct checkup *checkup, const struct settings *settings, bool ask_model)
{
    struct endpoint endpoint;
    struct error err;

    if (!endpoint_resolve(checkup->arena, settings, &endpoint, &err))
        return;
    note(checkup, "model", HEALTH_FINE, "", "%s at %s, through %s", endpoint.model, endpoint.host,
         endpoint.api->path);
    check_key(checkup, &endpoint);
    check_price(checkup, settings, endpoint.model);
    if (ask_model)
        probe_model(checkup, settings);
}

static void check_program(struct checkup *checkup, const char *program)
{
    const char *const argv[] = {program, "--version", NULL};
    struct process process = {.argv = argv, .seconds = VERSION_SECONDS};
    struct process_result result;
    struct error err;

    if (!process_run(checkup->arena, &process, &result, &err))
        note_error(checkup, "program", HEALTH_PROBLEM, &err);
    else if (result.status != 0)
        note(checkup, "program", HEALTH_PROBLEM, "install it again",
             "`%s --version` exited with status %d", program, result.status);
    else
        note(checkup, "program", HEALTH_FINE, "", "%s, %s; its login was not tried",
             program_find(checkup->arena, program), text_excerpt(checkup->arena, result.out, 80));
}

static void check_codex_sandbox(struct checkup *checkup)
{
    const char *const argv[] = {"codex", "sandbox", "--", "true", NULL};
    struct process process = {.argv = argv, .seconds = VERSION_SECONDS};
    struct process_result result;
    struct error err;

    if (!process_run(checkup->arena, &process, &result, &err))
        note_error(checkup, "confinement", HEALTH_PROBLEM, &err);
    else if (result.status != 0)
        note(checkup, "confinement", HEALTH_PROBLEM,
             "on Linux, install bubblewrap and allow user namespaces; or use another maintainer",
             "Codex's sandbox does not start: %s",
             text_excerpt(checkup->arena, result.errors, 200));
    else
        note(checkup, "confinement", HEALTH_FINE, "",
             "Codex's own sandbox keeps its commands in the scratch copy");
}

static void check_confinement(struct checkup *checkup)
{
    const char *missing = confinement_missing();

    if (missing)
        note(checkup, "confinement", HEALTH_WARNING,
             "use only a program that you trust, or the `anthropic` or `openai` maintainer",
             "none, as %s: the program could write to your repository", missing);
    else
        note(checkup, "confinement", HEALTH_FINE, "", "Landlock keeps it out of your repository");
}

static const char *describe_caps(struct arena *arena, long tokens, double usd)
{
    return text_format(arena, "%s, %s",
                       tokens ? text_format(arena, "%ld tokens", tokens) : "no cap in tokens",
                       usd > 0 ? text_format(arena, "$%.2f", usd) : "no cap in dollars");
}

static void check_spending(struct checkup *checkup, const struct settings *settings)
{
    bool capped = settings->day_tokens > 0;

    note(checkup, "budget", capped ? HEALTH_FINE : HEALTH_WARNING,
         capped ? "" : "set `day_tokens`, the one cap that holds at any price",
         "a run: %s; a day: %s",
         describe_caps(checkup->arena, settings->run_tokens, settings->run_usd),
         describe_caps(checkup->arena, settings->day_tokens, settings->day_usd));
}

void doctor_check_maintainer(struct checkup *checkup, const struct settings *settings,
                             bool ask_model)
{
    const struct op any_op = {.name = "lint", .fixers = FIXER_LINKS};
    bool has_api = endpoint_serves(settings->maintainer);
    const struct maintainer *maintainer;
    struct error err;

    if (!maintainer_find(settings->maintainer, &maintainer, &err) ||
        !maintainer->ready(settings, &any_op, &err)) {
        note_error(checkup, "maintainer", HEALTH_PROBLEM, &err);
        return;
    }
    note(checkup, "maintainer", HEALTH_FINE, "", "%s%s", maintainer->name,
         maintainer->spends ? "" : ", which needs no model and costs nothing");
    if (has_api)
        check_endpoint(checkup, settings, ask_model);
    if (maintainer == &claude_maintainer || maintainer == &codex_maintainer)
        check_program(checkup, maintainer->name);
    if (maintainer == &claude_maintainer && env_get("ANTHROPIC_API_KEY"))
        note(checkup, "key", HEALTH_WARNING, "to use your login instead, unset it",
             "ANTHROPIC_API_KEY is set, so Claude Code bills that key and not a subscription");
    if (maintainer == &codex_maintainer)
        check_codex_sandbox(checkup);
    else if (maintainer->spends && !has_api)
        check_confinement(checkup);
    if (maintainer == &command_maintainer)
        note(checkup, "budget", HEALTH_FINE, "",
             "only `timeout` and the wiki's `interval`, as groom cannot see what a command spends");
    else if (maintainer->spends)
        check_spending(checkup, settings);
    if (settings->opinion_model && !maintainer->ask)
        note(checkup, "second opinion", HEALTH_WARNING,
             "choose a maintainer that is a model, or set `opinion_command`",
             "`opinion_model` is set, but this maintainer has no model service to ask");
}

static void check_ops(struct checkup *checkup, const struct settings *settings,
                      const struct snapshot *snapshot)
{
    const struct maintainer *maintainer;
    const struct op *background;
    struct strings usable = {0};
    struct ops ops;
    struct error err;

    if (!ops_load(checkup->arena, snapshot, &ops, &err) ||
        !ops_find(&ops, snapshot->policy.op, &background, &err)) {
        note_error(checkup, "ops", HEALTH_PROBLEM, &err);
        return;
    }
    if (!maintainer_find(settings->maintainer, &maintainer, &err))
        return;
    EACH (op, &ops) {
        if (op->steps.count == 0 && maintainer->ready(settings, op, &err))
            PUSH(checkup->arena, &usable, op->name);
    }
    if (usable.count == 0)
        return;
    if (background->steps.count == 0 && !maintainer->ready(settings, background, &err))
        note_error(checkup, "ops", HEALTH_PROBLEM, &err);
    else
        note(checkup, "ops", HEALTH_FINE, "", "it can run %s; the background op is %s",
             strings_join(checkup->arena, &usable, ", "), background->name);
}

void doctor_check_wiki(struct checkup *checkup, const struct settings *settings, const char *folder)
{
    struct arena *arena = checkup->arena;
    struct wiki *wiki = NEW(arena, struct wiki);
    const struct snapshot *snapshot;
    const char *commit;
    struct repo *repo;
    struct error err;

    if (!wiki_find(arena, folder, wiki, &err)) {
        note_error(checkup, "wiki", folder ? HEALTH_PROBLEM : HEALTH_WARNING, &err);
        return;
    }
    if (!repo_open(arena, wiki, &repo, &err) || !publish_ready(repo, &err) ||
        !repo_resolve(arena, repo, "HEAD", &commit, &err) ||
        !repo_snapshot(arena, repo, commit, NULL, &snapshot, &err)) {
        note_error(checkup, "wiki", HEALTH_PROBLEM, &err);
        return;
    }
    note(checkup, "wiki", HEALTH_FINE, "", "%s, with %s, can be committed to", wiki->root,
         text_counted(arena, snapshot->nodes.count, "page"));
    check_ops(checkup, settings, snapshot);

    const char *obstacle = launch_obstacle(arena, wiki);

    if (obstacle)
        note(checkup, "background", HEALTH_WARNING, "", "reads start no run: %s", obstacle);
    else
        note(checkup, "background", HEALTH_FINE, "", "reads start runs");
}
