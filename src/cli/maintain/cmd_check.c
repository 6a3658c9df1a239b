#include "agenda/affected/affected.h"
#include "cli/command.h"
#include "cli/output.h"

static void print_affected(const struct affected_pages *pages)
{
    size_t likely = 0;

    EACH (page, pages) {
        if (!page->likely)
            continue;
        if (likely++ == 0)
            print("This change may have made these pages wrong:\n");
        print_styled(STYLE_BOLD, "  %s:%d", page->path, page->line);
        print("%s%s\n", *page->section ? "  " : "", page->section);
        print_styled(STYLE_DIM, "    %s\n", page->reason);
    }
    if (likely == 0)
        print("No page is likely to be affected.\n");
}

static int run(struct cli *cli)
{
    struct own_change which = {cli_switch(cli, "staged"), cli_value(cli, "since")};
    struct findings findings = {.arena = cli->arena};
    struct changeset change;
    struct affected_query query = {.change = &change, .limit = AFFECTED_SHOWN};
    struct affected_pages affected;
    struct error err;

    if (which.staged && which.since)
        return cli_usage(cli, "give --staged or --since, not both");
    if (!repo_open(cli->arena, &cli->wiki, &query.repo, &err) ||
        !changeset_of_user(cli->arena, query.repo, which, &change, &err) ||
        !search_open(cli->arena, &cli->wiki, NULL, &query.index, &err) ||
        !affected_rank(cli->arena, &query, &affected, &err))
        return cli_fail(cli, &err);

    bool ok = cli_switch(cli, "strict") ? findings.count == 0
                                        : findings_count(&findings, SEVERITY_ERROR) == 0;

    if (cli->json)
        print_json(json_pack("{s:b, s:o, s:o}", "ok", ok, "findings", findings_to_json(&findings),
                             "affected", affected_to_json(&affected)));
    else
        print_affected(&affected);
    return ok ? EXIT_FINE : EXIT_FINDINGS;
}

const struct command cmd_check = {
    .arguments = "",
    .description =
        "Looks at your own change, by default the work tree against HEAD, and names the\n"
        "sections of the wiki that it has probably made wrong. It needs git, but no\n"
        "set-up and no model, and it never starts a run.\n",
    .options =
        (const struct option_spec[]){
            {"staged", 0, NULL, "Check what is staged for the next commit"},
            {"since", 0, "REV", "Check all that has changed since this branch left REV"},
            {"strict", 0, NULL, "Exit with 1 on any finding, and not only on an error"},
            {0},
        },
    .examples = "groom check\n"
                "groom -C docs check --staged\n"
                "groom check --since origin/main --json\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = run,
};
