#include "setup/install/git_hook.h"

#include "base/path.h"
#include "base/process.h"
#include "git/repo.h"
#include "setup/install/agents.h"

#include <string.h>

#define SHEBANG "#!/bin/sh\n"

static bool is_shell_script(struct str first_line)
{
    struct str line = str_trim(first_line);

    return str_starts(line, "#!") && (str_ends(line, "sh") || str_find(line, str_of("sh -"))) &&
           !str_ends(line, "fish") && !str_ends(line, "csh");
}

/* It comes first, since a hook may end with `exec` or `exit`. Only findings stop a commit: a groom
 * that is missing or in trouble does not. */
static const char *own_line(struct plan *plan)
{
    return text_format(
        plan->arena, "if %s -C %s check --staged; then :; elif [ $? = 1 ]; then exit 1; fi # %s\n",
        shell_quote(plan->arena, plan_program(plan)),
        shell_quote(plan->arena, plan_wiki_path(plan)), plan_mark(plan));
}

bool plan_git_hook(struct plan *plan, const void *details, struct error *err)
{
    struct arena *arena = plan->arena;
    struct buf out = {.arena = arena};
    struct planned_file *file;
    struct repo *repo;
    struct str line;

    (void)details;
    plan->request.user = false;
    if (!repo_open(arena, plan->request.wiki, &repo, err))
        return false;
    plan->kept_folder = repo_hooks_folder(arena, repo);
    if (!plan_file(plan, path_join(arena, plan->kept_folder, "pre-commit"), "hook", &file, err))
        return false;
    if (plan->request.remove && !str_find(file->after, str_of(plan_mark(plan))))
        return true;

    struct str rest = file->after.len ? file->after : str_of(SHEBANG);

    if (!plan_next_line(&rest, &line) || !is_shell_script(line))
        return FAIL_HINT(err, "have it run `groom check --staged`", "%s is not a shell script",
                         file->path);
    buf_format(&out, "%.*s%s%s", STR_ARG(line), str_ends(line, "\n") ? "" : "\n",
               plan->request.remove ? "" : own_line(plan));
    while (plan_next_line(&rest, &line))
        if (!str_find(line, str_of(plan_mark(plan))))
            buf_add(&out, line);
    file->after = str_is(buf_str(&out), SHEBANG) ? (struct str){0} : buf_str(&out);
    file->executable = !file->before.ptr;
    return true;
}
