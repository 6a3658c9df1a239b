#include "agenda/drift/dismissed.h"
#include "agenda/drift/drift.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/output.h"

static void print_drifts(const struct cli *cli, const struct drifts *drifts)
{
    struct findings certain = {.arena = cli->arena};
    struct findings likely = {.arena = cli->arena};

    EACH (drift, drifts)
        findings_add(drift->certain ? &certain : &likely, drift_finding(cli->arena, drift));
    print_findings(&certain);
    print_findings(&likely);
    EACH (note, &drifts->notes)
        notice("%s", *note);
    if (drifts->count == 0) {
        print("No page teaches a name or path that the code has lost%s.\n",
              drifts->notes.count ? ", as far as this clone shows" : "");
        return;
    }
    print("\n%s, %zu certain. To dismiss a false one: groom drift --dismiss NAME [--page PAGE]\n",
          text_counted(cli->arena, drifts->count, "finding"), certain.count);
}

static int dismiss(const struct cli *cli, const struct drift_input *input,
                   const struct drifts *drifts)
{
    const char *page = cli_value(cli, "page");
    struct dismissal dismissal = {cli_value(cli, "dismiss"),
                                  page ? path_clean(cli->arena, page) : NULL};
    struct dismissals wanted = {&dismissal, 1};
    struct dismissals earlier;
    struct error err;
    size_t count = 0;

    if (!dismissals_read(cli->arena, input->snapshot, &earlier, &err))
        return cli_fail(cli, &err);
    EACH (drift, drifts)
        count += dismissals_cover(&wanted, drift->page, drift->subject);
    if (count == 0 && !dismissals_cover(&earlier, dismissal.page, dismissal.subject))
        return cli_usage(cli, "`groom drift` has no finding about '%s'%s%s", dismissal.subject,
                         page ? " on " : "", page ? page : "");
    if (count > 0 && !dismissals_add(&cli->wiki, input->snapshot, dismissal, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(json_pack("{sI ss}", "dismissed", (json_int_t)count, "file", DISMISSED_FILE));
    else if (count == 0)
        print("That was dismissed already, in " DISMISSED_FILE ".\n");
    else
        print("Dismissed %s. Commit " DISMISSED_FILE ", so that upkeep and your team see it.\n",
              text_counted(cli->arena, count, "finding"));
    return EXIT_FINE;
}

/* Where no wiki was set up, all the markdown of the repository is one. */
static bool find_pages(struct cli *cli, struct error *err)
{
    struct error outside;
    struct wiki here;

    if (wiki_find(cli->arena, cli->folder, &cli->wiki, err))
        return true;
    return !cli->folder && text_starts(err->message, "no wiki found") &&
           wiki_at(cli->arena, ".", &here, &outside) && here.repo_root &&
           wiki_at(cli->arena, here.repo_root, &cli->wiki, err);
}

static int run(struct cli *cli)
{
    struct drift_input input = {.wiki = &cli->wiki, .progress = print_progress};
    struct drifts drifts;
    struct error err;

    if (cli_value(cli, "page") && !cli_value(cli, "dismiss"))
        return cli_usage(cli, "--page goes with --dismiss");
    if (!find_pages(cli, &err) || !repo_open(cli->arena, &cli->wiki, &input.repo, &err) ||
        !repo_head(cli->arena, input.repo, &input.commit, &err) ||
        !snapshot_from_disk(cli->arena, &cli->wiki, &input.snapshot, &err) ||
        !drift_find(cli->arena, &input, &drifts, &err))
        return cli_fail(cli, &err);
    if (cli_value(cli, "dismiss"))
        return dismiss(cli, &input, &drifts);
    if (cli->json)
        print_json(json_pack("{so so}", "findings", drifts_to_json(cli->arena, &drifts), "notes",
                             json_strings(&drifts.notes)));
    else
        print_drifts(cli, &drifts);

    bool fails = false;

    EACH (drift, &drifts)
        fails |= drift->certain && cli_switch(cli, "strict");
    return fails ? EXIT_FINDINGS : EXIT_FINE;
}

static const struct option_spec options[] = {
    {"strict", 0, NULL, "Exit with 1 when there is a certain finding"},
    {"dismiss", 0, "NAME", "Record that the findings about NAME are false"},
    {"page", 0, "PAGE", "Dismiss it on this page only"},
    {0},
};

const struct command cmd_drift = {
    .description = "Lists the paths, names, flags and keys that a page still teaches and that the\n"
                   "code has lost, each with the commit that removed it. It compares the pages on\n"
                   "disk with the code of the last commit, and needs no model and no `init`. The\n"
                   "first run reads the history; later ones read only the new commits.\n",
    .options = options,
    .examples = "groom drift\n"
                "groom drift -C docs --strict\n"
                "groom drift --dismiss retry_limit --page api.md\n",
    .needs = TAKES_JSON,
    .run = run,
};
