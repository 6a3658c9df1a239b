/* Opening a repository: the kinds that need help, and those that are refused. */
#include "git/git_program.h"

#include <strings.h>

static const struct {
    const char *extension; /* as libgit2's error names it */
    const char *cause;
    const char *hint;
} refused_formats[] = {
    {"objectformat", "names its objects by SHA-256",
     "search and validate work here; for upkeep, keep the wiki in a SHA-1 repository"},
    {"object format", "names its objects by SHA-256", /* as libgit2 1.7 and later put it */
     "search and validate work here; for upkeep, keep the wiki in a SHA-1 repository"},
    {"refstorage", "keeps its refs in a reftable",
     "convert it with `git refs migrate --ref-format=files`"},
};

static bool explain_refusal(const struct wiki *wiki, struct error *err)
{
    const git_error *last = git_error_last();

    for (size_t i = 0; last && i < COUNT_OF(refused_formats); i++) {
        if (strstr(last->message, refused_formats[i].extension))
            return FAIL_HINT(err, refused_formats[i].hint,
                             "the repository at %s %s, which groom cannot write to",
                             wiki->repo_root, refused_formats[i].cause);
    }
    return FAIL_GIT(err, "cannot open the repository at %s", wiki->repo_root);
}

static int open_handle(struct repo *repo, bool check_owner)
{
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, check_owner);
    library_may_leak(true);
    int status = git_repository_open_ext(&repo->git, repo->wiki.repo_root,
                                         GIT_REPOSITORY_OPEN_NO_SEARCH, NULL);
    library_may_leak(false);
    return status;
}

/* libgit2 reports another user's repository as missing, and does not know `safe.directory=*`.
 * So git decides whether such a repository is trusted. */
static bool open_trusted(struct repo *repo, struct error *err)
{
    struct process ask = {.argv = (const char *[]){"rev-parse", "--git-dir", NULL}};
    const char *root = repo->wiki.repo_root;

    if (open_handle(repo, true) == 0)
        return true;
    if (open_handle(repo, false) < 0)
        return explain_refusal(&repo->wiki, err);
    if (program_git(repo->arena, &repo->wiki, ask, NULL, err))
        return true;
    error_set(err, "the repository at %s belongs to another user", root);
    error_hint(err, "if you trust it, run `git config --global --add safe.directory %s`",
               shell_quote(repo->arena, root));
    return false;
}

/* Gives libgit2 the settings that decide a file's bytes, from the files that it overlooks. */
static bool add_overlooked_config(struct repo *repo, struct error *err)
{
    const char *global = env_get("GIT_CONFIG_GLOBAL");
    const char *own = path_in_git_dir(repo->arena, repo, "config.worktree");
    AUTO(git_config) config = NULL;
    int status = git_repository_config(&config, repo->git);

    if (status >= 0 && global && file_exists(global))
        status = git_config_add_file_ondisk(config, global, GIT_CONFIG_LEVEL_GLOBAL, repo->git, 1);
    if (status >= 0 && file_exists(own) && setting_is_on(repo, "extensions.worktreeconfig"))
        status = git_config_add_file_ondisk(config, own, GIT_CONFIG_LEVEL_APP, repo->git, 1);
    if (status < 0)
        return FAIL_GIT(err, "cannot read git's configuration");
    return true;
}

/* The permission bits that core.sharedRepository asks for. */
static mode_t shared_bits(const char *value)
{
    static const struct {
        const char *word;
        mode_t bits;
    } words[] = {
        {"group", 0660}, {"true", 0660},  {"yes", 0660},       {"on", 0660}, {"1", 0660},
        {"all", 0664},   {"world", 0664}, {"everybody", 0664}, {"2", 0664},
    };

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(value, words[i].word) == 0)
            return words[i].bits;
    }
    return (mode_t)strtoul(value, NULL, 8) & 0666;
}

/* libgit2 creates objects and their folders under the umask alone. */
static void honour_sharing(struct repo *repo)
{
    AUTO(git_config) config = NULL;
    const char *value;

    if (git_repository_config_snapshot(&config, repo->git) < 0 ||
        git_config_get_string(&value, config, "core.sharedrepository") < 0)
        return;

    mode_t bits = shared_bits(value);

    umask(umask(077) & ~(bits | (bits & 0444) >> 2));
}

static void close_repo(void *object)
{
    struct repo *repo = object;

    git_odb_free(repo->objects);
    git_repository_free(repo->git);
}

bool repo_open(struct arena *arena, const struct wiki *wiki, struct repo **out, struct error *err)
{
    if (!wiki->repo_root) {
        error_set(err, "%s is not in a git repository", wiki->root);
        error_hint(err, "run `groom init %s` to create one", shell_quote(arena, wiki->root));
        return false;
    }

    struct repo *repo = NEW(arena, struct repo);

    *repo = (struct repo){.arena = arena, .wiki = *wiki};
    library_start();
    arena_defer(arena, close_repo, repo);
    if (!open_trusted(repo, err))
        return false;

    const char *work_tree = git_repository_workdir(repo->git);

    if (!work_tree || !text_equal(path_real(arena, work_tree), wiki->repo_root))
        return FAIL_HINT(err, "check core.bare and core.worktree with `git config --list`",
                         "%s is not the work tree of the repository in it", wiki->repo_root);
    if (git_repository_odb(&repo->objects, repo->git) < 0)
        return FAIL_GIT(err, "cannot read the objects of the repository at %s", wiki->repo_root);
    if (!add_overlooked_config(repo, err))
        return false;
    honour_sharing(repo);
    *out = repo;
    return true;
}
