/* Canaries across a change.
 *
 * They are read from the checkpoint, so a change cannot remove a fact together
 * with its guard. A canary follows its fact to another page, but not to a page
 * where its pattern merely happens to match. */
#include "corpus/canaries.h"
#include "corpus/text/statements.h"
#include "validators/trial.h"

static bool is_alive(const struct canary *canary, const struct snapshot *snapshot, const char *path)
{
    return canary_find(canary, snapshot_page(snapshot, path)) == REGEX_FOUND;
}

/* The statement that the pattern matches, unless it spans several or matches markup. */
static const struct statement *guarded_statement(struct arena *arena, const struct canary *canary,
                                                 const struct page *page)
{
    struct statements statements = page_statements(arena, page);

    EACH (statement, &statements)
        if (regex_find(canary->regex, statement->text, 0, NULL) == REGEX_FOUND)
            return statement;
    return NULL;
}

static bool states(const struct page *page, const struct statement *wanted)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct statements statements = page_statements(scratch, page);

    EACH (statement, &statements)
        if (text_equal(statement->normal, wanted->normal))
            return true;
    return false;
}

static bool links_to(const struct snapshot *snapshot, const char *from, const char *to)
{
    const struct node *node = snapshot_node(snapshot, from);

    for (size_t i = 0; node && i < node->page->links.count; i++)
        if (text_equal(node->targets[i].path, to))
            return true;
    return false;
}

/* Where the fact stands now, or NULL. */
static const char *new_home(struct trial *trial, const struct canary *canary,
                            const struct statement *guarded)
{
    const struct change *change = trial->change;

    EACH (file, &change->files)
        if (canary_find(canary, file->after) == REGEX_FOUND &&
            canary_find(canary, file->before) != REGEX_FOUND)
            return file->edit.path;

    /* A copy left on another page does not excuse changing the fact on this one. */
    if (trial_demands(trial, POST_UPDATES_FACTS))
        return NULL;
    EACH (node, &change->after->nodes) {
        const struct page *page = node->page;
        bool pointed_at = links_to(change->after, canary->page, page->path) &&
                          !links_to(change->before, canary->page, page->path);
        bool is_copy = guarded && statement_may_stand_in(guarded, page) && states(page, guarded);

        if ((pointed_at || is_copy) && canary_find(canary, page) == REGEX_FOUND)
            return page->path;
    }
    return NULL;
}

static void report_loss(struct trial *trial, const struct canary *canary, int line)
{
    bool may_update = trial_demands(trial, POST_UPDATES_FACTS);

    trial_report(
        trial,
        (struct finding){
            .rule = may_update ? "canary.changed" : "canary.lost",
            .path = canary->page,
            .line = line,
            .subject = canary->pattern,
            .message = text_format(trial->arena, "\"%s\" is guarded, and nothing matches '%s' now",
                                   canary->fact, canary->pattern),
            .fix =
                may_update
                    ? "keep the edit if the sources bear it out; accepting it retires this canary"
                    : "put the fact back in the same words",
        });
}

/* Edits `entry` or reports the loss. False when accepting the change retires the canary. */
static bool follow_canary(struct trial *trial, const struct canary *canary, json_t *entry)
{
    const struct change *change = trial->change;
    const struct page *page = snapshot_page(change->before, canary->page);

    if (page == snapshot_page(change->after, canary->page) ||
        !is_alive(canary, change->before, canary->page) ||
        is_alive(canary, change->after, canary->page))
        return true;

    const struct statement *guarded = guarded_statement(trial->arena, canary, page);
    const char *home = new_home(trial, canary, guarded);

    if (home)
        json_object_set_new(entry, "page", json_text(home));
    else
        report_loss(trial, canary, guarded ? guarded->line : 1);
    return home || !trial_demands(trial, POST_UPDATES_FACTS);
}

void judge_canaries(struct trial *trial)
{
    struct canaries canaries;

    if (!canaries_load(trial->arena, trial->change->before, &canaries, trial->error)) {
        trial->failed = true;
        return;
    }

    json_t *list = canaries_list(&canaries);
    json_auto_t *original = json_deep_copy(list);
    size_t index = 0;

    EACH (canary, &canaries) {
        if (follow_canary(trial, canary, json_array_get(list, index)))
            index++;
        else
            json_array_remove(list, index);
    }
    if (!json_equal(list, original))
        PUSH(trial->arena, &trial->upkeep,
             (struct edit){CANARIES_FILE, json_document(trial->arena, canaries.document)});
}
