/* `groom install` and `groom uninstall`. */
#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/output.h"
#include "setup/install/install.h"

#define TARGETS "claude codex cursor gemini git-hook cron systemd launchd github gitlab"

static const char *shown_path(const struct cli *cli, const struct planned_file *file)
{
    const char *here = path_real(cli->arena, ".");
    const char *inside = file->path && here ? path_inside(here, file->path) : NULL;

    if (!file->path)
        return "your crontab";
    return inside ? inside : file->path;
}

/* The names go to stderr, so that a lone file can be redirected into place. */
static void print_preview(const struct cli *cli, const struct plan *plan)
{
    EACH (file, plan) {
        notice("%s, for %s:", file->what, shown_path(cli, file));
        print_str(file->after);
    }
}

static const char *action_on(const struct planned_file *file)
{
    if (!planned_file_changes(file))
        return "unchanged";
    if (!file->path || (file->before.ptr && file->after.ptr))
        return "updated";
    return file->after.ptr ? "created" : "removed";
}

static void print_result(const struct cli *cli, const struct plan *plan)
{
    struct table table = {.arena = cli->arena, .columns = 3};

    EACH (file, plan) {
        if (plan->request.remove && !planned_file_changes(file))
            continue;
        table_cell(&table, "%s", action_on(file));
        table_cell(&table, "%s", shown_path(cli, file));
        table_cell(&table, "%s", file->what);
    }
    if (!table.cells.count) {
        print("Nothing that `groom install` wrote for %s was found.\n", cli->wiki.root);
        return;
    }
    print_table(&table);
    EACH (note, &plan->notes)
        print("\n%s\n", *note);
}

/* A wiki that was moved or deleted is still named in the settings, so it can be uninstalled. */
static bool find_wiki(struct cli *cli, bool remove, struct error *err)
{
    struct arena *arena = cli->arena;
    const char *here = path_real(arena, ".");

    if (!remove || !here || !cli->folder || file_exists(cli->folder))
        return wiki_find(arena, cli->folder, &cli->wiki, err);

    const char *root = path_clean(arena, path_join(arena, here, cli->folder));
    const char *above = root;

    while (!dir_exists(above))
        above = path_folder(arena, above);
    if (!wiki_at(arena, above, &cli->wiki, err))
        return false;
    cli->wiki.root = path_join(arena, cli->wiki.root, path_inside(above, root));
    if (cli->wiki.repo_root)
        cli->wiki.prefix = path_inside(cli->wiki.repo_root, cli->wiki.root);
    return true;
}

static int wire(struct cli *cli, bool remove)
{
    struct plan plan = {
        .arena = cli->arena,
        .request = {.wiki = &cli->wiki,
                    .remove = remove,
                    .user = cli_switch(cli, "user"),
                    .preview = cli_switch(cli, "print"),
                    .source = cli_value(cli, "source"),
                    .revision = cli_value(cli, "revision")},
    };
    const struct install_target *target;
    struct error err;

    if (!install_find(cli->arguments.items[0], &target, &err))
        return cli_usage(cli, "%s", err.message);
    if (!find_wiki(cli, remove, &err))
        return cli_fail(cli, &err);
    if (!remove && !plan.request.preview && !cli->wiki.initialised) {
        error_set(&err, "%s is not set up for groom yet", cli->wiki.root);
        error_hint(&err, "run `groom init` on it first");
        return cli_fail(cli, &err);
    }
    if (!target->plan(&plan, target->details, &err) ||
        (!plan.request.preview && !install_apply(&plan, &err)))
        return cli_fail(cli, &err);
    if (plan.request.preview)
        print_preview(cli, &plan);
    else
        print_result(cli, &plan);
    return EXIT_FINE;
}

static int install(struct cli *cli)
{
    return wire(cli, false);
}

static int uninstall(struct cli *cli)
{
    return wire(cli, true);
}

static const struct option_spec install_options[] = {
    {"print", 0, NULL, "Show what groom would add, and change nothing"},
    {"user", 0, NULL, "For an agent: use your own settings, not the project's"},
    {"source", 0, "URL", "For CI: the git URL that groom is built from"},
    {"revision", 0, "REV", "For CI: groom's commit or tag (default: this build's)"},
    {0},
};

const struct command cmd_install = {
    .arguments = "TARGET",
    .min_arguments = 1,
    .max_arguments = 1,
    .description = "claude, codex, cursor and gemini get a skill, a hook that counts reads and\n"
                   "advises on edits, and the MCP server; Claude Code also gets a subagent.\n"
                   "git-hook runs `groom check` before each commit.\n"
                   "cron, systemd and launchd check every hour whether a run is due.\n"
                   "github and gitlab check each pull request, and keep one open with upkeep.\n\n"
                   "Your existing settings are kept, and it is safe to repeat. It also opts this\n"
                   "clone in to background runs.\n",
    .options = install_options,
    .examples = "groom install claude\n"
                "groom install git-hook\n"
                "groom install cron --print\n"
                "groom install codex --user\n",
    .words = TARGETS,
    .run = install,
};

static const struct option_spec uninstall_options[] = {
    {"user", 0, NULL, "Undo `groom install --user`"},
    {0},
};

const struct command cmd_uninstall = {
    .arguments = "TARGET",
    .min_arguments = 1,
    .max_arguments = 1,
    .description = "Takes out what `groom install TARGET` added for this wiki, and nothing else.\n"
                   "For a wiki that was moved or deleted, give its old path with -C.\n",
    .options = uninstall_options,
    .examples = "groom uninstall claude\n"
                "groom uninstall cron\n",
    .words = TARGETS,
    .run = uninstall,
};
