/* libexec/groom/groom-maintain: every command, with git and the network. */
#include "base/process.h"
#include "cli/dispatch.h"
#include "cli/searching.h"
#include "config/env_file.h"
#include "read/launch/launch.h"
#include "search/dense/chosen.h"

#include <signal.h>

#define GROUP(title) {NULL, title, NULL},
#define READ(id, name, summary) {name, summary, &cmd_##id},
#define MAINTAIN READ

const struct command_row command_rows[] = {
#include "cli/commands.def"
    {0},
};

static bool retrieve(struct arena *arena, const struct reader *reader,
                     const struct search_query *query, struct hits *out)
{
    return dense_retrieve_chosen(arena, reader->wiki, reader->index, query, out);
}

int main(int argc, char **argv)
{
    /* A file size limit must fail the write, like a full disk, and not end a publish halfway. */
    signal(SIGXFSZ, SIG_IGN);
    /* What a maintainer starts gets only the keys that groom has given it. */
    if (!env_get(INSIDE_RUN_VARIABLE))
        env_file_load();
    cli_chosen_retriever = retrieve;
    return cli_main(argc, argv);
}
