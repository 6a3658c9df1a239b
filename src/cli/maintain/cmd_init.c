#include "base/path.h"
#include "base/process.h"
#include "cli/command.h"
#include "cli/output.h"
#include "config/policy.h"
#include "corpus/text/tokens.h"
#include "read/launch/launch.h"
#include "setup/init.h"

static const struct {
    const char *name;
    const char *verb;
} kinds[] = {
    [SETUP_SCAFFOLDED] = {"scaffolded", "Started a wiki in"},
    [SETUP_ADOPTED] = {"adopted", "Adopted the pages in"},
    [SETUP_JOINED] = {"joined", "Opted in to upkeep of the wiki in"},
};

/* With no folder named, a wiki nearby counts only if the user is in it or in its repository:
 * the one in a neighbouring folder is not what `mkdir new; cd new; groom init` means. */
static const char *choose_folder(const struct cli *cli)
{
    struct wiki nearest;
    struct wiki here;
    struct error ignored;

    if (cli->arguments.count > 0)
        return path_join(cli->arena, cli->folder ? cli->folder : "", cli->arguments.items[0]);
    if (cli->folder || env_get("GROOM_CORPUS"))
        return cli->folder ? cli->folder : env_get("GROOM_CORPUS");
    if (wiki_at(cli->arena, ".", &here, &ignored) &&
        wiki_find(cli->arena, NULL, &nearest, &ignored) &&
        (here.repo_root ? text_equal(here.repo_root, nearest.repo_root)
                        : path_inside(nearest.root, here.root) != NULL))
        return nearest.root;
    return ".";
}

static void print_as_json(const struct setup *setup)
{
    print_json(json_pack("{s:s, s:o, s:b, s:o, s:o, s:o, s:s, s:I, s:I, s:I, s:o}", "action",
                         kinds[setup->kind].name, "wiki", json_text(setup->wiki.root),
                         "created_repository", setup->created_repository, "written",
                         json_strings(&setup->written), "commit", json_text(setup->commit),
                         "branch", json_text(setup->branch), "profile", setup->profile, "pages",
                         (json_int_t)setup->pages, "errors", (json_int_t)setup->errors, "warnings",
                         (json_int_t)setup->warnings, "notes", json_strings(&setup->notes)));
}

static const char *describe_upkeep(struct arena *arena, const struct setup *setup)
{
    const char *obstacle = launch_obstacle(arena, &setup->wiki);

    if (obstacle)
        return text_format(arena, "by hand only, because %s", obstacle);
    return text_format(arena, "reads start it in the background, on %s",
                       setup->branch ? setup->branch : "the branch that you check out");
}

static void print_facts(struct arena *arena, const struct setup *setup)
{
    print("  profile  %s\n", setup->profile_described);
    print("  pages    %zu, with %s and %s\n", setup->pages,
          text_counted(arena, setup->errors, "error"),
          text_counted(arena, setup->warnings, "warning"));
    if (setup->written.count > 0)
        print("  wrote    %s\n", strings_join(arena, &setup->written, ", "));
    if (setup->commit)
        print("  commit   %.7s%s\n", setup->commit,
              setup->created_repository ? ", the first of a new git repository" : "");
    print("  upkeep   %s\n", describe_upkeep(arena, setup));
}

static void print_next_steps(struct arena *arena, const struct setup *setup, const char *folder)
{
    bool has_findings = setup->errors + setup->warnings > 0;
    const struct {
        bool useful;
        const char *command;
        const char *purpose;
    } steps[] = {
        {has_findings, "validate", "see the findings"},
        {has_findings, "run lint --dry-run", "preview what groom would repair"},
        {setup->kind == SETUP_SCAFFOLDED, "validate", "check the pages that you add"},
        {true, "search QUERY", "find a page"},
        {true, "install claude", "connect an agent (or codex, cursor, gemini)"},
    };
    struct table table = {.arena = arena, .columns = 2};
    struct error ignored;
    struct wiki nearest;
    bool found =
        wiki_find(arena, NULL, &nearest, &ignored) && text_equal(nearest.root, setup->wiki.root);
    const char *option = found ? "" : text_format(arena, "-C %s ", shell_quote(arena, folder));

    print_styled(STYLE_BOLD, "\nNext\n");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (!steps[i].useful)
            continue;
        table_cell(&table, "  groom %s%s", option, steps[i].command);
        table_cell(&table, "%s", steps[i].purpose);
    }
    print_table(&table);
}

static int run_init(struct cli *cli)
{
    const char *folder = choose_folder(cli);
    const char *title = cli_value(cli, "title");
    const char *deliver = cli_value(cli, "deliver");
    struct setup setup;
    struct error err;

    if (!*folder)
        return cli_usage(cli, "the folder's name is empty");
    if (title && str_trim(str_of(title)).len == 0)
        return cli_usage(cli, "--title is empty");
    if (deliver && !word_among(deliver, DELIVERIES))
        return cli_usage(cli, "--deliver is commit, branch or pull-request, not '%s'", deliver);
    if (!setup_wiki(cli->arena, folder, title, deliver, &setup, &err))
        return cli_fail(cli, &err);
    if (cli->json) {
        print_as_json(&setup);
        return EXIT_FINE;
    }
    print_styled(STYLE_BOLD, "%s %s\n", kinds[setup.kind].verb, setup.wiki.root);
    print_facts(cli->arena, &setup);
    EACH (note, &setup.notes)
        print_styled(STYLE_YELLOW, "%s%s\n", note == setup.notes.items ? "\n" : "", *note);
    print_next_steps(cli->arena, &setup, folder);
    return EXIT_FINE;
}

const struct command cmd_init = {
    .arguments = "[DIR]",
    .max_arguments = 1,
    .description = "Starts a wiki in DIR, or adopts the pages that are there without changing one\n"
                   "or asking for any frontmatter, and commits what it wrote. Outside git it\n"
                   "creates a repository in DIR, whose first commit includes the pages.\n"
                   "\n"
                   "Reads start upkeep only in a clone where this was run. It is safe to repeat.\n"
                   "Without DIR it takes this repository's wiki, or else the current folder.\n",
    .options =
        (const struct option_spec[]){
            {"title", 0, "TEXT", "The wiki's name (default: from its folder)"},
            {"deliver", 0, "MODE", "commit, or for a team branch or pull-request"},
            {0},
        },
    .examples = "groom init docs\n"
                "groom init handbook --title 'Team handbook'\n"
                "groom init\n",
    .needs = TAKES_JSON,
    .run = run_init,
};
