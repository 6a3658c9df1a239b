#include "read/mcp/mcp_tools.h"

#include "base/process.h"
#include "base/unicode.h"
#include "read/launch/launch.h"

enum {
    MOST_PARAMETERS = 5,
    MOST_HITS = 50,
    MOST_BUDGET = 20000,
    REPLY_LIMIT = 80000, /* bytes; clients refuse more than about 25,000 tokens */
    COMMAND_SECONDS = 60,
};

struct mcp_parameter {
    const char *name;
    const char *type;
    bool required;
    const char *description;
};

struct mcp_call {
    struct arena *arena;
    struct reader *reader;
    const json_t *arguments;
};

struct mcp_tool {
    const char *name;
    const char *description;
    bool writes;
    bool (*run)(const struct mcp_call *call, struct str *out, struct error *err);
    struct mcp_parameter parameters[MOST_PARAMETERS + 1];
};

static size_t count_argument(const struct mcp_call *call, const char *name, size_t usual,
                             size_t most)
{
    double given = json_get_number(call->arguments, name);

    if (given < 1)
        return usual;
    return given < (double)most ? (size_t)given : most;
}

static struct search_query query_of(const struct mcp_call *call, const char *name)
{
    struct strings fields = {0};

    if (*str_of(json_get_text(call->arguments, "field")).ptr)
        PUSH(call->arena, &fields, json_get_text(call->arguments, "field"));
    return (struct search_query){
        .fields = fields,
        .forgiving = true,
        .text = json_get_text(call->arguments, name),
        .limit = count_argument(call, "limit", SEARCH_DEFAULT_LIMIT, MOST_HITS),
        .tag = json_get_text(call->arguments, "tag"),
        .path =
            place_filter(call->arena, call->reader->wiki, json_get_text(call->arguments, "path")),
    };
}

static bool call_search(const struct mcp_call *call, struct str *out, struct error *err)
{
    const struct search_query query = query_of(call, "query");
    struct hits hits;

    if (!consult_search(call->arena, call->reader, &query, &hits, err))
        return false;
    *out = hits_describe(call->arena, &hits);
    return true;
}

static bool call_read(const struct mcp_call *call, struct str *out, struct error *err)
{
    struct reading reading;

    if (!consult_read(call->arena, call->reader, json_get_text(call->arguments, "page"),
                      json_is_true(json_object_get(call->arguments, "backlinks")), &reading, err))
        return false;
    *out = reading_describe(call->arena, &reading);
    return true;
}

static bool call_brief(const struct mcp_call *call, struct str *out, struct error *err)
{
    const struct search_query question = query_of(call, "question");
    struct brief brief;

    if (!consult_brief(call->arena, call->reader, &question,
                       count_argument(call, "budget", BRIEF_DEFAULT_BUDGET, MOST_BUDGET), &brief,
                       err))
        return false;
    *out = brief.text;
    return true;
}

/* In a process of its own, because it needs git. */
static bool call_command(const struct mcp_call *call, const char *name, struct str *out,
                         struct error *err)
{
    const struct wiki *wiki = call->reader->wiki;
    const char *argv[] = {program_maintain(call->arena), "-C", wiki->root, name, NULL};
    struct process_result result;

    if (!process_run(call->arena, &(struct process){.argv = argv, .seconds = COMMAND_SECONDS},
                     &result, err))
        return false;
    *out = result.out;
    return out->len || FAIL(err, "`groom %s` failed: %s", name, result.errors.ptr);
}

static bool call_status(const struct mcp_call *call, struct str *out, struct error *err)
{
    bool answered = call_command(call, "status", out, err);

    launch(call->arena, call->reader->wiki, NULL);
    return answered;
}

static bool call_check(const struct mcp_call *call, struct str *out, struct error *err)
{
    return call_command(call, "check", out, err);
}

static bool call_flag(const struct mcp_call *call, struct str *out, struct error *err)
{
    const char *path;

    if (!consult_flag(call->arena, call->reader, json_get_text(call->arguments, "page"),
                      json_get_text(call->arguments, "note"), &path, err))
        return false;
    *out = str_of(text_format(
        call->arena, "Flagged %s. Readers now see your note, and upkeep will check the page.\n",
        path));
    return true;
}

static bool call_note(const struct mcp_call *call, struct str *out, struct error *err)
{
    struct note note;

    *out = str_of("Noted. " NOTE_PROMISE "\n");
    return consult_note(call->arena, call->reader, json_get_text(call->arguments, "text"),
                        json_get_text(call->arguments, "page"), &note, err);
}

static const struct mcp_tool tools[] = {
    {"search",
     "Find the wiki's pages on a subject. Use it before grep, and before answering from memory. "
     "Takes a plain question, keywords, an exact identifier or a \"quoted phrase\". Gives each "
     "page's path, best section and snippet, and warns when a page is stale.",
     false,
     call_search,
     {{"query", "string", true, "A question or keywords"},
      {"limit", "integer", false, "How many pages; 5 unless given, at most 50"},
      {"tag", "string", false, "Only pages with this tag"},
      {"path", "string", false, "Only pages in this folder, or matching this pattern"},
      {"field", "string", false, "Only pages whose frontmatter has this KEY=VALUE"}}},
    {"read",
     "Read one wiki page, or just one section of it. Use it after search, when the snippet is not "
     "enough. A section costs far fewer tokens than its page.",
     false,
     call_read,
     {{"page", "string", true, "PATH, PATH#SECTION, or PATH:LINE as search gave it"},
      {"backlinks", "boolean", false, "Also list the pages that link to it"}}},
    {"brief",
     "Get the passages that best answer a question, from across the wiki, each with its origin, in "
     "one call. Use it when you want the answer rather than a list of pages.",
     false,
     call_brief,
     {{"question", "string", true, "What you need to know"},
      {"budget", "integer", false, "Tokens to spend; 1500 unless given, at most 20000"},
      {"tag", "string", false, "Only pages with this tag"},
      {"path", "string", false, "Only pages in this folder, or matching this pattern"},
      {"field", "string", false, "Only pages whose frontmatter has this KEY=VALUE"}}},
    {"status",
     "See the wiki's health: its errors, its last upkeep run, and changes that wait for review. Use "
     "it when asked about the wiki itself, not to look up facts.",
     false,
     call_status,
     {{0}}},
    {"flag",
     "Report that a wiki page is wrong or out of date. Use it when the code or another source "
     "contradicts the page. It edits nothing: later readers are warned, and upkeep checks the page.",
     true,
     call_flag,
     {{"page", "string", true, "The page's path"},
      {"note", "string", true, "What is wrong, and how you know"}}},
    {"note",
     "Record something that you learnt and the wiki does not say, such as a cause, a limit or a "
     "step. It edits nothing: search shows it as unverified, and upkeep works it into a page.",
     true,
     call_note,
     {{"text", "string", true, "One fact in a few sentences, with the file or URL that shows it"},
      {"page", "string", false, "The page where it belongs, if you know"}}},
    {"check",
     "See what the uncommitted changes do to the wiki: the facts that they alter or lose, the links "
     "that they break, and the pages that changed code makes wrong. Use it before you finish.",
     false,
     call_check,
     {{0}}},
};

static json_t *input_schema(const struct mcp_tool *tool)
{
    json_t *properties = json_object();
    json_t *required = json_array();

    for (const struct mcp_parameter *parameter = tool->parameters; parameter->name; parameter++) {
        json_object_set_new(
            properties, parameter->name,
            json_pack("{ss ss}", "type", parameter->type, "description", parameter->description));
        if (parameter->required)
            json_array_append_new(required, json_string(parameter->name));
    }
    return json_pack("{ss so so}", "type", "object", "properties", properties, "required",
                     required);
}

json_t *mcp_tools_list(void)
{
    json_t *list = json_array();

    for (const struct mcp_tool *tool = tools; tool < tools + COUNT_OF(tools); tool++) {
        json_t *hints = json_pack("{sb sb sb}", "readOnlyHint", !tool->writes, "destructiveHint",
                                  false, "openWorldHint", false);

        json_array_append_new(list, json_pack("{ss ss so so}", "name", tool->name, "description",
                                              tool->description, "inputSchema", input_schema(tool),
                                              "annotations", hints));
    }
    return list;
}

static bool has_type(const json_t *value, const char *type)
{
    if (text_equal(type, "integer"))
        return json_number_value(value) >= 1;
    return text_equal(type, "string") ? json_is_string(value) : json_is_boolean(value);
}

static bool check_arguments(const struct mcp_tool *tool, const json_t *arguments, struct error *err)
{
    for (const struct mcp_parameter *parameter = tool->parameters; parameter->name; parameter++) {
        const json_t *value = json_object_get(arguments, parameter->name);
        bool given = value && !json_is_null(value);

        if (given ? !has_type(value, parameter->type) : parameter->required)
            return FAIL(err, "'%s' must be a %s%s (%s)", parameter->name,
                        text_equal(parameter->type, "integer") ? "positive " : "", parameter->type,
                        parameter->description);
    }
    return true;
}

static json_t *text_result(struct arena *arena, struct str text, bool failed)
{
    struct str kept = utf8_prefix(text, REPLY_LIMIT);

    if (kept.len < text.len)
        kept = str_of(text_format(
            arena, "%.*s\n[%zu more bytes left out: read one section, as PATH#SECTION]\n",
            STR_ARG(kept), text.len - kept.len));
    return json_pack("{s[{ss so}] sb}", "content", "type", "text", "text", json_str(kept),
                     "isError", failed);
}

json_t *mcp_tools_call(struct arena *arena, struct reader *reader, const char *name,
                       const json_t *arguments)
{
    const struct mcp_call call = {arena, reader, arguments};
    struct error err;
    struct str text;

    for (const struct mcp_tool *tool = tools; tool < tools + COUNT_OF(tools); tool++) {
        if (!text_equal(tool->name, name))
            continue;
        if (check_arguments(tool, arguments, &err) && tool->run(&call, &text, &err))
            return text_result(arena, text, false);
        return text_result(
            arena, str_trim(str_of(text_format(arena, "%s\n%s", err.message, err.hint))), true);
    }
    return NULL;
}
