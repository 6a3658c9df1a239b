#include "setup/install/agent_checkup.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "setup/install/agents.h"

#include <string.h>

static const struct {
    const char *name;
    const struct agent_product *product;
    const char *reminder;
} agents[] = {
    {"claude", &claude_agent, ""},
    {"codex", &codex_agent, "; Codex runs the hook only once you have trusted it, under /hooks"},
    {"cursor", &cursor_agent, ""},
    {"gemini", &gemini_agent, ""},
};

/* What is wrong with an install, or NULL. */
static const char *fault_of(struct arena *arena, const char *hooks, const char *servers)
{
    if (!strstr(hooks, " hook --advise"))
        return "its hook counts reads, but gives no advice";
    if (strstr(hooks, "\"groom hook") && !program_find(arena, "groom"))
        return "its hook calls `groom`, which is not on the PATH";

    const char *end = strstr(hooks, "/groom hook");
    const char *start = end ? str_last((struct str){hooks, (size_t)(end - hooks)}, '"') : NULL;

    if (start && start[1] == '/' &&
        !file_exists(text_format(arena, "%.*s/groom", (int)(end - start - 1), start + 1)))
        return "its hook calls a groom that is no longer there";
    return strstr(servers, "groom") ? NULL : "it has the hook, but not the MCP server";
}

static void check_place(struct checkup *checkup, const char *base, bool is_home)
{
    struct arena *arena = checkup->arena;

    for (size_t i = 0; base && i < COUNT_OF(agents); i++) {
        const struct agent_product *product = agents[i].product;
        const char *servers =
            is_home && product->user_servers ? product->user_servers : product->servers;
        const char *hooks =
            str_of(file_read_note(arena, path_join(arena, base, product->hooks))).ptr;
        struct str served = str_of("");
        struct error absent;

        if (!strstr(hooks, "groom hook") && !strstr(hooks, "groom' hook"))
            continue;
        if (!file_read(arena, path_join(arena, base, servers), SIZE_MAX / 2, &served, &absent))
            served = str_of("");

        const char *fault = fault_of(arena, hooks, served.ptr);

        PUSH(arena, checkup,
             (struct diagnosis){
                 agents[i].name, fault ? HEALTH_WARNING : HEALTH_FINE,
                 fault ? fault : text_format(arena, "groom is installed%s", agents[i].reminder),
                 fault ? text_format(arena, "run `groom install %s%s` again", agents[i].name,
                                     is_home ? " --user" : "")
                       : ""});
    }
}

void doctor_check_agents(struct checkup *checkup, const char *folder)
{
    struct error none;
    struct wiki wiki;

    if (wiki_find(checkup->arena, folder, &wiki, &none))
        check_place(checkup, wiki.repo_root ? wiki.repo_root : wiki.root, false);
    check_place(checkup, env_get("HOME"), true);
}
