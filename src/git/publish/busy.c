#include "git/publish/busy.h"

#include <unistd.h>

enum {
    MAX_COMMAND_LINE_BYTES = 4 << 20
};

static const char *const head_movers[] = {"am",   "checkout", "cherry-pick", "commit", "merge",
                                          "pull", "rebase",   "reset",       "revert", "switch"};

static const char *head_mover_named(struct str word)
{
    for (size_t i = 0; i < COUNT_OF(head_movers); i++)
        if (str_is(word, head_movers[i]))
            return head_movers[i];
    return NULL;
}

static const char *head_mover_of(struct arena *arena, const char *pid)
{
    struct error gone;
    struct str rest, word;

    if (!file_read(arena, text_format(arena, "/proc/%s/cmdline", pid), MAX_COMMAND_LINE_BYTES,
                   &rest, &gone) ||
        !str_next(&rest, '\0', &word) || !text_equal(path_name(word.ptr), "git"))
        return NULL;
    for (bool is_value = false; str_next(&rest, '\0', &word);) {
        if (!is_value && !str_starts(word, "-"))
            return head_mover_named(word);
        is_value = !is_value && (str_is(word, "-c") || str_is(word, "-C") ||
                                 str_is(word, "--git-dir") || str_is(word, "--work-tree"));
    }
    return NULL;
}

/* 0 when there is none. */
static long parent_of(struct arena *arena, long pid)
{
    const char *status = file_read_note(arena, text_format(arena, "/proc/%ld/status", pid));
    const char *field = status ? strstr(status, "\nPPid:") : NULL;

    return field ? strtol(field + strlen("\nPPid:"), NULL, 10) : 0;
}

static bool is_ancestor(struct arena *arena, const char *pid)
{
    long wanted = strtol(pid, NULL, 10), above = getppid();

    while (above > 0 && above != wanted)
        above = parent_of(arena, above);
    return above == wanted;
}

const char *busy_command(const struct repo *repo)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct strings pids = {0};
    struct stat root, folder;
    struct error ignored;

    if (stat(repo->wiki.repo_root, &root) < 0 || !dir_list(arena, "/proc", &pids, &ignored))
        return NULL;
    /* Wherever git is started, it moves to the top of the work tree. */
    EACH (pid, &pids) {
        if (stat(text_format(arena, "/proc/%s/cwd", *pid), &folder) < 0 ||
            folder.st_dev != root.st_dev || folder.st_ino != root.st_ino)
            continue;

        const char *command = head_mover_of(arena, *pid);

        if (command && !is_ancestor(arena, *pid))
            return command;
    }
    return NULL;
}
