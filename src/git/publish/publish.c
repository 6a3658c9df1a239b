#include "git/publish/publish.h"

#include "base/date.h"
#include "base/unicode.h"
#include "git/commit.h"
#include "git/convert.h"
#include "git/index.h"
#include "git/publish/apply.h"
#include "git/publish/busy.h"
#include "git/publish/git_locks.h"
#include "git/publish/ready.h"
#include "git/publish/slot.h"
#include "git/status.h"

#include <errno.h>
#include <time.h>

#define JUST_COMMITTED_SECONDS 60
#define QUIET_SECONDS 0.25
#define PATIENCE_SECONDS 2.0
#define CLOCK_SKEW_SECONDS 30.0 /* by which a file server may date the index ahead */

/* In this order a reader never meets a link to a page that is not there. */
enum turn {
    TURN_MAKE_WAY, /* where letter case is ignored, a name may be in the way of its new spelling */
    TURN_ADD,
    TURN_CHANGE,
    TURN_DELETE,
};

static struct str folded(struct arena *arena, const char *path)
{
    return str_of(unicode_fold(arena, str_of(path)));
}

static bool same_name(struct arena *arena, const char *a, const char *b)
{
    return str_equal(folded(arena, a), folded(arena, b));
}

static enum turn turn_of(const struct map *added, const struct difference *file)
{
    if (!version_exists(file->after))
        return map_has(added, folded(added->arena, file->path)) ? TURN_MAKE_WAY : TURN_DELETE;
    return version_exists(file->before) ? TURN_CHANGE : TURN_ADD;
}

static bool plan(struct intent *intent, const char *parent, struct error *err)
{
    struct map added = {.arena = intent->arena};
    AUTO(git_index) index = NULL;
    struct differences files;

    if (!index_current(intent->repo, &index, err) ||
        !commits_compare(intent->arena, intent->repo, parent, intent->commit, "", &files, err))
        return false;
    EACH (file, &files) {
        if (!version_exists(file->before))
            map_add(&added, folded(intent->arena, file->path));
    }
    for (enum turn turn = TURN_MAKE_WAY; turn <= TURN_DELETE; turn++) {
        EACH (file, &files) {
            if (turn_of(&added, file) == turn)
                intent_add_step(intent, file, !index_hides(intent->repo, index, file->path));
        }
    }
    return true;
}

static enum publish_result check_head(const struct intent *intent, const char *parent,
                                      struct error *err)
{
    const char *branch;
    const char *tip;

    if (!head_ready(intent->arena, intent->repo, &branch, err))
        return PUBLISH_BLOCKED;
    if (!text_equal(branch, intent->branch)) {
        error_set(err, "the change is for the branch %s, and %s is checked out", intent->branch,
                  branch);
        error_hint(err, "go back with `git switch %s`", shell_quote(intent->arena, intent->branch));
        return PUBLISH_BLOCKED;
    }
    if (!repo_head(intent->arena, intent->repo, &tip, err))
        return PUBLISH_FAILED;
    if (text_equal(tip, parent))
        return PUBLISH_DONE;
    error_set(err, "the branch %s moved while groom was working", branch);
    error_hint(err, "try again");
    return PUBLISH_MOVED;
}

static bool is_behind_symlink(struct arena *arena, const char *file)
{
    const char *folder = path_folder(arena, file);
    struct stat info;

    while (*folder && lstat(folder, &info) < 0)
        folder = path_folder(arena, folder);

    const char *real = path_real(arena, folder);

    return !real || !same_name(arena, real, folder);
}

static bool makes_way(const struct intent *intent, const struct publish_step *added)
{
    EACH (step, &intent->steps) {
        if (!version_exists(step->after) && same_name(intent->arena, step->path, added->path))
            return true;
    }
    return false;
}

/* Why the user's work stands in the way of this step, or NULL. */
static const char *obstacle(const struct intent *intent, git_index *index,
                            const struct publish_step *step)
{
    if (!index_holds(index, step->path, step->before))
        return "has staged changes";
    if (index_hides(intent->repo, index, step->path) == step->on_disk)
        return "has just entered or left the sparse checkout";
    if (!step->on_disk)
        return NULL;
    if (is_behind_symlink(intent->arena, step->file))
        return "is now behind a symlink";
    if (file_holds(intent->repo, step->file, step->path, step->before))
        return NULL;
    if (version_exists(step->before))
        return "has uncommitted changes";
    return makes_way(intent, step) ? NULL : "exists, but is untracked or ignored";
}

static enum publish_result check_files(const struct intent *intent, git_index *index,
                                       struct error *err)
{
    EACH (step, &intent->steps) {
        const char *state = obstacle(intent, index, step);

        if (state)
            return step_blocked(intent, step, state, err);
    }
    return PUBLISH_DONE;
}

/* `git switch` and `git reset` write the index, let its lock go, and only then move HEAD. In
 * between, the work tree is already another commit's. The sign of it is an index that was
 * written a moment ago and differs from HEAD. */
static bool head_may_be_moving(const struct intent *intent)
{
    AUTO_ARENA struct arena *arena = arena_new();
    AUTO(git_index) index = NULL;
    struct strings staged = {0};
    struct error ignored;
    struct timespec now;
    struct stat info;

    if (stat(path_in_git_dir(arena, intent->repo, "index"), &info) < 0 ||
        clock_gettime(CLOCK_REALTIME, &now) < 0)
        return false;

    double age = (double)now.tv_sec + (double)(now.tv_nsec - stat_mtime_ns(&info)) / 1e9;

    return age > -CLOCK_SKEW_SECONDS && age < QUIET_SECONDS &&
           index_current(intent->repo, &index, &ignored) &&
           status_staged(arena, intent->repo, index, "", &staged, &ignored) && staged.count > 0;
}

/* What git is in the middle of, with no lock to show for it; or NULL. */
static const char *unlocked_activity(const struct intent *intent)
{
    const char *command = busy_command(intent->repo);

    if (command)
        return text_format(intent->arena, "a `git %s` is under way", command);
    return head_may_be_moving(intent) ? "another program keeps writing git's index" : NULL;
}

/* Looks before it locks too, so as not to trip up the very command that it is waiting for. */
static enum publish_result lock_when_quiet(const struct intent *intent, struct error *err)
{
    double deadline = time_monotonic() + PATIENCE_SECONDS;

    for (;;) {
        const char *activity = unlocked_activity(intent);

        if (!activity) {
            if (!locks_take(intent, err))
                return err->code == EEXIST ? PUBLISH_BLOCKED : PUBLISH_FAILED;
            if (!(activity = unlocked_activity(intent)))
                return PUBLISH_DONE;
            if (!locks_release(intent, err))
                return PUBLISH_FAILED;
        }
        if (time_monotonic() > deadline) {
            error_set(err, "%s", activity);
            error_hint(err, "try again when it has finished");
            return PUBLISH_BLOCKED;
        }
        time_sleep(QUIET_SECONDS / 2);
    }
}

static enum publish_result carry_out(struct intent *intent, const char *parent, struct error *err)
{
    AUTO(git_index) index = NULL;
    enum publish_result result;

    if (!intent_write(intent, err))
        return err->code == EEXIST ? PUBLISH_BLOCKED : PUBLISH_FAILED;
    EACH (step, &intent->steps) {
        if (step->on_disk && !slot_fill(intent, step, err))
            return PUBLISH_FAILED;
    }
    if ((result = lock_when_quiet(intent, err)) != PUBLISH_DONE ||
        (result = check_head(intent, parent, err)) != PUBLISH_DONE)
        return result;
    if (!index_copy(intent->repo, intent->next_index, &index, err))
        return PUBLISH_FAILED;
    if ((result = check_files(intent, index, err)) != PUBLISH_DONE)
        return result;
    return intent_apply(intent, index, intent->commit, err);
}

/* A hook that runs before git's own commit must leave HEAD where it is. After that commit, nothing
 * is staged and HEAD is moments old. */
static bool precedes_users_commit(const struct intent *intent, git_index *index, const char *head)
{
    struct strings staged = {0};
    struct commit_info info;
    struct error ignored;

    if (!env_get("GIT_INDEX_FILE") || !env_get("GIT_AUTHOR_DATE"))
        return false;
    return !head || !repo_commit_info(intent->arena, intent->repo, head, &info, &ignored) ||
           time_now() - info.time > JUST_COMMITTED_SECONDS ||
           !status_staged(intent->arena, intent->repo, index, "", &staged, &ignored) ||
           staged.count > 0;
}

/* What can be seen without a lock is checked first, so that nobody signs a commit in vain. */
static enum publish_result check_early(struct intent *intent, const char *parent, struct error *err)
{
    AUTO(git_index) index = NULL;
    enum publish_result result = check_head(intent, parent, err);

    if (result != PUBLISH_DONE)
        return result;
    if (!plan(intent, parent, err) || !index_current(intent->repo, &index, err))
        return PUBLISH_FAILED;
    if (precedes_users_commit(intent, index, parent)) {
        error_set(err, "a `git commit` is under way");
        error_hint(err, "the next read publishes the change");
        return PUBLISH_BLOCKED;
    }
    return check_files(intent, index, err);
}

enum publish_result publish(struct repo *repo, const char *branch, const char **commit,
                            struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct intent *intent = intent_new(arena, repo);
    struct commit_info info;
    struct error later;

    intent->branch = branch;
    intent->commit = *commit;
    if (!publish_recover(repo, err) || !repo_commit_info(arena, repo, *commit, &info, err))
        return PUBLISH_FAILED;

    enum publish_result result = check_early(intent, info.parent, err);

    if (result != PUBLISH_DONE)
        return result;
    if (!commit_sign(repo->arena, repo, &intent->commit, err))
        return PUBLISH_BLOCKED;
    result = carry_out(intent, info.parent, err);
    if (result == PUBLISH_DONE)
        *commit = intent->commit;
    if (intent->record >= 0 && !intent_end(intent, intent_undo(intent, &later), &later) &&
        result != PUBLISH_DONE)
        error_hint(err, "the next search or run will clear up (%s)", later.message);
    return result;
}
