/* Recovery of a publish that was cut off.
 *
 * If its branch had moved, all is in place. If not, it is undone, unless the user has meanwhile
 * built on a page that was already swapped. Undoing the rest would then leave half of a change,
 * such as a fact taken out of one page and not put into the other, so it is finished instead. */
#include "git/commit.h"
#include "git/convert.h"
#include "git/diff.h"
#include "git/index.h"
#include "git/publish/apply.h"
#include "git/publish/git_locks.h"
#include "git/publish/ready.h"
#include "git/publish/reflog.h"
#include "git/publish/slot.h"

static size_t distance(struct arena *arena, struct str a, struct str b)
{
    struct diff_parts parts = diff_words(arena, without_crlf(arena, a), without_crlf(arena, b));
    size_t bytes = 0;

    EACH (part, &parts)
        bytes += part->side == DIFF_SAME ? 0 : part->text.len;
    return bytes;
}

/* True when `bytes` is the step's new file or an edit of it, rather than of the old one. */
static bool comes_from_after(const struct intent *intent, const struct publish_step *step,
                             struct str bytes)
{
    struct arena *arena = intent->arena;
    struct error ignored;
    struct str before;
    struct str after;

    if (!bytes.ptr || !version_exists(step->after))
        return !bytes.ptr && !version_exists(step->after);
    if (!version_exists(step->before))
        return true;
    return version_read(arena, intent->repo, step->path, step->before, &before, &ignored) &&
           version_read(arena, intent->repo, step->path, step->after, &after, &ignored) &&
           distance(arena, bytes, after) < distance(arena, bytes, before);
}

static bool is_built_on(const struct intent *intent, const git_tree *head,
                        const struct publish_step *step)
{
    struct version committed = tree_find(head, step->path);
    struct error ignored;
    struct str bytes;

    if (!slot_is_swapped(intent, step))
        return false;
    if (!version_equal(committed, step->before))
        return version_read(intent->arena, intent->repo, step->path, committed, &bytes, &ignored) &&
               comes_from_after(intent, step, bytes);
    return !slot_holds_a_save(intent, step) &&
           !file_holds(intent->repo, step->file, step->path, step->after) &&
           file_read(intent->arena, step->file, SIZE_MAX / 2, &bytes, &ignored) &&
           comes_from_after(intent, step, bytes);
}

static bool should_finish(const struct intent *intent, const git_tree *head)
{
    struct error ignored;
    const char *branch;

    if (!head_ready(intent->arena, intent->repo, &branch, &ignored) ||
        !text_equal(branch, intent->branch))
        return false;
    EACH (step, &intent->steps) {
        if (is_built_on(intent, head, step))
            return true;
    }
    return false;
}

/* The steps that HEAD does not have yet, each told to leave alone what the user has changed. */
static bool plan_rest(const struct intent *intent, const git_tree *head, git_index *index,
                      struct intent *rest, struct differences *files, struct error *err)
{
    *rest = *intent;
    rest->steps = (__typeof__(rest->steps)){0};
    EACH (planned, &intent->steps) {
        struct publish_step step = *planned;

        if (slot_holds_a_save(intent, &step) && !slot_swap_out(intent, &step, err))
            return false;
        if (!version_equal(tree_find(head, step.path), step.before))
            continue;
        step.in_index = index_holds(index, step.path, step.before);
        step.on_disk = step.on_disk && step.in_index && !slot_holds_a_save(intent, &step) &&
                       file_holds(intent->repo, step.file, step.path, step.before);
        if (step.on_disk && !slot_fill(intent, &step, err))
            return false;
        PUSH(intent->arena, &rest->steps, step);
        PUSH(intent->arena, files, (struct difference){step.path, step.before, step.after});
    }
    return true;
}

/* PUBLISH_BLOCKED says that finishing is not possible, and so the publish is to be undone. */
static enum publish_result finish(const struct intent *intent, const char *tip,
                                  const git_tree *head, struct error *err)
{
    struct arena *arena = intent->arena;
    AUTO(git_index) index = NULL;
    const char *commit = intent->commit;
    struct differences files = {0};
    struct commit_info info;
    struct intent rest;

    if (!repo_commit_info(arena, intent->repo, commit, &info, err))
        return PUBLISH_BLOCKED;
    if (!index_copy(intent->repo, intent->next_index, &index, err) ||
        !plan_rest(intent, head, index, &rest, &files, err))
        return PUBLISH_FAILED;
    if (files.count == 0)
        return PUBLISH_BLOCKED;
    if (!text_equal(tip, info.parent)) {
        if (!commit_write(arena, intent->repo, tip, &files, info.message, &commit, err))
            return PUBLISH_FAILED;
        if (!commit_sign(arena, intent->repo, &commit, err))
            return PUBLISH_BLOCKED;
    }
    return intent_apply(&rest, index, commit, err);
}

static bool settle(struct intent *intent, struct error *err)
{
    AUTO(git_index) index = NULL;
    AUTO(git_tree) head = NULL;
    const char *tip;

    if (!intent->branch)
        return true;
    if (!file_exists(intent->next_ref)) {
        if (locks_held(intent) && repo_head(intent->arena, intent->repo, &tip, err) &&
            text_equal(tip, intent->commit))
            reflog_record(intent->repo, intent->branch, tip);
        return true;
    }
    EACH (step, &intent->steps) {
        if (!slot_repair(intent, step, err))
            return false;
    }
    if (!locks_take(intent, err) || !index_current(intent->repo, &index, err) ||
        !repo_head(intent->arena, intent->repo, &tip, err) ||
        !tree_open(intent->repo, tip, &head, err))
        return false;
    if (should_finish(intent, head) && finish(intent, tip, head, err) == PUBLISH_FAILED)
        return false;
    return intent_undo(intent, err);
}

bool publish_recover(struct repo *repo, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct intent *intent = intent_new(arena, repo);

    if (intent_adopt(intent, err) &&
        (intent->record < 0 || intent_end(intent, settle(intent, err), err)))
        return true;
    error_prefix(err, "cannot clear up after an interrupted run");
    return false;
}
