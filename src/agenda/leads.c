#include "agenda/leads.h"

#include "agenda/affected/commit_watch.h"
#include "agenda/changed_words.h"
#include "agenda/drift/drift_memo.h"
#include "base/path.h"
#include "git/changeset.h"

enum {
    MOST_FILES = 3,
    MOST_ELSEWHERE = 10,
};

struct leads {
    bool filled;
    struct map by_page;
};

struct leads *leads_new(struct arena *arena)
{
    struct leads *leads = NEW(arena, struct leads);

    leads->by_page.arena = arena;
    return leads;
}

/* A model's "still right" does not silence what is certain; that takes `groom confirm`. */
static bool is_answered(struct survey *survey, const char *path, const struct lead *lead)
{
    EACH (entry, survey_journal(survey))
        if (strings_has(&entry->confirmed, path) && entry->checkpoint &&
            (!lead->certain || text_equal(entry->op, "confirm")) &&
            repo_contains(survey->input->repo, entry->checkpoint, lead->commit))
            return true;
    return false;
}

static void add_lead(struct survey *survey, const char *path, struct lead lead)
{
    struct map *by_page = &survey->leads->by_page;

    if (!snapshot_page(survey->snapshot, path) || is_answered(survey, path, &lead))
        return;

    void **slot = map_slot(by_page, str_of(path));

    if (!*slot)
        *slot = NEW(by_page->arena, struct page_leads);
    PUSH(by_page->arena, (struct page_leads *)*slot, lead);
}

static void add_drift(struct survey *survey, const struct drift *drift)
{
    struct arena *arena = survey->leads->by_page.arena;
    struct commit_info info;
    struct error absent;

    if (!drift->removed_by ||
        !repo_commit_info(arena, survey->input->repo, drift->removed_by, &info, &absent))
        return;
    add_lead(survey, drift->page,
             (struct lead){
                 .reason = text_format(arena, "%s%s%s", drift_finding(arena, drift).message,
                                       drift->replacement ? "; it is now " : "",
                                       str_of(drift->replacement).ptr),
                 .cause = text_format(arena, "%s %s", drift->subject, drift->removed_by),
                 .line = drift->lines[0],
                 .certain = drift->certain,
                 .subject = drift->subject,
                 .renamed = drift->is_path ? drift->replacement : NULL,
                 .since = info.parent,
                 .commit = drift->removed_by,
                 .file = drift->file,
             });
}

static void fill(struct survey *survey)
{
    const struct agenda_input *input = survey->input;
    struct arena *arena = survey->leads->by_page.arena;
    struct drift_input question = {input->wiki, input->repo, input->commit, input->snapshot};
    struct drifts drifts = {0};
    struct error err;

    survey->leads->filled = true;
    if (!input->repo || !input->commit)
        return;
    if (!drifts_of_commit(arena, &question, &drifts, &err))
        survey_note(survey, "drift was not checked: %s", err.message);
    for (int certain = 1; certain >= 0; certain--)
        EACH (drift, &drifts)
            if (drift->certain == certain)
                add_drift(survey, drift);

    struct mark_list affected = commit_watch_look(arena, survey);

    EACH (mark, &affected)
        add_lead(survey, mark->path,
                 (struct lead){.reason = mark->note,
                               .cause = mark->seen,
                               .line = footing_line(mark->footing,
                                                    snapshot_page(input->snapshot, mark->path)),
                               .since = mark->since,
                               .commit = mark->seen});
}

const struct page_leads *leads_of(struct survey *survey, const char *path)
{
    if (!survey->leads->filled)
        fill(survey);
    return map_get(&survey->leads->by_page, str_of(path));
}

struct weighed_file {
    const char *path;
    size_t shared;
};

static int most_shared_first(const void *left, const void *right)
{
    const struct weighed_file *a = left, *b = right;

    return (a->shared < b->shared) - (a->shared > b->shared);
}

struct strings lead_files(struct survey *survey, const struct page *page, const struct lead *lead)
{
    struct arena *arena = survey->arena;
    struct str section = section_text(page, lead->line);
    struct strings files = {0};
    struct changeset change;
    struct error absent;
    struct {
        VEC(struct weighed_file);
    } weighed = {0};

    if (lead->file)
        PUSH(arena, &files, lead->file);
    if (!changeset_of_commits(arena, survey->input->repo, lead->since, lead->commit, &change,
                              &absent))
        return files;
    EACH (file, &change) {
        if (path_is_page(file->path) || path_is_meta(file->path) || strings_has(&files, file->path))
            continue;

        struct strings words = changed_words(arena, file->before, file->after);
        size_t shared = words_shared(&words, lead->subject ? str_of(lead->subject) : section);

        if (shared)
            PUSH(arena, &weighed, (struct weighed_file){file->path, shared});
    }
    SORT(&weighed, most_shared_first);
    EACH (file, &weighed)
        if (files.count < MOST_FILES)
            PUSH(arena, &files, file->path);
    return files;
}

struct strings leads_elsewhere(struct survey *survey, const char *path, const char *subject)
{
    struct strings places = {0};

    EACH (node, &survey->snapshot->nodes) {
        const struct page_leads *leads = leads_of(survey, node->page->path);

        for (size_t i = 0; leads && i < leads->count && places.count < MOST_ELSEWHERE; i++)
            if (text_equal(leads->items[i].subject, subject) && !text_equal(node->page->path, path))
                PUSH(survey->arena, &places,
                     text_format(survey->arena, "%s:%d", node->page->path, leads->items[i].line));
    }
    return places;
}

void find_renamed(struct survey *survey)
{
    EACH (node, &survey->snapshot->nodes) {
        const struct page_leads *leads = leads_of(survey, node->page->path);

        for (size_t i = 0; leads && i < leads->count; i++) {
            const struct lead *lead = &leads->items[i];

            if (lead->renamed)
                survey_add(survey, (struct task){
                                       .work = WORK_RENAMED,
                                       .path = node->page->path,
                                       .reason = text_format(survey->arena, "'%s' is now '%s'",
                                                             lead->subject, lead->renamed),
                                       .cause = lead->subject,
                                       .detail = lead->renamed,
                                       .score = survey_rank(survey, node->page->path),
                                   });
        }
    }
}
