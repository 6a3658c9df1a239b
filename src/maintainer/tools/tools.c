#include "maintainer/tools/tool.h"

#include "maintainer/job/prompt.h"
#include "maintainer/job/remarks.h"

static const char *const type_names[] = {"string", "integer", "boolean"};

static void release_view(void *toolbox)
{
    arena_cleanup(&((struct toolbox *)toolbox)->view.arena);
}

struct toolbox *toolbox_new(struct job *job)
{
    struct toolbox *toolbox = NEW(job->arena, struct toolbox);

    *toolbox = (struct toolbox){.job = job, .fetched.arena = job->arena};
    arena_defer(job->arena, release_view, toolbox);
    return toolbox;
}

uint64_t draft_state(const struct draft *draft)
{
    uint64_t state = 0;

    EACH (edit, &draft->edits) {
        state = state * 31 + str_hash(str_of(edit->path));
        state = state * 31 + (edit->deleted ? 0 : str_hash(edit->bytes));
    }
    return state;
}

static void describe_rejection(struct buf *out, long rejections)
{
    long left = TRIES_AFTER_REJECTION + 1 - rejections;

    buf_format(out,
               "REJECTED: the whole draft would be thrown away. Mend each error, or undo the edit "
               "that caused it. Tries left: %ld.\n",
               left > 0 ? left : 0);
}

bool tools_check(struct toolbox *toolbox, struct buf *out, enum verdict *verdict, struct error *err)
{
    struct job *job = toolbox->job;
    struct judgement judgement;

    *verdict = VERDICT_PASS;
    if (job->draft->edits.count == 0) {
        buf_text(out, "The draft has no changes, so there is nothing to judge.\n");
        return true;
    }
    if (!job->check(job, &judgement, err))
        return false;
    *verdict = judgement.verdict;
    if (*verdict == VERDICT_REJECT)
        describe_rejection(out, ++toolbox->rejections);
    else if (*verdict == VERDICT_HOLD)
        buf_text(out, "HELD: code cannot prove the edits listed below. Each is judged alone, by a "
                      "second opinion or a person, and the others land. Mend or undo one only if "
                      "it is wrong; if they are right, finish.\n");
    else
        buf_text(out, "PASSED: the draft would be committed.\n");
    prompt_add_findings(out, &judgement.findings);
    return true;
}

static bool run_check(const struct use *use, struct error *err)
{
    enum verdict verdict;

    return tools_check(use->toolbox, use->out, &verdict, err);
}

static const struct tool check_tool = {
    TOOL_CHECK,
    "check",
    "Run the real gate on your draft, and get its verdict and findings. Call it when your edits "
    "are complete, not halfway: the third rejection ends the run.",
    {{0}},
    run_check,
};

static bool run_flag(const struct use *use, struct error *err)
{
    struct job *job = use->job;
    struct page_flag flag = {.note = text_copy(job->arena, use_text(use, "note"))};

    if (!use_page_path(use, "path", &flag.path, err))
        return false;
    if (!snapshot_page(job->draft->base, flag.path))
        return FAIL(err, "the wiki has no page '%s'", flag.path);
    if (!str_trim(str_of(flag.note)).len)
        return FAIL(err, "`note` is empty");
    if (job->flags.count == MOST_FLAGS)
        return FAIL_HINT(err, "name the rest in your summary", "a run may flag %d pages",
                         MOST_FLAGS);
    PUSH(job->arena, &job->flags, flag);
    buf_format(use->out, "%s will be flagged when this run ends.\n", flag.path);
    return true;
}

static const struct tool flag_tool = {
    TOOL_FLAG,
    "flag",
    "Report a page that you have reason to think wrong, and cannot correct in this run. Its readers "
    "are warned, and a later run checks it.",
    {{"path", PARAMETER_TEXT, true, "The page's path from the wiki's root"},
     {"note", PARAMETER_TEXT, true, "What is wrong and how you know, in a sentence or two"}},
    run_flag,
};

static const struct tool *const tools[] = {
    &list_tool, &search_tool, &grep_tool,  &read_tool,   &source_tool, &edit_tool,  &create_tool,
    &move_tool, &delete_tool, &fetch_tool, &papers_tool, &flag_tool,   &check_tool,
};

static json_t *describe_tool(const struct tool *tool)
{
    json_t *properties = json_object();
    json_t *required = json_array();

    for (const struct parameter *each = tool->parameters; each->name; each++) {
        json_object_set_new(
            properties, each->name,
            json_pack("{ssss}", "type", type_names[each->type], "description", each->description));
        if (each->required)
            json_array_append_new(required, json_string(each->name));
    }
    return json_pack("{sssss{sssoso}}", "name", tool->name, "description", tool->description,
                     "parameters", "type", "object", "properties", properties, "required",
                     required);
}

json_t *tools_describe(struct arena *arena, const struct op *op)
{
    json_t *described = json_keep(arena, json_array());

    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (op->tools & tools[i]->flag)
            json_array_append_new(described, describe_tool(tools[i]));
    }
    return described;
}

static bool find_tool(const struct job *job, const char *name, const struct tool **out,
                      struct error *err)
{
    struct strings offered = {0};

    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (!(job->op->tools & tools[i]->flag))
            continue;
        *out = tools[i];
        if (text_equal(tools[i]->name, name))
            return true;
        PUSH(job->arena, &offered, tools[i]->name);
    }
    error_set(err, "this op has no tool named `%s`", name);
    error_hint(err, "use one of: %s", strings_join(job->arena, &offered, ", "));
    return false;
}

/* Small models quote their numbers and switches. */
static json_t *unquote(struct arena *arena, const struct parameter *parameter, json_t *value)
{
    if (parameter->type == PARAMETER_TEXT || !json_is_string(value))
        return value;

    json_t *plain = json_loads(json_string_value(value), JSON_DECODE_ANY, NULL);

    return plain ? json_keep(arena, plain) : value;
}

static bool fits(const struct parameter *parameter, const json_t *value)
{
    if (parameter->type == PARAMETER_NUMBER)
        return json_is_integer(value) && json_integer_value(value) >= 0;
    return parameter->type == PARAMETER_SWITCH ? json_is_boolean(value) : json_is_string(value);
}

static bool check_arguments(struct arena *arena, const struct tool *tool, json_t *arguments,
                            struct error *err)
{
    struct strings known = {0};
    const char *key;
    json_t *value;

    for (const struct parameter *each = tool->parameters; each->name; each++)
        PUSH(arena, &known, each->name);
    json_object_foreach (arguments, key, value) {
        if (!strings_has(&known, key))
            return FAIL(err, "`%s` is not an argument of %s, which takes: %s", key, tool->name,
                        known.count ? strings_join(arena, &known, ", ") : "none");
    }
    for (const struct parameter *each = tool->parameters; each->name; each++) {
        value = unquote(arena, each, json_object_get(arguments, each->name));
        if (!value || json_is_null(value)) {
            if (each->required)
                return FAIL(err, "the argument `%s` is missing: %s", each->name, each->description);
        } else if (fits(each, value)) {
            json_object_set(arguments, each->name, value);
        } else {
            return FAIL(err, "the argument `%s` must be of type %s%s", each->name,
                        type_names[each->type],
                        each->type == PARAMETER_NUMBER ? ", and not negative" : "");
        }
    }
    return true;
}

static bool dispatch(struct use *use, const struct call *call, struct error *err)
{
    const struct tool *tool;
    json_error_t problem;

    if (!find_tool(use->job, call->name, &tool, err))
        return false;

    json_auto_t *arguments = json_loads(call->arguments, 0, &problem);

    if (!json_is_object(arguments))
        return FAIL_HINT(err, "call it again with one JSON object",
                         "the arguments are not a JSON object%s%s", arguments ? "" : ": ",
                         arguments ? "" : problem.text);
    use->arguments = arguments;
    return check_arguments(use->arena, tool, arguments, err) && tool->run(use, err);
}

void tools_run(struct toolbox *toolbox, struct call *call)
{
    struct arena *arena = toolbox->job->arena;
    struct buf out = {.arena = arena};
    struct use use = {.toolbox = toolbox, .job = toolbox->job, .arena = arena, .out = &out};
    struct error err = {0};

    call->failed = !dispatch(&use, call, &err);
    call->result = call->failed ? text_format(arena, "error: %s%s%s", err.message,
                                              *err.hint ? "\nnext: " : "", err.hint)
                                : buf_str(&out).ptr;
}
