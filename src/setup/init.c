#include "setup/init.h"

#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "corpus/sites/site.h"
#include "fix/proof.h"
#include "git/history.h"
#include "git/publish/publish.h"
#include "git/remote.h"
#include "read/launch/state.h"
#include "run/find_run.h"
#include "setup/site_notes.h"
#include "setup/team_setup.h"
#include "setup/template.h"
#include "validators/validate.h"

#include <strings.h>
#include <unistd.h>

enum {
    MAX_TITLE_BYTES = 200,
    PUBLISH_TRIES = 3,
};

struct plan {
    struct arena *arena;
    struct setup *setup;
    const char *title;
    const char *deliver;
    const struct snapshot *found; /* the folder as it was */
    struct repo *repo;
};

/* A folder called docs or wiki is better known by its project's name. */
static const char *default_title(struct arena *arena, const struct wiki *wiki)
{
    static const char *const generic[] = {"docs", "doc", "wiki", "content", "src"};
    const char *name = path_name(wiki->root);

    for (size_t i = 0; *wiki->prefix && i < COUNT_OF(generic); i++) {
        if (strcasecmp(name, generic[i]) == 0)
            return path_name(path_folder(arena, wiki->root));
    }
    return *name ? name : "Wiki";
}

static const char *choose_title(const struct plan *plan)
{
    const char *title = plan->title ? plan->title : default_title(plan->arena, &plan->setup->wiki);

    return text_excerpt(plan->arena, text_printable(plan->arena, str_of(title)), MAX_TITLE_BYTES);
}

static bool in_other_repository(struct arena *arena, const char *root, const char *path)
{
    while (*(path = path_folder(arena, path))) {
        if (file_exists(text_format(arena, "%s/%s/.git", root, path)))
            return true;
    }
    return false;
}

/* Hidden files are where tools keep their own state and keys, but for these few. */
static bool belongs_in_first_commit(struct arena *arena, const char *root, const char *path)
{
    static const char *const shared[] = {".gitignore", ".gitattributes", ".gitkeep", ".pages"};

    if (in_other_repository(arena, root, path))
        return false;
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        if (text_equal(path_name(path), shared[i]))
            return !path_is_hidden(path_folder(arena, path));
    }
    return !path_is_hidden(path);
}

/* Runs see only what is committed, and a config file ends the detection of an original GROOM
 * wiki. Where either would change the profile, the config names it. */
static bool profile_needs_naming(const struct plan *plan)
{
    const char *marker = plan->found->site.marker;
    const struct snapshot *committed;
    const char *head;
    struct error ignored;

    if (!marker || text_equal(marker, CANARIES_FILE))
        return marker != NULL;
    if (!plan->repo)
        return path_is_hidden(marker);
    return !repo_head(plan->arena, plan->repo, &head, &ignored) || !head ||
           !repo_snapshot(plan->arena, plan->repo, head, NULL, &committed, &ignored) ||
           committed->profile != plan->found->profile;
}

/* The files at the repository's root that people and agents read first. */
static struct strings files_to_include(const struct plan *plan)
{
    static const char *const usual[] = {"README.md", "AGENTS.md", "CLAUDE.md", "CONTRIBUTING.md"};
    const struct wiki *wiki = &plan->setup->wiki;
    const char *top = path_relative(plan->arena, wiki->prefix, "");
    struct strings found = {0};

    if (!plan->repo || !*wiki->prefix)
        return found;

    const struct source *source = plan->found->source;
    struct strings names = source->names(source->context, plan->arena, top);

    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        EACH (name, &names) {
            const char *path = path_join(plan->arena, top, *name);

            if (strcasecmp(*name, usual[i]) == 0 && !repo_ignores(plan->repo, path) &&
                snapshot_kind(plan->found, path) == FILE_REGULAR)
                PUSH(plan->arena, &found, path);
        }
    }
    return found;
}

static struct edits files_to_write(const struct plan *plan)
{
    const struct setup *setup = plan->setup;
    struct template_values values = {.title = choose_title(plan),
                                     .include = files_to_include(plan)};
    struct edits wanted = {0};

    struct str config;

    if (setup->kind == SETUP_JOINED && plan->deliver &&
        !text_equal(plan->deliver, plan->found->policy.deliver) &&
        snapshot_read(plan->arena, plan->found, CONFIG_FILE, &config))
        PUSH(plan->arena, &wanted,
             (struct edit){CONFIG_FILE, config_with_delivery(plan->arena, config, plan->deliver)});
    if (setup->kind == SETUP_JOINED)
        return wanted;
    if (setup->kind == SETUP_SCAFFOLDED)
        values.profile = "groom";
    else if (profile_needs_naming(plan))
        values.profile = plan->found->profile->name;

    struct edits all = template_files(plan->arena, &values);

    EACH (file, &all) {
        if (plan->deliver && text_equal(file->path, CONFIG_FILE))
            file->bytes = config_with_delivery(plan->arena, file->bytes, plan->deliver);
        if ((setup->kind == SETUP_SCAFFOLDED || text_equal(file->path, CONFIG_FILE)) &&
            snapshot_kind(plan->found, file->path) == FILE_ABSENT)
            PUSH(plan->arena, &wanted, *file);
    }
    return wanted;
}

static const char *commit_message(const struct setup *setup)
{
    if (setup->kind == SETUP_JOINED)
        return "groom: set how upkeep is delivered\n\nWritten by `groom init`.\n";
    return setup->kind == SETUP_SCAFFOLDED
               ? "groom: start a wiki\n\nWritten by `groom init`.\n"
               : "groom: adopt the wiki\n\nWritten by `groom init`, which changes no page.\n";
}

static bool publish_files(struct plan *plan, const struct edits *files, struct error *err)
{
    AUTO_ARENA struct arena *locked = arena_new();
    struct setup *setup = plan->setup;
    enum publish_result result = PUBLISH_MOVED;

    if (*setup->wiki.prefix && repo_ignores(plan->repo, "")) {
        error_set(err, "git ignores %s, so its pages cannot be committed", setup->wiki.root);
        error_hint(err, "take it out of .gitignore, or run `git init` in it first");
        return false;
    }
    if (!state_lock_run(locked, &setup->wiki, err))
        return false;
    for (int tries = 0; result == PUBLISH_MOVED && tries < PUBLISH_TRIES; tries++) {
        const char *head;

        if (!repo_head(plan->arena, plan->repo, &head, err) ||
            !repo_commit(plan->arena, plan->repo, head, files, commit_message(setup),
                         &setup->commit, err))
            return false;
        result = publish(plan->repo, repo_branch(plan->arena, plan->repo), &setup->commit, err);
    }
    return result == PUBLISH_DONE;
}

static void remove_written(const struct plan *plan, const struct edits *files)
{
    const char *root = plan->setup->wiki.root;

    EACH (file, files)
        unlink(path_join(plan->arena, root, file->path));
    rmdir(path_join(plan->arena, root, "_meta"));
}

static bool create_repository(struct plan *plan, const struct edits *files, struct error *err)
{
    struct setup *setup = plan->setup;
    const char *root = setup->wiki.root;
    const char *home = env_get("HOME");
    struct strings paths = {0};
    bool written = true;

    if (text_equal(root, "/") || (home && text_equal(root, path_real(plan->arena, home))))
        return FAIL_HINT(err, "name the wiki's own folder, as in `groom init notes`",
                         "groom will not make a git repository of all of %s", root);
    EACH (file, &plan->found->files) {
        if (belongs_in_first_commit(plan->arena, root, file->path))
            PUSH(plan->arena, &paths, file->path);
    }
    EACH (file, files) {
        PUSH(plan->arena, &paths, file->path);
        written = written && file_write(path_join(plan->arena, root, file->path), file->bytes, err);
    }
    if (!written || !repo_create(&setup->wiki, &paths, commit_message(setup), err)) {
        remove_written(plan, files);
        return false;
    }
    setup->created_repository = true;
    return wiki_at(plan->arena, root, &setup->wiki, err) &&
           repo_open(plan->arena, &setup->wiki, &plan->repo, err) &&
           repo_head(plan->arena, plan->repo, &setup->commit, err);
}

/* A repeat on a topic branch must not make that the branch which groom commits to. */
static bool opt_in(struct plan *plan, const struct policy *policy, struct error *err)
{
    struct setup *setup = plan->setup;
    const char *branch = state_opt_in_branch(plan->arena, &setup->wiki);
    const char *tip;

    if (!branch || !branch_tip(plan->arena, plan->repo, branch, &tip, err))
        branch = repo_branch(plan->arena, plan->repo);
    if (!state_opt_in(&setup->wiki, branch, err))
        return false;
    setup->branch = wiki_branch(plan->arena, &setup->wiki, policy, plan->repo);
    return true;
}

static void note_error(const struct plan *plan, const char *lead, const struct error *err)
{
    PUSH(plan->arena, &plan->setup->notes,
         text_format(plan->arena, "%s: %s%s%s.", lead, err->message, *err->hint ? "; " : "",
                     err->hint));
}

static void note_uncommitted(const struct plan *plan, const struct snapshot *snapshot)
{
    struct strings dirty;
    struct error err;
    size_t pages = 0;

    if (!repo_dirty(plan->arena, plan->repo, &dirty, &err))
        return;
    EACH (path, &dirty)
        pages += snapshot_page(snapshot, *path) != NULL;
    if (pages > 0)
        PUSH(plan->arena, &plan->setup->notes,
             text_format(plan->arena, "Upkeep leaves %s alone until you commit %s.",
                         text_counted(plan->arena, pages, "uncommitted page"),
                         pages == 1 ? "it" : "them"));
    if (strings_has(&dirty, CONFIG_FILE))
        PUSH(plan->arena, &plan->setup->notes,
             "Runs follow " CONFIG_FILE " only once you commit it.");
}

static void add_notes(const struct plan *plan, const struct snapshot *snapshot)
{
    struct strings hooks = repo_commit_hooks(plan->arena, plan->repo);
    struct error err;

    if (plan->title && plan->setup->kind == SETUP_JOINED)
        PUSH(plan->arena, &plan->setup->notes, "--title was not used: set it in " CONFIG_FILE ".");
    if (!publish_ready(plan->repo, &err))
        note_error(plan, "Upkeep has to wait", &err);
    note_uncommitted(plan, snapshot);

    const char *advice =
        delivery_advice(plan->arena, &plan->setup->wiki, plan->repo, snapshot->policy.deliver);

    if (advice)
        PUSH(plan->arena, &plan->setup->notes, advice);
    if (snapshot->policy.deliver && !text_equal(snapshot->policy.deliver, "commit"))
        plan->setup->branch = UPKEEP_BRANCH;
    if (hooks.count > 0)
        PUSH(plan->arena, &plan->setup->notes,
             text_format(plan->arena, "groom's commits do not run your git hooks (%s).",
                         strings_join(plan->arena, &hooks, ", ")));
}

static bool survey(struct plan *plan, const struct snapshot **out, struct error *err)
{
    struct setup *setup = plan->setup;
    struct findings findings = {.arena = plan->arena};
    struct error broken;

    *out = plan->found;
    setup->wiki.initialised = true;
    if (setup->commit && !snapshot_from_disk(plan->arena, &setup->wiki, out, err))
        return false;
    if (!validate(plan->arena, *out, date_today(), &findings, &broken))
        note_error(plan, "The wiki could not be checked", &broken);
    links_weigh(*out, history_of_wiki(plan->arena, &setup->wiki, *out), &findings);
    site_notes_add(plan->arena, *out, &setup->notes);
    setup->profile = (*out)->profile->name;
    setup->profile_described = site_describe(plan->arena, &(*out)->site);
    setup->pages = (*out)->nodes.count;
    setup->errors = findings_count(&findings, SEVERITY_ERROR);
    setup->warnings = findings_count(&findings, SEVERITY_WARNING);
    return true;
}

/* Files that an interrupted `init` left must not pass for a wiki that is set up. */
static bool open_repository(struct plan *plan, struct error *err)
{
    AUTO_ARENA struct arena *locked = arena_new();
    struct wiki *wiki = &plan->setup->wiki;

    if (path_inside(wiki->git_dir, wiki->root))
        return FAIL_HINT(err, "name a folder of the work tree", "%s is inside git's own directory",
                         wiki->root);
    if (!repo_open(plan->arena, wiki, &plan->repo, err))
        return false;
    if (!file_exists(wiki_intent_path(locked, wiki)) || !state_lock_run(locked, wiki, err))
        return true;
    return publish_recover(plan->repo, err) && wiki_at(plan->arena, wiki->root, wiki, err);
}

static bool set_up(struct plan *plan, const char *folder, struct error *err)
{
    struct setup *setup = plan->setup;
    const struct snapshot *snapshot;

    if (!wiki_at(plan->arena, folder, &setup->wiki, err) ||
        (setup->wiki.repo_root && !open_repository(plan, err)) ||
        !snapshot_from_disk(plan->arena, &setup->wiki, &plan->found, err))
        return false;
    setup->kind = setup->wiki.initialised        ? SETUP_JOINED
                  : plan->found->nodes.count > 0 ? SETUP_ADOPTED
                                                 : SETUP_SCAFFOLDED;

    struct edits files = files_to_write(plan);

    if (!plan->repo ? !create_repository(plan, &files, err)
                    : files.count > 0 && !publish_files(plan, &files, err))
        return false;
    EACH (file, &files)
        PUSH(plan->arena, &setup->written, file->path);
    if (!survey(plan, &snapshot, err) || !opt_in(plan, &snapshot->policy, err))
        return false;
    add_notes(plan, snapshot);
    return true;
}

bool setup_wiki(struct arena *arena, const char *folder, const char *title, const char *deliver,
                struct setup *out, struct error *err)
{
    struct plan plan = {.arena = arena, .setup = out, .title = title, .deliver = deliver};
    struct strings created = {0};

    *out = (struct setup){0};
    for (const char *path = path_clean(arena, folder); *path && !file_exists(path);
         path = path_folder(arena, path))
        PUSH(arena, &created, path);
    if ((created.count == 0 || dir_create(folder, err)) && set_up(&plan, folder, err))
        return true;
    EACH (path, &created)
        rmdir(*path);
    return false;
}
