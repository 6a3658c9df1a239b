#include "base/json.h"
#include "cli/output.h"
#include "cli/searching.h"

static json_t *reading_json(const struct reading *reading)
{
    return json_pack("{so so si so sb so* so*}", "path", json_text(reading->path), "section",
                     json_text(reading->section), "line", reading->line, "text",
                     json_str(reading->text), "stale", reading->stale != NULL, "stale_reason",
                     reading->stale ? json_text(reading->stale) : NULL, "backlinks",
                     reading->has_backlinks ? json_strings(&reading->backlinks) : NULL);
}

static int read_page(struct cli *cli)
{
    const char *name = strings_join(cli->arena, &cli->arguments, " ");
    struct reader reader = cli_reader(cli);
    struct reading reading;
    struct error err;

    if (!consult_read(cli->arena, &reader, name, cli_switch(cli, "backlinks"), &reading, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(reading_json(&reading));
    else
        print_str(reading_describe(cli->arena, &reading));
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"backlinks", 'b', NULL, "Also list the links to this page"},
    {0},
};

const struct command cmd_read = {
    .arguments = "PAGE[#SECTION]",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description =
        "Prints a page, or one section with its subsections. PAGE is a path, a file name\n"
        "or a title, in any letter case and with or without .md. SECTION is a heading's\n"
        "text or slug. PAGE:LINE, as search prints it, is the section at that line.\n",
    .options = options,
    .examples = "groom read ops/deploy.md\n"
                "groom read 'deploy#Roll back'\n"
                "groom read ops/deploy.md:41\n"
                "groom read glossary --backlinks\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = read_page,
};
