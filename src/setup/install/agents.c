#include "setup/install/agents.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "setup/install/skill.h"
#include "setup/install/toml_settings.h"

const struct agent_product claude_agent = {
    .skills = ".claude/skills",
    .subagents = ".claude/agents",
    .hooks = ".claude/settings.json",
    .hook = {"PostToolUse", "Read|Grep|Glob|Bash|Skill|Edit|Write|MultiEdit", 5},
    .stop_hook = {"Stop", "", 20},
    .servers = ".mcp.json",
    .user_servers = ".claude.json",
    .home = {".claude", "CLAUDE_CONFIG_DIR"},
    .next_step = "Start Claude Code again, and approve the groom server when it asks.",
};

const struct agent_product codex_agent = {
    .skills = ".agents/skills",
    .hooks = ".codex/hooks.json",
    .hook = {"PostToolUse", "Bash|apply_patch", 5},
    .servers = ".codex/config.toml",
    .home = {".codex", "CODEX_HOME"},
    .next_step =
        "Start Codex again. It reads a project's settings only once you trust the project,\n"
        "and runs the hook only once you have trusted that too, under /hooks.",
};

const struct agent_product cursor_agent = {
    .skills = ".cursor/skills",
    .hooks = ".cursor/hooks.json",
    .hook = {"postToolUse", NULL, 5},
    .servers = ".cursor/mcp.json",
    .project_variable = "${workspaceFolder}",
    .next_step = "Reload Cursor, and turn on the groom server in its MCP settings.",
};

const struct agent_product gemini_agent = {
    .skills = ".gemini/skills",
    .hooks = ".gemini/settings.json",
    .hook = {"AfterTool",
             "read_file|glob|grep_search|search_file_content|run_shell_command|write_file|replace",
             5000},
    .servers = ".gemini/settings.json",
    .next_step = "Start Gemini CLI again.",
};

/* The bare name works for teammates too, so it is used whenever PATH finds this very groom. */
const char *plan_program(struct plan *plan)
{
    const char *self = program_groom(plan->arena);
    const char *found = program_find(plan->arena, "groom");

    if (found && text_equal(path_real(plan->arena, found), self))
        return "groom";
    if (!plan->request.remove)
        PUSH(
            plan->arena, &plan->notes,
            "This groom is not on your PATH, so the files name it by its full path. To share them,\n"
            "put it on the PATH and install again.");
    return self;
}

/* Where a path of the agent's row is. */
static const char *locate(const struct plan *plan, const struct agent_product *agent,
                          const char *path)
{
    const char *inside = plan->kept_folder ? path_inside(agent->home.folder, path) : NULL;

    if (plan->kept_folder && (inside || text_equal(path, agent->user_servers)))
        return path_join(plan->arena, plan->kept_folder, inside ? inside : path);
    return path_join(plan->arena, plan_base(plan), path);
}

static const char *skill_path(const struct plan *plan, const struct agent_product *agent,
                              const char *name)
{
    return text_format(plan->arena, "%s/%s/SKILL.md", locate(plan, agent, agent->skills), name);
}

static const char *servers_path(const struct plan *plan, const struct agent_product *agent)
{
    return locate(plan, agent,
                  plan->request.user && agent->user_servers ? agent->user_servers : agent->servers);
}

/* The wiki's path as the agent's servers name it. */
static const char *served_path(const struct plan *plan, const struct agent_product *agent)
{
    return path_join(plan->arena, str_of(agent->project_variable).ptr, plan_wiki_path(plan));
}

static bool file_says(const struct plan *plan, const char *path, const char *words)
{
    const char *text = file_read_note(plan->arena, path);

    return text && strstr(text, words);
}

/* The first wiki is "groom", and any other gets a name of its own. The server tells which is the
 * first once the user has made its skill their own. */
static const char *choose_name(const struct plan *plan, const struct agent_product *agent)
{
    const char *own = text_format(plan->arena, "groom-%s", plan_slug(plan));
    const char *skill = skill_path(plan, agent, "groom");
    const char *served = json_server_wiki(plan->arena, servers_path(plan, agent), "groom");
    bool taken = file_says(plan, skill, MARK_START)
                     ? !file_says(plan, skill, plan_mark(plan))
                     : served && !text_equal(served, served_path(plan, agent));

    return taken || file_exists(skill_path(plan, agent, own)) ? own : "groom";
}

static bool other_wiki_needs_hook(const struct plan *plan, const struct agent_product *agent,
                                  const char *name)
{
    struct strings skills;
    struct error ignored;

    if (!dir_list(plan->arena, locate(plan, agent, agent->skills), &skills, &ignored))
        return false;
    EACH (skill, &skills) {
        if (!text_equal(*skill, name) &&
            file_says(plan, skill_path(plan, agent, *skill), MARK_START))
            return true;
    }
    return false;
}

static bool plan_server(struct plan *plan, const struct agent_product *agent, const char *name,
                        const char *program, struct error *err)
{
    const char *path = servers_path(plan, agent);

    if (text_ends(path, ".toml"))
        return plan_toml_server(plan, path, name, program, err);
    return plan_json_server(plan, path, name, program, served_path(plan, agent), err);
}

static bool plan_texts(struct plan *plan, const struct agent_product *agent, const char *name,
                       const char *program, struct error *err)
{
    struct skill skill = {"", ""};

    if (!plan->request.remove && !skill_write(plan, name, program, &skill, err))
        return false;
    return plan_own_file(plan, skill_path(plan, agent, name), "skill", skill.text, err) &&
           (!agent->subagents ||
            plan_own_file(plan,
                          text_format(plan->arena, "%s/%s-brief.md",
                                      locate(plan, agent, agent->subagents), name),
                          "subagent", skill.subagent, err));
}

/* False when a hook that the user wrote stands in for groom's. */
static bool has_advising_hook(const struct plan *plan, const char *path)
{
    EACH (file, plan)
        if (text_equal(file->path, path))
            return file->after.ptr && str_find(file->after, str_of(" hook --advise"));
    return false;
}

bool plan_agent(struct plan *plan, const void *details, struct error *err)
{
    const struct agent_product *agent = details;
    const char *moved = agent->home.variable ? env_get(agent->home.variable) : NULL;

    if (plan->request.user && moved && *moved == '/')
        plan->kept_folder = path_clean(plan->arena, moved);

    const char *name = choose_name(plan, agent);
    const char *program = plan_program(plan);
    const char *hooks = locate(plan, agent, agent->hooks);
    bool keep_hook = plan->request.remove && other_wiki_needs_hook(plan, agent, name);

    if (!plan->request.remove)
        PUSH(plan->arena, &plan->notes, agent->next_step);
    return plan_texts(plan, agent, name, program, err) &&
           (keep_hook || plan_json_hook(plan, hooks, &agent->hook, program, err)) &&
           (keep_hook || !agent->stop_hook.event ||
            !(plan->request.remove || has_advising_hook(plan, hooks)) ||
            plan_json_hook(plan, hooks, &agent->stop_hook, program, err)) &&
           plan_server(plan, agent, name, program, err);
}
