#include "setup/install/toml_settings.h"

#include "base/json.h"

/* A JSON string is a TOML string too. */
static const char *toml_string(struct arena *arena, const char *text)
{
    return json_line(arena, json_keep(arena, json_text(text))).ptr;
}

/* Without the spaces and quotes that a key may be written with. */
static const char *bare(struct arena *arena, struct str line)
{
    struct buf out = {.arena = arena};

    line = str_skip_bom(line);
    for (size_t i = 0; i < line.len; i++) {
        if (!strchr(" \t\r\"'", line.ptr[i]))
            buf_char(&out, line.ptr[i]);
    }
    return buf_str(&out).ptr;
}

/* `line` starts with that key, or with one under it. */
static bool opens(const char *line, const char *key)
{
    return text_starts(line, key) && line[strlen(key)] && strchr(".=]", line[strlen(key)]);
}

/* A second definition of a table would make the whole file invalid. */
static bool defines_server(struct arena *arena, struct str toml, const char *name)
{
    const char *table = text_format(arena, "[mcp_servers.%s", name);

    for (struct str written; str_next_line(&toml, &written);) {
        const char *line = bare(arena, written);

        if (opens(line, table) || opens(line, name) || opens(line, "mcp_servers"))
            return true;
    }
    return false;
}

/* Goes by tables, because Codex and the user add their own anywhere, and keys to groom's. */
static void revise_server(const struct plan *plan, struct planned_file *file, const char *name,
                          const char *command)
{
    struct arena *arena = plan->arena;
    const char *table = text_format(arena, "[mcp_servers.%s", name);
    struct buf out = {.arena = arena};
    struct str rest = file->after;
    const char *header = "";

    for (struct str written; plan_next_line(&rest, &written);) {
        const char *line = bare(arena, written);

        header = *line == '[' ? line : header;
        if (plan->request.remove) {
            if (!str_find(written, str_of(plan_mark(plan))) &&
                (!opens(header, table) || strchr("#\n", *line)))
                buf_add(&out, written);
        } else if (opens(header, table) && header[strlen(table)] == ']' && opens(line, "command")) {
            buf_format(&out, "%s%s", command, str_ends(written, "\r\n") ? "\r\n" : "\n");
        } else {
            buf_add(&out, written);
        }
    }
    file->after = (struct str){out.len ? out.ptr : NULL, out.len};
}

static void add_server(const struct plan *plan, struct planned_file *file, const char *name,
                       const char *command)
{
    struct arena *arena = plan->arena;
    struct str text = str_slice(file->after, 0, SIZE_MAX);
    const char *end = str_find(text, str_of("\r\n")) ? "\r\n" : "\n";

    file->after = str_of(
        text_format(arena, "%.*s%s# %s%s[mcp_servers.%s]%s%s%sargs = [\"-C\", %s, \"mcp\"]%s",
                    STR_ARG(text), text.len && !str_ends(text, "\n") ? end : "", plan_mark(plan),
                    end, name, end, command, end, toml_string(arena, plan_wiki_path(plan)), end));
}

bool plan_toml_server(struct plan *plan, const char *path, const char *name, const char *program,
                      struct error *err)
{
    struct arena *arena = plan->arena;
    const char *command = text_format(arena, "command = %s", toml_string(arena, program));
    struct planned_file *file;

    if (!plan_file(plan, path, "MCP server", &file, err))
        return false;

    bool defined = defines_server(arena, file->before, name);
    bool marked = str_find(file->before, str_of(plan_mark(plan)));

    if (marked && (defined || plan->request.remove))
        revise_server(plan, file, name, command);
    else if (defined)
        plan_leave_alone(plan, path, "server");
    else if (!plan->request.remove)
        add_server(plan, file, name, command);
    return true;
}
