#include "agenda/affected/commit_watch.h"

#include "agenda/affected/affected.h"
#include "base/path.h"
#include "base/unicode.h"
#include "git/history.h"
#include "git/lineage.h"
#include "read/demand/ledger.h"

#include <string.h>

#define LOOKED_LEDGER "looked"

enum {
    MOST_COMMITS = 50, /* in one look; what older ones removed is still found as drift */
    MOST_MARKS = 500,
    SUBJECT_BYTES = 80,
    LASTING_SECONDS = 90 * SECONDS_PER_DAY,
};

struct look {
    struct arena *arena;
    struct survey *survey;
    struct search_index *index; /* opened for the first commit that changes code */
    struct mark_list found;
};

static bool changes_code(const struct changeset *change)
{
    EACH (file, change)
        if (!path_is_page(file->path) && !path_is_meta(file->path))
            return true;
    return false;
}

/* A section that was edited since the commit has been seen by someone who could know of it. */
static bool is_as_then(struct look *look, const struct mark *mark)
{
    struct error absent;
    struct str text;

    return history_read(look->arena, look->survey->input->repo, mark->seen, mark->path, &text,
                        &absent) &&
           mark_stands(mark, page_parse(look->arena, mark->path, text));
}

static bool look_at(struct look *look, const char *commit, const struct commit_info *info,
                    struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct agenda_input *input = look->survey->input;
    struct affected_pages pages;
    struct changeset change;

    if (!changeset_of_commits(scratch, input->repo, info->parent, commit, &change, err))
        return false;
    if (!changes_code(&change))
        return true;
    if ((!look->index && !search_open_snapshot(look->arena, input->snapshot, &look->index, err)) ||
        !affected_rank(scratch,
                       &(struct affected_query){input->repo, look->index, &change, AFFECTED_SHOWN},
                       &pages, err))
        return false;

    const char *subject = text_excerpt(
        scratch, (struct str){info->message, strcspn(info->message, "\n")}, SUBJECT_BYTES);

    EACH (affected, &pages) {
        const struct page *page = snapshot_page(input->snapshot, affected->path);

        if (!affected->likely || !page)
            continue;

        struct mark mark =
            mark_on(look->arena, page, affected->line,
                    text_format(look->arena, "%.8s (%s) may have made line %d wrong: %s", commit,
                                subject, affected->line, affected->reason));

        mark.time = look->survey->now;
        mark.since = info->parent;
        mark.seen = commit;
        if (is_as_then(look, &mark))
            PUSH(look->arena, &look->found, mark);
    }
    return true;
}

/* Back to the last look, or to where the wiki was set up. */
static bool look_back(struct look *look, const char *last, struct error *err)
{
    const struct agenda_input *input = look->survey->input;
    const char *config = survey_repo_path(look->survey, CONFIG_FILE);
    const char *commit = input->commit;
    struct commit_info info;

    for (int i = 0; i < MOST_COMMITS && !(*last && repo_contains(input->repo, last, commit)); i++) {
        if (!repo_commit_info(look->arena, input->repo, commit, &info, err))
            return false;
        if (!info.parent || !lineage_has(input->repo, info.parent, config))
            break;
        if (!look_at(look, commit, &info, err))
            return false;
        commit = info.parent;
    }
    return true;
}

static bool is_known(const struct mark_list *list, const struct mark *mark)
{
    EACH (other, list)
        if (text_equal(other->path, mark->path) && text_equal(other->seen, mark->seen))
            return true;
    return false;
}

/* The marks of other branches stay, as they are of use again there. */
static void add_found(struct arena *arena, struct mark_list *list, const void *context)
{
    const struct look *look = context;
    struct mark_list kept = {0};

    EACH (mark, &look->found)
        PUSH(arena, &kept, *mark);
    EACH (mark, list)
        if (kept.count < MOST_MARKS && look->survey->now - mark->time < LASTING_SECONDS &&
            !is_known(&look->found, mark))
            PUSH(arena, &kept, *mark);
    *list = kept;
}

struct mark_list commit_watch_look(struct arena *arena, struct survey *survey)
{
    const struct agenda_input *input = survey->input;
    struct str rows = ledger_read(arena, input->wiki, LOOKED_LEDGER);
    struct look look = {arena, survey};
    struct mark_list standing = {0};
    struct str last = str_of("");
    struct error err;

    ledger_next(&rows, &last, 1);
    if (input->snapshot->policy.present && !str_is(last, input->commit)) {
        if (!look_back(&look, str_copy(arena, last), &err))
            survey_note(survey, "not every new commit was compared with the pages: %s",
                        err.message);
        if ((look.found.count &&
             !marks_revise(input->wiki, MARK_AFFECTED, add_found, &look, &err)) ||
            !ledger_write(input->wiki, LOOKED_LEDGER,
                          str_of(text_format(arena, "%s\n", input->commit)), &err))
            survey_note(survey, "%s", err.message);
    }

    struct mark_list marks = marks_list(arena, input->wiki, MARK_AFFECTED);

    EACH (mark, &marks)
        if (mark_stands(mark, snapshot_page(input->snapshot, mark->path)) &&
            repo_contains(input->repo, input->commit, mark->seen))
            PUSH(arena, &standing, *mark);
    return standing;
}
