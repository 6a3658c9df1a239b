/* The `codex` maintainer: `codex exec` with its shell and patch tools only. The user's own Codex
 * settings choose the provider and the model; their hooks, plugins and MCP servers stay off. */
#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "maintainer/agents/agent.h"
#include "maintainer/api/run_caps.h"
#include "maintainer/api/trace.h"
#include "read/launch/launch.h"

#define SYSTEM_CONFIG "/etc/codex/config.toml"

enum {
    LISTING_SECONDS = 30,
    MESSAGE_LIMIT = 400,
};

static const char *const overrides[] = {
    "approval_policy=\"never\"",
    "notify=[]",
    "project_doc_max_bytes=0", /* the prompt has the wiki's AGENTS.md already */
    "sandbox_workspace_write.network_access=false",
    "sandbox_workspace_write.writable_roots=[]",
    "sandbox_workspace_write.exclude_slash_tmp=true",
    /* Otherwise the model's shell would hold every key of the user's. */
    "shell_environment_policy.inherit=\"core\"",
    ("shell_environment_policy.set." INSIDE_RUN_VARIABLE "=\"1\""),
    "allow_login_shell=false",
    "features.shell_snapshot=false",
    "features.hooks=false",
    "features.plugins=false",
    "features.apps=false",
    "features.multi_agent=false",
    "agents.enabled=false", /* what subagents spend is not reported */
    "features.goals=false",
    "features.sleep_tool=false",
    "features.view_image=false",
    "features.image_generation=false",
    "features.browser_use=false",
    "features.computer_use=false",
};

/* Under a provider of the user's own, Codex offers its newer models no web tool. */
static const char web_note[] =
    "Your shell has no network: open addresses with web search. If you have no such tool, use only "
    "what this message shows of the sources, and say so in your summary.";

static const char *codex_home(struct arena *arena)
{
    return home_path(arena, "CODEX_HOME", ".codex");
}

/* There is no switch for all of them, short of ignoring the user's provider too. */
static void disable_mcp_servers(struct arena *arena, struct agent *agent)
{
    const char *const argv[] = {"codex",  "-c", "features.plugins=false", "mcp", "list",
                                "--json", NULL};
    struct process process = {.argv = argv, .folder = "/", .seconds = LISTING_SECONDS};
    const char *config = path_join(arena, codex_home(arena), "config.toml");
    struct process_result result;
    struct error unread;
    json_t *servers, *server;
    size_t i;

    if (!strstr(str_of(file_read_note(arena, config)).ptr, "mcp_servers") &&
        !file_exists(SYSTEM_CONFIG))
        return;
    if (!process_run(arena, &process, &result, &unread) ||
        !json_parse(arena, "codex", result.out, &servers, &unread)) {
        agent_add(arena, agent, "--ignore-user-config", NULL);
        return;
    }
    json_array_foreach (servers, i, server)
        agent_add(arena, agent, "-c",
                  text_format(arena, "mcp_servers.%s.enabled=false",
                              str_of(json_get_text(server, "name")).ptr));
}

static struct agent describe(const struct job *job, const char *sandbox, bool uses_web)
{
    const struct settings *settings = job->settings;
    struct arena *arena = job->arena;
    struct agent agent = {
        .program = "codex",
        .key_prefixes = {"OPENAI_", "CODEX_"},
        .has_sandbox = true,
        .note = uses_web ? web_note : "",
    };

    agent_add(arena, &agent, "exec", "--json");
    agent_add(arena, &agent, "--ephemeral", "--skip-git-repo-check");
    agent_add(arena, &agent, "--sandbox", sandbox);
    for (size_t i = 0; i < COUNT_OF(overrides); i++)
        agent_add(arena, &agent, "-c", overrides[i]);
    agent_add(arena, &agent, "-c", uses_web ? "web_search=\"live\"" : "web_search=\"disabled\"");
    disable_mcp_servers(arena, &agent);
    if (settings->model)
        agent_add(arena, &agent, "--model", settings->model);
    if (settings->base_url) {
        json_auto_t *quoted = json_text(settings->base_url);

        agent_add(arena, &agent, "-c", "model_provider=\"groom\"");
        agent_add(arena, &agent, "-c",
                  text_format(arena, "model_providers.groom={name=\"groom\",base_url=%s%s}",
                              json_line(arena, quoted).ptr,
                              env_get("OPENAI_API_KEY") ? ",env_key=\"OPENAI_API_KEY\"" : ""));
    }
    PUSH(arena, &agent.writable, codex_home(arena));
    return agent;
}

static void follow_item(const struct job *job, const json_t *item, const char **said)
{
    const char *type = str_of(json_get_text(item, "type")).ptr;
    struct call call = {.name = "shell",
                        .arguments = json_get_text(item, "command"),
                        .result = json_get_text(item, "aggregated_output")};

    if (text_equal(type, "agent_message")) {
        *said = json_get_text(item, "text");
        trace_text(job, "reply", str_of(*said));
    } else if (call.arguments) {
        trace_call(job, &call);
    } else if (item) {
        trace_text(job, "item", json_line(job->arena, item));
    }
}

static void charge(struct job *job, const json_t *usage)
{
    struct spend spend = {.input = api_count(usage, "input_tokens"),
                          .cache_read = api_count(usage, "cached_input_tokens"),
                          .cache_written = api_count(usage, "cache_write_input_tokens"),
                          .output = api_count(usage, "output_tokens")};

    budget_charge(job, job->settings->model, &spend);
    trace_note(job, "%ld tokens in, %ld out", spend.input, spend.output);
}

/* Codex reports its usage only when it completes. Each item that it printed took about one
 * request, which held the prompt and all the items before it. */
static void charge_estimate(struct job *job, const struct agent_output *output)
{
    long context = output->prompt_tokens;
    struct spend spend = {.input = context};
    json_t *event;
    size_t i;

    json_array_foreach (output->events, i, event) {
        if (!text_equal(json_get_text(event, "type"), "item.completed"))
            continue;
        context += budget_estimate(json_line(job->arena, event).len);
        spend.input += context;
    }
    spend.output = context - output->prompt_tokens;
    budget_charge(job, job->settings->model, &spend);
    trace_note(job, "no usage was reported; charging about %ld tokens", spend.input + spend.output);
}

/* `said` gets its last message. */
static bool run_to_end(struct job *job, struct agent *agent, const char **said, struct error *err)
{
    struct agent_output output;

    agent_add(job->arena, agent, "-", NULL);

    bool ran = agent_run(job, agent, &output, err);
    const char *problem = output.errors;
    bool completed = false;
    json_t *event;
    size_t i;

    json_array_foreach (output.events, i, event) {
        const char *type = json_get_text(event, "type");

        if (text_equal(type, "item.completed")) {
            follow_item(job, json_object_get(event, "item"), said);
        } else if (text_equal(type, "turn.completed")) {
            completed = true;
            charge(job, json_object_get(event, "usage"));
        } else if (text_equal(type, "turn.failed")) {
            completed = false;
            problem = json_get_text(json_object_get(event, "error"), "message");
        }
    }
    if (!completed && json_array_size(output.events) > 0)
        charge_estimate(job, &output);
    if (ran && (!completed || output.status != 0))
        return FAIL_HINT(err, "see that `codex exec hello` works, and that it is up to date",
                         "codex failed with status %d: %s", output.status,
                         text_excerpt(job->arena, str_of(problem), MESSAGE_LIMIT));
    return ran;
}

static bool run_codex(struct job *job, struct error *err)
{
    bool uses_web = job->op->tools & (TOOL_FETCH | TOOL_PAPERS | TOOL_WEB_SEARCH);
    struct agent agent = describe(job, "workspace-write", uses_web);

    return run_to_end(job, &agent, &job->summary, err);
}

static bool ask_codex(struct job *job, const char *system, struct str question, const char **answer,
                      struct error *err)
{
    struct agent agent = describe(job, "read-only", false);

    agent.question = str_of(text_format(job->arena, "%s\n\n%.*s", system, STR_ARG(question)));
    agent_add(job->arena, &agent, "-c", "features.shell_tool=false");
    return run_to_end(job, &agent, answer, err);
}

static bool is_ready(const struct settings *settings, const struct op *op, struct error *err)
{
    (void)settings, (void)op;
    return agent_installed("codex", "the Codex CLI", err);
}

const struct maintainer codex_maintainer = {
    .name = "codex", .spends = true, .ready = is_ready, .run = run_codex, .ask = ask_codex};
