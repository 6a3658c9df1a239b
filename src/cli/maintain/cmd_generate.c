#include "base/file.h"
#include "cli/generate/generate.h"

enum {
    FRAME_LIMIT = 1 << 20
};

static const struct {
    const char *name;
    void (*print)(struct arena *arena);
} shells[] = {
    {"bash", print_bash_completion},
    {"zsh", print_zsh_completion},
    {"fish", print_fish_completion},
};

static int generate(struct cli *cli)
{
    const char *what = cli->arguments.items[0];
    struct error err;
    struct str frame;

    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        if (text_equal(shells[i].name, what)) {
            shells[i].print(cli->arena);
            return EXIT_FINE;
        }
    }
    if (!text_equal(what, "man") || cli->arguments.count < 2)
        return cli_usage(cli, "cannot generate '%s'", what);
    if (!file_read(cli->arena, cli->arguments.items[1], FRAME_LIMIT, &frame, &err))
        return cli_fail(cli, &err);
    print_man_page(cli->arena, frame);
    return EXIT_FINE;
}

const struct command cmd_generate = {
    .arguments = "bash|zsh|fish|man [FRAME]",
    .min_arguments = 1,
    .max_arguments = 2,
    .description = "For the build: prints a shell's completions, or the man page around FRAME.\n",
    .examples = "groom generate bash\n",
    .run = generate,
};
