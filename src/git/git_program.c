#include "git/git_program.h"

#include "base/unicode.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    GIT_SECONDS = 120,
    COMPLAINT_BYTES = 400,
};

/* A run that a git hook started inherits these, and they may describe another repository. */
static const char *const inherited_variables[] = {
    "GIT_DIR",        "GIT_WORK_TREE",        "GIT_COMMON_DIR",
    "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_CONFIG",
};

/* The child is not in the terminal's foreground group, so a prompt would stop it for good. */
static bool leave_terminal(void *context)
{
    (void)context;
    AUTO_FD int terminal = open("/dev/tty", O_RDWR | O_NOCTTY | O_CLOEXEC);

    if (terminal >= 0)
        ioctl(terminal, TIOCNOTTY);
    return true;
}

bool program_git(struct arena *arena, const struct wiki *wiki, struct process process,
                 struct str *out, struct error *err)
{
    struct strings words = {0};
    struct strings environment = {0};
    struct process_result result;

    PUSH(arena, &words, "git");
    for (const char *const *word = process.argv; *word; word++)
        PUSH(arena, &words, *word);
    PUSH(arena, &words, NULL);
    for (size_t i = 0; i < COUNT_OF(inherited_variables); i++)
        PUSH(arena, &environment, inherited_variables[i]);
    EACH (variable, &process.environment)
        PUSH(arena, &environment, *variable);

    process.argv = words.items;
    process.environment = environment;
    process.folder = wiki->repo_root;
    process.prepare = leave_terminal;
    if (process.seconds == 0)
        process.seconds = GIT_SECONDS;
    if (!process_run(arena, &process, &result, err))
        return false;
    if (result.timed_out)
        return FAIL(err, "git did not finish in %.0f seconds", process.seconds);
    if (result.status != 0)
        return FAIL(err, "git says: %s", text_excerpt(arena, result.errors, COMPLAINT_BYTES));
    if (out)
        *out = result.out;
    return true;
}

static int keep_setting(const git_config_entry *entry, void *context)
{
    struct repo *repo = context;

    map_put(&repo->settings, str_of(text_copy(repo->arena, entry->name)),
            text_copy(repo->arena, entry->value ? entry->value : "true"));
    return 0;
}

/* libgit2 skips `includeIf "hasconfig:..."` and git's variables, which is where people keep a
 * second identity and its signing key. It answers only where git is not installed. */
static void load_settings(struct repo *repo)
{
    struct process list = {.argv = (const char *[]){"config", "--list", "--null", NULL}};
    AUTO(git_config) config = NULL;
    struct str rest;
    struct str setting;
    struct error ignored;

    repo->settings.arena = repo->arena;
    if (!program_git(repo->arena, &repo->wiki, list, &rest, &ignored)) {
        if (git_repository_config_snapshot(&config, repo->git) == 0)
            git_config_foreach(config, keep_setting, repo);
        return;
    }
    while (str_next(&rest, '\0', &setting)) {
        const char *line_end = memchr(setting.ptr, '\n', setting.len);
        size_t key_length = line_end ? (size_t)(line_end - setting.ptr) : setting.len;

        map_put(&repo->settings, str_slice(setting, 0, key_length),
                line_end ? line_end + 1 : "true");
    }
}

const char *setting_text(struct repo *repo, const char *key)
{
    if (!repo->settings.arena)
        load_settings(repo);
    return map_get(&repo->settings, str_of(key));
}

bool setting_is_on(struct repo *repo, const char *key)
{
    const char *text = setting_text(repo, key);
    int on = 0;

    return text && git_config_parse_bool(&on, text) == 0 && on;
}
