#include "maintainer/agents/agent.h"

#include "base/file.h"
#include "base/unicode.h"
#include "config/keys.h"
#include "maintainer/api/run_caps.h"
#include "maintainer/api/trace.h"
#include "maintainer/job/prompt.h"
#include "maintainer/job/scratch.h"
#include "read/launch/launch.h"

enum {
    SOURCE_LIMIT = 16000,
    SOURCES_LIMIT = 64000,
    ERRORS_LIMIT = 400,
    SHORT_ANSWER_TOKENS = 1000,
};

bool agent_installed(const char *program, const char *product, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    if (program_find(scratch, program))
        return true;
    error_set(err, "`%s` is not on PATH", program);
    error_hint(err, "install %s and sign in, or choose another maintainer", product);
    return false;
}

void agent_add(struct arena *arena, struct agent *agent, const char *option, const char *value)
{
    PUSH(arena, &agent->arguments, option);
    if (value)
        PUSH(arena, &agent->arguments, value);
}

/* The scratch copy has only the wiki, so what the `source` tool would read comes in the prompt. */
static void add_sources(struct buf *out, const struct job *job)
{
    size_t end = out->len + SOURCES_LIMIT;
    size_t left_out = 0;

    EACH (path, &job->source_files) {
        struct str text;

        if (out->len >= end || !prompt_source_text(job, *path, &text)) {
            left_out++;
            continue;
        }
        buf_format(out, "\n## The source file %s, as it is now\n\n", *path);
        prompt_add_data(out, text, SOURCE_LIMIT);
    }
    if (left_out)
        buf_format(out, "\n[%zu source files were left out]\n", left_out);
}

static struct str build_prompt(const struct job *job, const struct agent *agent)
{
    struct buf out = {.arena = job->arena};

    buf_add(&out, prompt_build(job));
    if (job->op->tools & TOOL_SOURCE)
        add_sources(&out, job);
    buf_format(
        &out,
        "\n# Your tools\n\nThe working directory is your draft of the wiki. Write nothing "
        "outside it, and read nothing there but the raw sources listed above. You cannot run the gate, so check your own edits. %s\n",
        agent->note);
    if (job->op->tools & TOOL_PAPERS)
        buf_format(&out,
                   "Find papers on the web, or through arXiv's API at %s, at most once in "
                   "three seconds.\n",
                   job->settings->arxiv_url);
    return keys_hide(job->arena, job->settings, buf_str(&out));
}

static struct strings build_environment(const struct job *job, const struct agent *agent)
{
    struct strings keys = key_variables(job->arena, job->settings);
    struct strings environment = {0};

    EACH (name, &keys) {
        if (!text_starts(*name, agent->key_prefixes[0]) &&
            !text_starts(*name, agent->key_prefixes[1]))
            PUSH(job->arena, &environment, *name);
    }
    EACH (variable, &agent->environment)
        PUSH(job->arena, &environment, *variable);
    return environment;
}

static json_t *read_events(struct arena *arena, struct str printed)
{
    json_t *events = json_keep(arena, json_array());
    json_t *event = json_loadb(printed.ptr, printed.len, 0, NULL);

    if (json_array_append_new(events, event) == 0)
        return events;
    for (struct str line; str_next_line(&printed, &line);)
        json_array_append_new(events, json_loadb(line.ptr, line.len, 0, NULL));
    return events;
}

static const char *last_words(const struct job *job, struct str errors)
{
    struct str hidden = keys_hide(job->arena, job->settings, errors);
    struct str said = str_of(secrets_redact(job->arena, hidden.ptr));

    trace_text(job, "stderr", said);
    said = str_slice(said, said.len - size_min(said.len, ERRORS_LIMIT), said.len);
    return text_excerpt(job->arena, said, ERRORS_LIMIT);
}

static bool run_on_question(struct job *job, struct process *process, struct process_result *out,
                            struct error *err)
{
    struct error ignored;
    long allowed;

    if (!budget_allow(job, job->model, budget_estimate(process->input.len), SHORT_ANSWER_TOKENS,
                      &allowed, err) ||
        !dir_temporary(job->arena, &process->folder, err))
        return false;
    process->seconds = (double)job->settings->timeout;
    PUSH(job->arena, &process->environment, INSIDE_RUN_VARIABLE "=1");
    PUSH(job->arena, &process->environment, text_format(job->arena, "PWD=%s", process->folder));

    bool ran = process_run(job->arena, process, out, err);

    if (!tree_remove(process->folder, &ignored))
        trace_note(job, "%s", ignored.message);
    if (ran && out->timed_out)
        return FAIL(err, "%s timed out after %s", process->argv[0],
                    duration_format(job->arena, job->settings->timeout));
    return ran;
}

bool agent_run(struct job *job, const struct agent *agent, struct agent_output *out,
               struct error *err)
{
    bool is_question = agent->question.len > 0;
    const char **argv = NEW_ARRAY(job->arena, const char *, agent->arguments.count + 2);
    struct process process = {.argv = argv,
                              .environment = build_environment(job, agent),
                              .input = is_question ? agent->question : build_prompt(job, agent)};
    struct process_result result = {0};

    argv[0] = agent->program;
    for (size_t i = 0; i < agent->arguments.count; i++)
        argv[i + 1] = agent->arguments.items[i];
    if (agent->has_sandbox && !is_question)
        process.prepare = confinement_enter_nestable;
    job->model = job->settings->model;
    trace_note(job, "%s %s", agent->program, strings_join(job->arena, &agent->arguments, " "));
    trace_prompt(job, process.input);

    bool ran = is_question ? run_on_question(job, &process, &result, err)
                           : scratch_run(job, &process, &agent->writable, &result, err);
    struct str printed = result.out.ptr ? result.out : str_of("");

    *out = (struct agent_output){
        .status = result.status,
        .events = read_events(job->arena, keys_hide(job->arena, job->settings, printed)),
        .prompt_tokens = result.out.ptr ? budget_estimate(process.input.len) : 0,
        .errors = result.errors.len ? last_words(job, result.errors) : "",
    };
    return ran;
}
