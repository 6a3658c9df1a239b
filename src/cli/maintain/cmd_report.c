#include "base/file.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/report/report.h"
#include "corpus/page/page.h"

/* A device or a symlink is written to, where a plain file is replaced at once. */
static bool save(const char *path, struct str page, struct error *err)
{
    struct stat info;

    if (lstat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return file_write(path, page, err);
    return file_replace(path, page, err);
}

static int report(struct cli *cli)
{
    const char *path = cli_value(cli, "output");
    struct error err;
    struct str page;
    json_t *data;

    if (!path)
        path = wiki_state_path(cli->arena, &cli->wiki, "report.html");
    if (!*path || path_is_page(path) || dir_exists(path))
        return cli_usage(cli, "'%s' is not a name for an HTML file; try report.html", path);
    if (!report_gather(cli->arena, &cli->wiki, &cli->settings, &data, &err) ||
        !report_render(cli->arena, data, &page, &err))
        return cli_fail(cli, &err);
    if (text_equal(path, "-")) {
        print_str(page);
        return EXIT_FINE;
    }
    if (!save(path, page, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(json_pack("{so}", "path", json_text(path)));
    else
        print("%s\n", path);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"output", 'o', "FILE", "Write to FILE, or with - to standard output"},
    {0},
};

const struct command cmd_report = {
    .description = "Writes one self-contained HTML page, and prints its path: the link graph,\n"
                   "coloured by staleness and sized by reads; the agenda; health over time; and\n"
                   "the runs, with their diffs and costs. Neither the command nor the page uses\n"
                   "the network. Without --output the file goes with groom's local state, where\n"
                   "git does not see it.\n",
    .options = options,
    .examples = "groom report\n"
                "xdg-open \"$(groom report)\"\n"
                "groom report -o health.html\n",
    .needs = NEEDS_WIKI | NEEDS_SETTINGS | TAKES_JSON,
    .run = report,
};
