#include "git/remote.h"

#include "git/git_program.h"

#include <errno.h>

#define MIRROR "refs/groom/remote/"

enum {
    MAX_LOOKS = 4
};

bool remote_find(struct arena *arena, struct repo *repo, struct remote *out)
{
    CLEANUP(git_strarray_dispose) git_strarray names = {0};
    const char *name = "origin";

    library_may_leak(true);
    if (git_remote_list(&names, repo->git) == 0 && names.count == 1)
        name = text_copy(arena, names.strings[0]);
    library_may_leak(false);
    *out = (struct remote){name, setting_text(repo, text_format(arena, "remote.%s.url", name))};
    return out->url != NULL;
}

static bool call_remote(struct arena *arena, struct repo *repo, const char *const *argv,
                        struct str *out, struct error *err)
{
    /* An empty GIT_ASKPASS also keeps git from core.askPass and SSH_ASKPASS. */
    static const char *const no_prompts[] = {"GIT_TERMINAL_PROMPT=0",
                                             "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never",
                                             "GCM_INTERACTIVE=never"};
    struct process process = {.argv = argv};

    for (size_t i = 0; i < COUNT_OF(no_prompts); i++)
        PUSH(arena, &process.environment, no_prompts[i]);
    return program_git(arena, &repo->wiki, process, out, err);
}

static const char *mirror_of(struct arena *arena, const char *ref)
{
    return text_format(arena, MIRROR "%s", ref + strlen("refs/"));
}

static const char *branch_ref(struct arena *arena, const char *branch)
{
    return text_format(arena, "refs/heads/%s", branch);
}

/* Reads the lines of `git ls-remote --symref`: a value, a tab and a name. */
static struct map read_listing(struct arena *arena, struct str listing)
{
    struct map values = {.arena = arena};

    for (struct str line, value; str_next_line(&listing, &line);) {
        if (str_next(&line, '\t', &value) && !map_has(&values, line))
            map_put(&values, line, str_copy(arena, value));
    }
    return values;
}

static bool list_remote(struct arena *arena, struct repo *repo, const struct remote *remote,
                        const char *base_name, const char *usual_base, struct remote_tips *out,
                        struct error *err)
{
    static const char points_to[] = "ref: refs/heads/";
    const char *argv[] = {"ls-remote", "--symref",     "--",      remote->name,
                          "HEAD",      "refs/heads/*", LEASE_REF, NULL};
    struct str listing;

    if (!call_remote(arena, repo, argv, &listing, err))
        return false;

    struct map refs = read_listing(arena, listing);
    const char *head = map_get(&refs, str_of("HEAD"));

    if (!base_name)
        base_name = head && text_starts(head, points_to) ? head + strlen(points_to) : usual_base;
    *out = (struct remote_tips){
        .base_name = base_name,
        .base = base_name ? map_get(&refs, str_of(branch_ref(arena, base_name))) : NULL,
        .upkeep = map_get(&refs, str_of(UPKEEP_REF)),
        .lease = map_get(&refs, str_of(LEASE_REF)),
    };
    if (!out->base)
        return FAIL_HINT(err, "push it, or set `branch` in " CONFIG_FILE, "it has no %s",
                         base_name ? text_format(arena, "branch '%s'", base_name)
                                   : "default branch");
    return true;
}

/* Fetches the refs whose mirrors differ from `tips`. `current` says that none did. */
static bool update_mirrors(struct arena *arena, struct repo *repo, const struct remote *remote,
                           const struct remote_tips *tips, bool *current, struct error *err)
{
    static const char *const fetch[] = {"fetch",
                                        "--quiet",
                                        "--no-tags",
                                        "--no-prune",
                                        "--no-auto-gc",
                                        "--no-recurse-submodules",
                                        "--refmap=",
                                        "--no-write-fetch-head",
                                        "--"};
    const char *refs[] = {branch_ref(arena, tips->base_name), UPKEEP_REF, LEASE_REF};
    const char *commits[] = {tips->base, tips->upkeep, tips->lease};
    struct strings argv = {0};

    for (size_t i = 0; i < COUNT_OF(fetch); i++)
        PUSH(arena, &argv, fetch[i]);
    PUSH(arena, &argv, remote->name);
    *current = true;
    for (size_t i = 0; i < COUNT_OF(refs); i++) {
        const char *mirror = mirror_of(arena, refs[i]);

        if (text_equal(repo_ref(arena, repo, mirror), commits[i]))
            continue;
        if (commits[i])
            PUSH(arena, &argv, text_format(arena, "+%s:%s", refs[i], mirror));
        else if (!repo_set_ref(repo, mirror, NULL, err))
            return false;
        *current &= !commits[i];
    }
    PUSH(arena, &argv, NULL);
    return *current || call_remote(arena, repo, argv.items, NULL, err);
}

static bool mirrors_match(struct arena *arena, struct repo *repo, const struct remote_tips *tips)
{
    const char *base = mirror_of(arena, branch_ref(arena, tips->base_name));

    return text_equal(repo_ref(arena, repo, base), tips->base) &&
           text_equal(repo_ref(arena, repo, mirror_of(arena, UPKEEP_REF)), tips->upkeep) &&
           text_equal(repo_ref(arena, repo, mirror_of(arena, LEASE_REF)), tips->lease);
}

bool remote_fetch(struct arena *arena, struct repo *repo, const struct remote *remote,
                  const char *base_name, const char *usual_base, struct remote_tips *out,
                  struct error *err)
{
    for (int look = 0; look < MAX_LOOKS; look++) {
        bool current;

        if (!list_remote(arena, repo, remote, base_name, usual_base, out, err))
            break;
        /* A ref may move or go between the listing and the fetch. */
        if (!update_mirrors(arena, repo, remote, out, &current, err))
            continue;
        if (current || mirrors_match(arena, repo, out))
            return true;
        error_set(err, "its refs keep moving");
        err->code = EAGAIN;
    }
    error_prefix(err, "cannot fetch from '%s'", remote->name);
    return false;
}

struct remote_tips remote_last_seen(struct arena *arena, struct repo *repo,
                                    const struct remote *remote, const char *base_name,
                                    bool groom_fetches)
{
    const char *tracking = text_format(arena, "refs/remotes/%s/", remote->name);
    const char *theirs = repo_ref(arena, repo, text_format(arena, "%s%s", tracking, base_name));
    const char *ours = repo_ref(arena, repo, mirror_of(arena, branch_ref(arena, base_name)));
    bool ours_is_later = ours && (!theirs || repo_contains(repo, ours, theirs));

    return (struct remote_tips){
        .base_name = base_name,
        .base = ours_is_later ? ours : theirs,
        .upkeep = repo_ref(arena, repo,
                           groom_fetches ? mirror_of(arena, UPKEEP_REF)
                                         : text_format(arena, "%s" UPKEEP_BRANCH, tracking)),
        .lease = repo_ref(arena, repo, mirror_of(arena, LEASE_REF)),
    };
}

bool remote_push(struct arena *arena, struct repo *repo, const struct remote *remote,
                 const char *ref, const char *expected, const char *commit, struct error *err)
{
    /* A pre-push hook is skipped, because many stash or rewrite the files that the user is editing.
     */
    const char *argv[] = {
        "push",
        "--quiet",
        "--no-verify",
        "--no-follow-tags",
        "--no-signed",
        "--recurse-submodules=no",
        text_format(arena, "--force-with-lease=%s:%s", ref, expected ? expected : ""),
        "--",
        remote->name,
        text_format(arena, "%s:%s", commit ? commit : "", ref),
        NULL,
    };

    if (call_remote(arena, repo, argv, NULL, err))
        return repo_set_ref(repo, mirror_of(arena, ref), commit, err);
    error_prefix(err, "cannot push %s to '%s'", ref, remote->name);
    return false;
}
