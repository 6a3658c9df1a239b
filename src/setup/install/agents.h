/* Agents: each gets a skill, a hook and the MCP server, in the places that its row names. */
#pragma once

#include "setup/install/json_settings.h"

/* Paths are from the project's root, or from HOME. */
struct agent_product {
    const char *skills;
    const char *subagents; /* or NULL */
    const char *hooks;
    struct hook_shape hook;
    struct hook_shape stop_hook; /* where the agent takes context before it stops */
    const char *servers;
    const char *user_servers; /* when that differs under HOME */
    struct {
        const char *folder;
        const char *variable; /* when set, it names the folder to use in its place under HOME */
    } home;
    const char *project_variable; /* stands for the project's root in `servers`, or NULL */
    const char *next_step;
};

extern const struct agent_product claude_agent, codex_agent, cursor_agent, gemini_agent;

/* How the files that are written name groom. */
const char *plan_program(struct plan *plan);

MUST_USE bool plan_agent(struct plan *plan, const void *details, struct error *err);
