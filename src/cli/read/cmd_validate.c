#include "validators/validate.h"

#include "base/path.h"
#include "cli/validation.h"
#include "fix/proof.h"

#include <sys/stat.h>

enum {
    LARGE_INDEX_BYTES = 150 << 10, /* about 1,500 files */
};

/* In a large repository, starting the program that reads history costs less than the risk of
 * reading all pages twice. */
static bool is_in_large_repository(const struct cli *cli)
{
    struct stat index;

    return cli->wiki.git_dir &&
           stat(path_join(cli->arena, cli->wiki.git_dir, "index"), &index) == 0 &&
           index.st_size > LARGE_INDEX_BYTES;
}

static int run(struct cli *cli)
{
    const char *format = cli_value(cli, "format");
    const struct snapshot *snapshot;
    struct findings findings;
    struct source source;
    struct error err;

    if (format && !text_equal(format, "text") && !text_equal(format, "json") &&
        !text_equal(format, "github"))
        return cli_usage(cli, "--format is text, json or github, not '%s'", format);
    if (cli_value(cli, "since") || is_in_large_repository(cli))
        return cli_hand_over(cli, "validate-history");
    if (!source_from_disk(cli->arena, &cli->wiki, &source, &err))
        return cli_fail(cli, &err);
    if (!snapshot_build(cli->arena, &source, NULL, &snapshot, &err) ||
        !validate(cli->arena, snapshot, date_today(), &findings, &err))
        return cli_fail(cli, &err);
    if (cli->wiki.repo_root && links_need_history(snapshot, &findings))
        return cli_hand_over(cli, "validate-history");
    links_weigh(snapshot, NULL, &findings);
    return validation_report(cli, snapshot, &findings);
}

const struct command cmd_validate = {
    .arguments = "",
    .description =
        "Checks every page as it is on disk: frontmatter, links and anchors, whether it\n"
        "can be reached from the index, required pages and canaries. Each finding has\n"
        "a file, a line and a fix. Exits with 1 when there is an error; warnings do not\n"
        "count. It needs no set-up, writes nothing and never starts a run.\n",
    .options = validation_options,
    .examples = "groom validate\n"
                "groom -C ~/notes validate --json\n"
                "groom validate --since origin/main --format github\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = run,
};
