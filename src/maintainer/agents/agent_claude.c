/* The `claude` maintainer: Claude Code with file tools only, and with no hook, MCP server, skill
 * or setting of the wiki's. */
#include "base/unicode.h"
#include "corpus/raw_sources.h"
#include "maintainer/agents/agent.h"
#include "maintainer/api/run_caps.h"
#include "maintainer/api/trace.h"
#include "maintainer/job/prompt.h"

#include <math.h>

static const struct {
    const char *name;
    unsigned needed_by;
    bool asks; /* for permission, unless it is allowed beforehand */
} claude_tools[] = {
    {"Read", TOOL_READ | TOOL_EDIT, false},
    {"Glob", TOOL_LIST, false},
    {"Grep", TOOL_SEARCH, false},
    {"Edit", TOOL_EDIT, false},
    {"Write", TOOL_CREATE | TOOL_MOVE | TOOL_DELETE, false},
    {"WebFetch", TOOL_FETCH | TOOL_PAPERS, true},
    {"WebSearch", TOOL_WEB_SEARCH, true},
};

static bool removes_pages(const struct op *op)
{
    return op->tools & (TOOL_MOVE | TOOL_DELETE);
}

static void add_tools(struct arena *arena, struct agent *agent, const struct op *op)
{
    struct strings offered = {0}, allowed = {0};

    for (size_t i = 0; i < COUNT_OF(claude_tools); i++) {
        if (!(op->tools & claude_tools[i].needed_by))
            continue;
        PUSH(arena, &offered, claude_tools[i].name);
        if (claude_tools[i].asks)
            PUSH(arena, &allowed, claude_tools[i].name);
    }
    agent_add(arena, agent, "--tools", strings_join(arena, &offered, ","));
    if (allowed.count)
        agent_add(arena, agent, "--allowedTools", strings_join(arena, &allowed, ","));
    /* Claude Code deletes files through its shell, which is far more than this is worth. */
    agent->note =
        removes_pages(op) ? "To delete a page, write it empty: groom then removes it." : "";
}

/* Claude Code reads outside its working directory only where it is told that it may. */
static void allow_raw_sources(const struct job *job, struct agent *agent)
{
    struct strings folders = raw_folders_outside(job->arena, job->draft->base);

    EACH (folder, &folders)
        if (job->op->tools & TOOL_SOURCE)
            agent_add(job->arena, agent, "--add-dir", *folder);
}

static struct agent describe(const struct job *job)
{
    static const char *const switches[] = {"--print", "--verbose", "--safe-mode",
                                           "--strict-mcp-config", "--no-session-persistence"};
    const struct settings *settings = job->settings;
    struct arena *arena = job->arena;
    struct agent agent = {.program = "claude", .key_prefixes = {"ANTHROPIC_", "CLAUDE_"}};

    for (size_t i = 0; i < COUNT_OF(switches); i++)
        agent_add(arena, &agent, switches[i], NULL);
    agent_add(arena, &agent, "--output-format", "stream-json");
    agent_add(arena, &agent, "--setting-sources", "user");
    if (job->usd_budget > 0)
        agent_add(arena, &agent, "--max-budget-usd",
                  text_format(arena, "%.4f", fmax(job->usd_budget - job->usage.cost_usd, 0.0001)));
    if (settings->model)
        agent_add(arena, &agent, "--model", settings->model);
    /* Inherited from a session whose read started this run, it would count as nesting. */
    PUSH(arena, &agent.environment, "CLAUDECODE");
    PUSH(arena, &agent.environment, "CLAUDE_CODE_CHILD_SESSION");
    if (settings->base_url)
        PUSH(arena, &agent.environment,
             text_format(arena, "ANTHROPIC_BASE_URL=%s", settings->base_url));
    PUSH(arena, &agent.writable, home_path(arena, "CLAUDE_CONFIG_DIR", ".claude"));
    PUSH(arena, &agent.writable, home_path(arena, NULL, ".claude.json"));
    return agent;
}

static void trace_message(const struct job *job, const json_t *message)
{
    json_t *block;
    size_t i;

    json_array_foreach (json_object_get(message, "content"), i, block) {
        const json_t *input = json_object_get(block, "input");
        const char *said = json_get_text(block, "text");
        const char *result = json_get_text(block, "content");
        struct call call = {.name = str_of(json_get_text(block, "name")).ptr, .result = ""};

        if (input) {
            call.arguments = json_line(job->arena, input).ptr;
            trace_call(job, &call);
        } else if (said || result) {
            trace_text(job, said ? "reply" : "result", str_of(said ? said : result));
        }
    }
}

static void add_usage(struct spend *total, const json_t *usage)
{
    struct spend spend = messages_usage(usage);

    total->input += spend.input;
    total->cache_read += spend.cache_read;
    total->cache_written += spend.cache_written;
    total->output += spend.output;
    total->searches += spend.searches;
}

/* Traces the events, fills in the job's model and usage, and returns the final result or NULL. */
static const json_t *follow(struct job *job, const struct agent_output *output)
{
    struct spend so_far = {0};
    const json_t *result = NULL;
    const char *last_id = NULL;
    json_t *event;
    size_t i;

    json_array_foreach (output->events, i, event) {
        const json_t *message = json_object_get(event, "message");
        const char *id = json_get_text(message, "id");

        if (json_get_text(event, "model"))
            job->model = json_get_text(event, "model");
        if (text_equal(json_get_text(event, "type"), "result"))
            result = event;
        /* Each block of a reply is an event, and repeats the reply's usage. */
        if (id && !text_equal(id, last_id))
            add_usage(&so_far, json_object_get(message, "usage"));
        last_id = id ? id : last_id;
        trace_message(job, message);
    }
    if (result) {
        so_far = messages_usage(json_object_get(result, "usage"));
        so_far.billed_usd = json_get_number(result, "total_cost_usd");
    }
    if (!result && so_far.input == 0 && json_array_size(output->events) > 0)
        so_far.input = output->prompt_tokens;
    if (so_far.input > 0 || so_far.billed_usd > 0)
        budget_charge(job, job->model, &so_far);
    trace_note(job, "%ld tokens in, %ld out", so_far.input, so_far.output);
    return result;
}

static bool check_result(struct arena *arena, const struct agent_output *output,
                         const json_t *result, struct error *err)
{
    static const char try_it[] = "see that `claude -p hello` works, and that it is up to date";
    const char *subtype = json_get_text(result, "subtype");
    const char *stop = json_get_text(result, "stop_reason");
    const char *said = json_get_text(result, "result");
    struct strings errors = json_to_strings(arena, json_object_get(result, "errors"));

    if (!result)
        return FAIL_HINT(err, try_it, "claude exited with status %d and no result: %s",
                         output->status, output->errors);
    if (text_equal(subtype, "error_max_turns"))
        return FAIL_HINT(err, "raise `max_turns` in your settings",
                         "claude did not finish within the limit of turns");
    if (text_equal(subtype, "error_max_budget_usd"))
        return FAIL_HINT(err, "raise `run_usd` or `day_usd` in your settings",
                         "claude stopped at the budget");
    /* A failure of the API comes as the subtype "success". */
    if (output->status != 0 || !text_equal(subtype, "success") ||
        json_is_true(json_object_get(result, "is_error")))
        return FAIL_HINT(
            err, try_it, "claude failed: %s",
            text_excerpt(arena, str_of(said ? said : strings_join(arena, &errors, "; ")), 400));
    if (text_equal(stop, "max_tokens") || text_equal(stop, "refusal"))
        return FAIL_HINT(err, "try again, or try another model", "claude did not finish (%s)",
                         stop);
    return true;
}

static void remove_emptied_pages(struct draft *draft)
{
    struct strings emptied = {0};

    EACH (edit, &draft->edits) {
        if (!edit->deleted && !edit->symlink && str_trim(str_skip_bom(edit->bytes)).len == 0)
            PUSH(draft->arena, &emptied, edit->path);
    }
    EACH (path, &emptied)
        draft_delete(draft, *path);
}

static void note_denials(struct job *job, const json_t *result)
{
    json_t *denial;
    size_t i;

    json_array_foreach (json_object_get(result, "permission_denials"), i, denial) {
        const char *tool = json_get_text(denial, "tool_name");
        const char *path = json_get_text(json_object_get(denial, "tool_input"), "file_path");

        if (path || text_equal(tool, "Edit") || text_equal(tool, "Write"))
            PUSH(job->arena, &job->denied, str_of(path).ptr);
    }
}

static bool run_to_result(struct job *job, const struct agent *agent, const json_t **result,
                          struct error *err)
{
    struct agent_output output;
    bool ran = agent_run(job, agent, &output, err);

    *result = follow(job, &output);
    return ran && check_result(job->arena, &output, *result, err);
}

static bool ask_claude(struct job *job, const char *system, struct str question,
                       const char **answer, struct error *err)
{
    struct agent agent = describe(job);
    const json_t *result;

    agent.question = question;
    agent_add(job->arena, &agent, "--system-prompt", system);
    agent_add(job->arena, &agent, "--permission-mode", "dontAsk");
    agent_add(job->arena, &agent, "--max-turns", "1");
    agent_add(job->arena, &agent, "--tools", "");
    if (!run_to_result(job, &agent, &result, err))
        return false;
    *answer = json_get_text(result, "result");
    return true;
}

static bool run_claude(struct job *job, struct error *err)
{
    struct arena *arena = job->arena;
    struct agent agent = describe(job);
    const json_t *result;

    agent_add(arena, &agent, "--permission-mode", "acceptEdits");
    agent_add(arena, &agent, "--max-turns", text_format(arena, "%ld", prompt_turn_limit(job)));
    allow_raw_sources(job, &agent);
    add_tools(arena, &agent, job->op);
    if (!run_to_result(job, &agent, &result, err))
        return false;
    note_denials(job, result);
    if (removes_pages(job->op))
        remove_emptied_pages(job->draft);
    job->summary = json_get_text(result, "result");
    return true;
}

static bool is_ready(const struct settings *settings, const struct op *op, struct error *err)
{
    (void)settings, (void)op;
    return agent_installed("claude", "Claude Code", err);
}

const struct maintainer claude_maintainer = {
    .name = "claude", .spends = true, .ready = is_ready, .run = run_claude, .ask = ask_claude};
