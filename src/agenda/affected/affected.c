#include "agenda/affected/affected.h"

#include "agenda/affected/cochange.h"
#include "agenda/affected/diff_clues.h"
#include "agenda/drift/hindsight.h"
#include "base/json.h"
#include "base/path.h"

#include <math.h>

#define HISTORY_WEIGHT 1.0
#define HABITUAL_SCORE 1.3
#define TELLING_STRENGTH 2.0
#define VERY_TELLING_STRENGTH 6.0

enum {
    BY_TEXT = 20, /* candidates, beyond the limit */
    BY_HISTORY = 10,
    NAMED = 3,
    FEW_PAGES = 3,
    HABIT_COMMITS = 2, /* fewer are a coincidence */
};

static struct changeset code_of(struct arena *arena, const struct changeset *change)
{
    struct changeset code = {.base = change->base};

    EACH (file, change) {
        if (!path_is_page(file->path) && !path_is_meta(file->path))
            PUSH(arena, &code, *file);
    }
    return code;
}

static const struct cochange *habit_of(const struct cochanges *habits, const char *path)
{
    static const struct cochange none;

    EACH (habit, habits) {
        if (text_equal(habit->page, path))
            return habit;
    }
    return &none;
}

static bool edits_section(const struct changeset *change, const struct hit *hit)
{
    const struct changed_file *file = changeset_find(change, hit->path);

    return file && !(file->before.ptr && str_find(file->before, str_trim(hit->text)));
}

static const char *explain(struct arena *arena, const struct affected_page *page,
                           const struct cochange *habit, bool edited)
{
    struct strings names = {0};
    struct strings parts = {0};

    for (size_t i = 0; i < size_min(page->names.count, NAMED); i++)
        PUSH(arena, &names, text_format(arena, "`%s`", page->names.items[i]));
    if (names.count > 0)
        PUSH(arena, &parts,
             text_format(arena, "the change touches %s", strings_join(arena, &names, ", ")));
    if (habit->file && (habit->together >= HABIT_COMMITS || names.count == 0))
        PUSH(arena, &parts,
             text_format(arena, "the page changed in %zu of the last %s to %s", habit->together,
                         text_counted(arena, habit->commits, "commit"), habit->file));
    if (parts.count == 0)
        PUSH(arena, &parts, "the page often changes with the code");
    if (edited)
        PUSH(arena, &parts, "this section is already edited");
    return strings_join(arena, &parts, "; ");
}

/* The best page for a change always scores 1, so it takes more: a name that the change removes or
 * rewrites, a very telling word, or a telling one on a page that also tends to change with it. */
static bool is_likely(const struct related_page *page, double score)
{
    double enough = score >= HABITUAL_SCORE ? TELLING_STRENGTH : VERY_TELLING_STRENGTH;

    EACH (match, &page->matches) {
        const struct clue *clue = match->clue;
        bool is_touched = clue->removed || (clue->rewritten && match->pages <= FEW_PAGES);

        if ((is_touched && strpbrk(clue->term, "_-")) || match->strength >= enough)
            return score >= 1;
    }
    return false;
}

static struct affected_page judge(struct arena *arena, const struct changeset *change,
                                  const struct related_page *related, double best,
                                  const struct cochange *habit)
{
    const struct hit *hit = &related->hit;
    struct affected_page page = {hit->path, hit->line, hit->section, hit->text};
    bool edited = edits_section(change, hit);

    EACH (match, &related->matches) {
        if (!strings_has(&page.names, match->clue->name))
            PUSH(arena, &page.names, match->clue->name);
    }
    page.score = (best > 0 ? hit->score / best : 0) + HISTORY_WEIGHT * sqrt(habit->chance);
    page.likely = !edited && is_likely(related, page.score);
    page.reason = explain(arena, &page, habit, edited);
    return page;
}

static int by_score(const void *left, const void *right)
{
    const struct affected_page *a = left;
    const struct affected_page *b = right;

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return strcmp(a->path, b->path);
}

bool affected_rank(struct arena *arena, const struct affected_query *query,
                   struct affected_pages *out, struct error *err)
{
    struct changeset code = code_of(arena, query->change);
    struct related_pages found;

    *out = (struct affected_pages){0};
    if (code.count == 0)
        return true;

    struct commit_list history = commit_files_recent(arena, query->repo, code.base);
    struct cochanges habits = cochanges_of(arena, &history, &code);
    struct related_query search = {diff_clues(arena, &code), query->limit + BY_TEXT};

    for (size_t i = 0; i < size_min(habits.count, BY_HISTORY); i++)
        PUSH(arena, &search.also, habits.items[i].page);
    if (!search_related(arena, query->index, &search, &found, err))
        return false;

    double best = 0;

    /* A changelog shares words and commits with every change, and no change makes it wrong. */
    EACH (related, &found) {
        if (path_is_history(related->hit.path))
            continue;
        best = fmax(best, related->hit.score);
        PUSH(arena, out,
             judge(arena, query->change, related, best, habit_of(&habits, related->hit.path)));
    }
    SORT(out, by_score);
    out->count = size_min(out->count, query->limit);
    return true;
}

json_t *affected_to_json(const struct affected_pages *pages)
{
    json_t *array = json_array();

    EACH (page, pages) {
        json_array_append_new(array,
                              json_pack("{s:o, s:i, s:o, s:o, s:b}", "path", json_text(page->path),
                                        "line", page->line, "section", json_text(page->section),
                                        "reason", json_text(page->reason), "likely", page->likely));
    }
    return array;
}
