#include "setup/team_setup.h"

#include "base/map.h"
#include "base/process.h"
#include "config/settings.h"
#include "git/remote.h"

enum {
    GIT_SECONDS = 10
};

struct str config_with_delivery(struct arena *arena, struct str config, const char *mode)
{
    const char *line_end = str_find(config, str_of("\r\n")) ? "\r\n" : "\n";
    struct buf out = {.arena = arena};
    bool is_set = false;

    for (struct str line; str_next_line(&config, &line);) {
        bool is_own = str_starts(line, "deliver:");

        if (is_own)
            buf_format(&out, "deliver: %s%s", mode, line_end);
        else
            buf_format(&out, "%.*s%s", STR_ARG(line), line_end);
        is_set |= is_own;
    }
    if (!is_set)
        buf_format(&out, "deliver: %s%s", mode, line_end);
    return buf_str(&out);
}

static bool has_several_authors(struct arena *arena, const struct wiki *wiki)
{
    const char *argv[] = {"git",          "-C", wiki->root, "log", "-n200", "--no-show-signature",
                          "--format=%aE", NULL};
    struct map authors = {.arena = arena};
    struct process_result result;
    struct error err;

    if (!process_run(arena, &(struct process){.argv = argv, .seconds = GIT_SECONDS}, &result, &err))
        return false;
    for (struct str line; str_next_line(&result.out, &line);)
        map_add(&authors, line);
    return authors.count > 1;
}

const char *delivery_advice(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                            const char *mode)
{
    struct settings settings;
    struct remote remote;
    struct error err;

    if (mode && !text_equal(mode, "commit"))
        return settings_load(arena, &settings, &err) && settings.push
                   ? NULL
                   : text_format(arena,
                                 "Upkeep stays on your " UPKEEP_BRANCH
                                 " until you let groom push it, with\n"
                                 "`push: true` in %s.",
                                 settings_path(arena));
    if (mode || !remote_find(arena, repo, &remote) || !has_several_authors(arena, wiki))
        return NULL;
    return "Several people work here, and groom would commit to your own branch. For one upkeep branch\n"
           "that the team reviews, run `groom init --deliver pull-request` (or `branch`).";
}
