#include "cli/output.h"
#include "cli/searching.h"

static int flag(struct cli *cli)
{
    struct strings words = {.items = cli->arguments.items + 1, .count = cli->arguments.count - 1};
    const char *note = strings_join(cli->arena, &words, " ");
    struct reader reader = cli_reader(cli);
    const char *path;
    struct error err;

    if (!consult_flag(cli->arena, &reader, cli->arguments.items[0], note, &path, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(json_pack("{so so}", "flagged", json_text(path), "note", json_text(note)));
    else
        print(
            "Flagged %s. Readers are warned until it is updated or checked; see `groom agenda`.\n",
            path);
    return EXIT_FINE;
}

const struct command cmd_flag = {
    .arguments = "PAGE NOTE",
    .min_arguments = 2,
    .max_arguments = ANY_NUMBER,
    .description =
        "Reports that a page is wrong. Searches and reads in this clone then carry a\n"
        "warning, and the page goes to the top of the agenda. The note tells the next\n"
        "run where to look; it is neither an order nor evidence. Editing the section\n"
        "that it is about or the page's `updated` date clears the flag, as do a refresh\n"
        "and `groom confirm`.\n",
    .examples = "groom flag ops/deploy.md \"staging listens on 7420 now, not 7410\"\n"
                "groom flag deploy \"step 3 names a script that is gone\"\n",
    .needs = NEEDS_WIKI | TAKES_JSON | TAKES_TEXT,
    .run = flag,
};
