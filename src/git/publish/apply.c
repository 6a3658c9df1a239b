#include "git/publish/apply.h"

#include "base/replace.h"
#include "git/convert.h"
#include "git/index.h"
#include "git/publish/git_locks.h"
#include "git/publish/reflog.h"
#include "git/publish/slot.h"

#include <errno.h>
#include <unistd.h>

#define JUST_SAVED "was saved just as groom replaced it"

enum publish_result step_blocked(const struct intent *intent, const struct publish_step *step,
                                 const char *state, struct error *err)
{
    error_set(err, "%s %s", path_in_wiki(intent->arena, intent->repo, step->path), state);
    error_hint(err, "commit your work on that file, or set it aside, and try again");
    return PUBLISH_BLOCKED;
}

static enum publish_result swap_files(const struct intent *intent, struct error *err)
{
    struct map synced = {.arena = intent->arena};

    EACH (step, &intent->steps) {
        if (!step->on_disk)
            continue;
        /* Check for a save before the swap, which is simpler than putting one back after it. */
        if (!file_holds(intent->repo, step->file, step->path, step->before))
            return step_blocked(intent, step, JUST_SAVED, err);
        if (!slot_swap_in(intent, step, err))
            return err->code == ENOENT || err->code == EEXIST
                       ? step_blocked(intent, step, JUST_SAVED, err)
                       : PUBLISH_FAILED;
        if (!slot_holds_checkpoint(intent, step))
            return step_blocked(intent, step, JUST_SAVED, err);
    }
    EACH (step, &intent->steps) {
        const char *folder = path_folder(intent->arena, step->file);

        if (step->on_disk && map_add(&synced, str_of(folder)) && !path_sync(folder, err))
            return PUBLISH_FAILED;
    }
    return PUBLISH_DONE;
}

static bool prepare_index(const struct intent *intent, git_index *index, struct error *err)
{
    EACH (step, &intent->steps) {
        struct stat info;
        bool known = step->on_disk && lstat(step->file, &info) == 0;
        bool hidden = !step->on_disk && index_hides(intent->repo, index, step->path);

        if (step->in_index &&
            !index_put(index, step->path, step->after, hidden, known ? &info : NULL, err))
            return false;
    }
    return index_save(intent->repo, index, err);
}

static bool install(const struct intent *intent, const char *from, const char *to,
                    struct error *err)
{
    return (rename(from, to) == 0 || FAIL_ERRNO(err, "cannot write %s", to)) &&
           path_sync(path_folder(intent->arena, to), err);
}

static bool install_index(const struct intent *intent, struct error *err)
{
    return install(intent, intent->next_index,
                   path_in_git_dir(intent->arena, intent->repo, "index"), err);
}

/* A full disk has no room to write the old index again, so it stays linked aside. */
static bool keep_old_index(const struct intent *intent, struct error *err)
{
    const char *index = path_in_git_dir(intent->arena, intent->repo, "index");

    return tree_remove(intent->old_index, err) &&
           (link(index, intent->old_index) == 0 || errno == ENOENT || link_unsupported(errno) ||
            FAIL_ERRNO(err, "cannot create %s", intent->old_index));
}

static bool install_index_and_branch(const struct intent *intent, struct error *err)
{
    struct arena *arena = intent->arena;
    const char *name = text_format(arena, "refs/heads/%s", intent->branch);

    if (install_index(intent, err) &&
        (install(intent, intent->next_ref, path_in_common_dir(arena, intent->repo, name), err) ||
         !file_exists(intent->next_ref)))
        return true;
    /* Should this fail too, intent_undo() edits the index instead. */
    rename(intent->old_index, path_in_git_dir(arena, intent->repo, "index"));
    return false;
}

/* The last look before the point of no return. A program that had a file open before its swap
 * writes into the slot. */
static enum publish_result check_undisturbed(const struct intent *intent, struct error *err)
{
    EACH (step, &intent->steps) {
        if (step->on_disk && !slot_holds_checkpoint(intent, step))
            return step_blocked(intent, step, JUST_SAVED, err);
    }
    if (locks_held(intent))
        return PUBLISH_DONE;
    error_set(err, "one of git's locks was removed while groom held it");
    error_hint(err, "try again");
    return PUBLISH_BLOCKED;
}

enum publish_result intent_apply(struct intent *intent, git_index *index, const char *commit,
                                 struct error *err)
{
    struct arena *arena = intent->arena;

    if (!keep_old_index(intent, err) || !path_sync(intent->slots, err) ||
        !file_replace(intent->next_ref, str_of(text_format(arena, "%s\n", commit)), err) ||
        !path_sync(intent->folder, err))
        return PUBLISH_FAILED;

    enum publish_result result = swap_files(intent, err);

    if (result != PUBLISH_DONE)
        return result;
    if (!prepare_index(intent, index, err))
        return PUBLISH_FAILED;
    if ((result = check_undisturbed(intent, err)) != PUBLISH_DONE)
        return result;
    if (!install_index_and_branch(intent, err))
        return PUBLISH_FAILED;
    reflog_record(intent->repo, intent->branch, commit);
    return PUBLISH_DONE;
}

static bool is_uncommitted(const git_tree *head, const struct publish_step *step)
{
    return version_equal(tree_find(head, step->path), step->before);
}

static bool needs_unstaging(const struct intent *intent, const git_tree *head, git_index *index,
                            const struct publish_step *step)
{
    return is_uncommitted(head, step) && index_holds(index, step->path, step->after) &&
           (!step->on_disk || slot_is_swapped(intent, step));
}

/* Writes only when it has to, because the disk may be full. */
static bool undo_index(const struct intent *intent, const git_tree *head, struct error *err)
{
    AUTO(git_index) current = NULL;
    AUTO(git_index) copy = NULL;

    if (!index_current(intent->repo, &current, err))
        return false;
    EACH (step, &intent->steps) {
        if (!needs_unstaging(intent, head, current, step))
            continue;
        if ((!copy && !index_copy(intent->repo, intent->next_index, &copy, err)) ||
            !index_put(copy, step->path, step->before, !step->on_disk, NULL, err))
            return false;
    }
    return !copy || (index_save(intent->repo, copy, err) && install_index(intent, err));
}

bool intent_undo(struct intent *intent, struct error *err)
{
    AUTO(git_tree) head = NULL;
    const char *commit;

    if (!file_exists(intent->next_ref))
        return true;
    EACH (step, &intent->steps) {
        if (!slot_repair(intent, step, err))
            return false;
    }
    if (!locks_take(intent, err) || !repo_head(intent->arena, intent->repo, &commit, err) ||
        !tree_open(intent->repo, commit, &head, err) || !undo_index(intent, head, err))
        return false;
    for (size_t i = intent->steps.count; i-- > 0;) {
        const struct publish_step *step = &intent->steps.items[i];

        if ((is_uncommitted(head, step) || slot_holds_a_save(intent, step)) &&
            !slot_swap_out(intent, step, err))
            return false;
    }
    return tree_remove(intent->next_ref, err);
}

bool intent_end(struct intent *intent, bool settled, struct error *err)
{
    if (intent->branch && !locks_release(intent, err))
        return false;
    if (!settled)
        return false;
    EACH (step, &intent->steps) {
        if (!slot_retire(intent, step, err))
            return false;
    }
    return intent_clear(intent, err);
}
