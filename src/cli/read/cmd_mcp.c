#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/searching.h"
#include "read/mcp/server.h"

/* Keeps one byte past the limit, so that the server can tell that a line was too long. */
static bool next_line(struct arena *arena, struct str *out)
{
    struct buf line = {.arena = arena};
    int byte;

    while ((byte = getchar()) != EOF && byte != '\n') {
        if (line.len <= MCP_LINE_LIMIT)
            buf_char(&line, (char)byte);
    }
    *out = buf_str(&line);
    return byte != EOF || line.len;
}

/* A project's settings name the wiki from its root, but an agent may start in any folder. */
static const char *find_from_above(struct arena *arena, const char *wiki)
{
    const char *folder = wiki ? path_real(arena, ".") : NULL;

    if (!folder || (dir_exists(wiki) && !text_equal(wiki, ".")))
        return wiki;
    for (; !text_equal(folder, "/"); folder = path_folder(arena, folder)) {
        if (file_exists(path_join(arena, path_join(arena, folder, wiki), CONFIG_FILE)))
            return path_join(arena, folder, wiki);
    }
    return wiki;
}

static int serve(struct cli *cli)
{
    if (cli_lacks_retriever(cli))
        return cli_hand_over(cli, "mcp");

    struct mcp_server server = {.reader = {.wiki = &cli->wiki,
                                           .options = {.long_lived = true},
                                           .arena = cli->arena,
                                           .retrieve = cli_chosen_retriever}};
    struct error err;

    if (!wiki_find(cli->arena, find_from_above(cli->arena, cli->folder), &cli->wiki, &err))
        return cli_fail(cli, &err);
    for (;;) {
        AUTO_ARENA struct arena *request = arena_new();
        struct str line;

        if (!next_line(request, &line))
            return EXIT_FINE;

        json_t *answer = mcp_answer(request, &server, line);

        if (answer)
            print_json(answer);
        if (fflush(stdout) != 0)
            return EXIT_TROUBLE;
    }
}

const struct command cmd_mcp = {
    .description =
        "Serves the tools search, read, brief, status, flag, note and check over MCP on\n"
        "stdin and stdout, until stdin ends. Each call counts as a consultation. An\n"
        "agent starts this itself; `groom install` tells it how.\n",
    .examples = "groom install claude\n"
                "groom -C docs mcp\n",
    .run = serve,
};
