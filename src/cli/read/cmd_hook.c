#include "base/file.h"
#include "cli/command.h"
#include "read/hook/hook.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    EVENT_LIMIT = 64 << 20,
    PATIENCE_SECONDS = 2,
};

static void give_up(int number)
{
    (void)number;
    _exit(EXIT_FINE);
}

static int hook(struct cli *cli)
{
    struct error ignored;
    struct str event;

    if (isatty(STDIN_FILENO))
        return cli_usage(cli, "this command is for an agent, which sends it a tool event on stdin");
    /* The agent waits for its hook, so a stdin that never ends must not hold it. */
    signal(SIGALRM, give_up);
    alarm(PATIENCE_SECONDS);

    bool complete = fd_read_all(cli->arena, STDIN_FILENO, EVENT_LIMIT, &event, &ignored);

    alarm(0);

    const char *reply = complete ? hook_handle(cli->arena, event, cli_switch(cli, "advise")) : NULL;

    if (reply)
        (void)fputs(reply, stdout);
    return EXIT_FINE;
}

const struct command cmd_hook = {
    .description =
        "Reads an agent's tool event on stdin. When the tool or its shell command read a\n"
        "wiki, that counts as a consultation. It always exits 0, and prints nothing\n"
        "unless it is asked for advice. "
        "`groom install` makes the agent call it.\n",
    .options =
        (const struct option_spec[]){
            {"advise", 0, NULL,
             "Tell the agent of stale pages, and of what its edits lost or broke"},
            {0},
        },
    .examples =
        "groom install claude\n"
        "echo '{\"tool_name\":\"Read\",\"tool_input\":{\"path\":\"docs/a.md\"}}' | groom hook\n",
    .needs = NEVER_FAILS,
    .run = hook,
};
