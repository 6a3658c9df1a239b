#include "agenda/survey.h"

#include "agenda/last_verified.h"
#include "agenda/leads.h"
#include "agenda/priority.h"
#include "base/path.h"

struct survey survey_start(struct arena *arena, const struct agenda_input *input)
{
    int64_t now = time_now();

    return (struct survey){
        .arena = arena,
        .input = input,
        .snapshot = input->snapshot,
        .now = now,
        .leads = input->leads ? input->leads : leads_new(arena),
        .demand = demand_load(arena, input->wiki, now),
        .standings = {.arena = arena},
        .noted = {.arena = arena},
        .comparisons = {.arena = arena},
    };
}

bool survey_wants(const struct survey *survey, unsigned work)
{
    return survey->input->work == 0 || (survey->input->work & work) != 0;
}

const struct journal *survey_journal(struct survey *survey)
{
    if (!survey->journal) {
        struct journal *journal = NEW(survey->arena, struct journal);

        *journal = journal_read(survey->arena, survey->snapshot);
        survey->journal = journal;
    }
    return survey->journal;
}

bool survey_confirmed_since(struct survey *survey, const char *path, int64_t time)
{
    EACH (entry, survey_journal(survey))
        if (entry->time > time && strings_has(&entry->confirmed, path))
            return true;
    return false;
}

void survey_note(struct survey *survey, const char *format, ...)
{
    struct strings *notes = survey->input->notes;
    va_list values;

    va_start(values, format);
    const char *note = text_vformat(survey->arena, format, values);
    va_end(values);
    if (notes && map_add(&survey->noted, str_of(note)))
        PUSH(survey->arena, notes, note);
}

const char *survey_repo_path(const struct survey *survey, const char *path)
{
    const char *prefix = str_of(survey->input->wiki->prefix).ptr;

    return path_clean(survey->arena, path_join(survey->arena, prefix, path));
}

const char *survey_wiki_path(const struct survey *survey, const char *path)
{
    return path_relative(survey->arena, str_of(survey->input->wiki->prefix).ptr, path);
}

const struct deltas *survey_compare(struct survey *survey, const char *from, const char *to,
                                    const char *path)
{
    struct str key = str_of(text_format(survey->arena, "%s %s %s", from ? from : "", to, path));
    struct deltas *found = map_get(&survey->comparisons, key);
    struct error err;

    if (found)
        return found;
    found = NEW(survey->arena, struct deltas);
    if (!lineage_compare(survey->arena, survey->input->repo, from, to, path, found, &err)) {
        survey_note(survey, "%s", err.message);
        found->count = 0;
    }
    map_put(&survey->comparisons, key, found);
    return found;
}

double survey_rank(const struct survey *survey, const char *path)
{
    const struct standing *standing = standing_of(survey, path);

    return rank_page(demand_reads(&survey->demand, path),
                     standing ? survey->now - standing->time : 0);
}

/* An op of the wiki's own wins over a bundled one. */
static const char *handler_of(const struct survey *survey, enum op_work work)
{
    const char *name = NULL;

    EACH (op, survey->input->ops) {
        if (!(op->handles & work))
            continue;
        if (!name || snapshot_kind(survey->snapshot, text_format(survey->arena, OPS_FOLDER "/%s.md",
                                                                 op->name)) != FILE_ABSENT)
            name = op->name;
    }
    return name;
}

void survey_add(struct survey *survey, struct task task)
{
    if (!task.op)
        task.op = handler_of(survey, task.work);
    if (!task.cause)
        task.cause = task.reason;
    if (*task.path && snapshot_read_only(survey->snapshot, task.path))
        task.waits = "no op may edit this page";
    if (task.op)
        PUSH(survey->arena, &survey->tasks, task);
}
