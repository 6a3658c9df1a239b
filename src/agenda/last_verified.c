#include "agenda/last_verified.h"

#include "agenda/content_hash.h"
#include "agenda/lineage_memo.h"
#include "base/json.h"
#include "git/history.h"
#include "read/demand/marks.h"

enum {
    /* Ancestry orders a page's confirmations, but only among this many, the newest by clock. */
    CONFIRMATIONS_COMPARED = 8
};

struct confirmations {
    VEC(const struct journal_entry *);
};

/* Tells groom's edits from people's, by the journal entries that a commit adds or, as an undo,
 * takes away. Unlike a commit's author and message, those survive a squash or a rebase. */
struct attribution {
    struct survey *survey;
    const char *commit; /* the last one asked about */
    struct map edited;  /* its pages that groom edited */
};

static void add_edited(struct attribution *attribution, const char *commit, const char *entry_path)
{
    struct survey *survey = attribution->survey;
    const char *path = survey_wiki_path(survey, entry_path);
    struct error unreadable;
    struct str text;
    json_t *entry;

    if (!history_read(survey->arena, survey->input->repo, commit, path, &text, &unreadable) ||
        !json_parse(survey->arena, path, text, &entry, &unreadable))
        return;
    struct strings changed = json_to_strings(survey->arena, json_object_get(entry, "changed"));
    EACH (page, &changed)
        map_add(&attribution->edited, str_of(survey_repo_path(survey, *page)));
}

static bool is_grooms_edit(void *context, const char *commit, const char *parent, const char *path)
{
    struct attribution *attribution = context;
    struct survey *survey = attribution->survey;

    if (!text_equal(commit, attribution->commit)) {
        const struct deltas *entries =
            survey_compare(survey, parent, commit, survey_repo_path(survey, JOURNAL_FOLDER));

        attribution->commit = commit;
        attribution->edited = (struct map){.arena = survey->arena};
        EACH (entry, entries)
            add_edited(attribution, entry->after ? commit : parent, entry->path);
    }
    return map_has(&attribution->edited, str_of(path));
}

static uint64_t content_hash_of(void *context, const char *path, struct str text)
{
    const struct attribution *attribution = context;

    return page_content_hash(survey_wiki_path(attribution->survey, path), text);
}

static struct map trace(struct survey *survey, const struct strings *paths,
                        struct attribution *attribution)
{
    struct map lineages = {.arena = survey->arena};
    struct lineage_query query = {
        .tip = survey->input->commit,
        .folder = survey->snapshot->policy.include.count ? "" : survey_repo_path(survey, ""),
        .passes = attribution ? is_grooms_edit : NULL,
        .content_hash = attribution ? content_hash_of : NULL,
        .context = attribution,
    };
    struct error err;

    EACH (path, paths)
        PUSH(survey->arena, &query.paths, survey_repo_path(survey, *path));
    if (survey->input->repo &&
        !lineage_trace(survey->arena, survey->input->repo, &query, &lineages, &err)) {
        survey_note(survey, "%s", err.message);
        return (struct map){.arena = survey->arena};
    }
    return lineages;
}

/* The commit whose sources were checked. Where a squash or a shallow clone has lost it, the
 * commit that brought the entry stands in. */
static const char *checked_commit(struct survey *survey, const struct journal_entry *entry)
{
    if (entry->checkpoint && lineage_has(survey->input->repo, entry->checkpoint, ""))
        return entry->checkpoint;

    struct strings paths = {0};
    PUSH(survey->arena, &paths, entry->path);
    struct map lineages = trace(survey, &paths, NULL);
    const struct lineage *lineage =
        map_get(&lineages, str_of(survey_repo_path(survey, entry->path)));
    return lineage && lineage->origins.count ? lineage->origins.items[0].commit : NULL;
}

static bool any_has(struct survey *survey, const struct strings *commits,
                    const struct journal_entry *entry)
{
    EACH (commit, commits) {
        if (lineage_has(survey->input->repo, *commit, survey_repo_path(survey, entry->path)))
            return true;
    }
    return false;
}

/* An entry that a commit already holds is older than that commit. Of the entries that no edit
 * and no other confirmation came after, there are several only after a merge. */
static void confirm(struct survey *survey, struct standing *standing,
                    const struct confirmations *entries)
{
    struct confirmations later = {0};
    struct strings checked = {0};
    struct strings latest = {0};

    EACH (entry, entries) {
        const char *commit =
            any_has(survey, &standing->commits, *entry) ? NULL : checked_commit(survey, *entry);
        if (commit) {
            PUSH(survey->arena, &later, *entry);
            PUSH(survey->arena, &checked, commit);
        }
    }
    for (size_t i = 0; i < later.count; i++) {
        struct strings others = {0};
        for (size_t other = 0; other < checked.count; other++) {
            if (strcmp(checked.items[other], checked.items[i]) != 0)
                PUSH(survey->arena, &others, checked.items[other]);
        }
        if (any_has(survey, &others, later.items[i]))
            continue;
        PUSH(survey->arena, &latest, checked.items[i]);
        if (!standing->confirmation)
            standing->confirmation = later.items[i];
    }
    if (standing->confirmation) {
        standing->commits = latest;
        standing->time = standing->confirmation->time;
        standing->name = standing->confirmation->id;
    }
}

/* Page -> struct confirmations, newest first. */
static struct map index_confirmations(struct survey *survey)
{
    struct map index = {.arena = survey->arena};

    EACH (entry, survey_journal(survey)) {
        EACH (page, &entry->confirmed) {
            void **slot = map_slot(&index, str_of(*page));
            struct confirmations *entries =
                *slot ? *slot : NEW(survey->arena, struct confirmations);

            *slot = entries;
            if (entries->count < CONFIRMATIONS_COMPARED)
                PUSH(survey->arena, entries, entry);
        }
    }
    return index;
}

static struct standing from_history(struct survey *survey, const char *path,
                                    const struct lineage *lineage, const struct map *confirmations)
{
    const struct revision *first = &lineage->origins.items[0];
    struct standing standing = {.lineage = lineage, .name = first->id};

    EACH (origin, &lineage->origins) {
        PUSH(survey->arena, &standing.commits, origin->commit);
        if (origin->time > standing.time)
            standing.time = origin->time;
    }
    const struct confirmations *entries = map_get(confirmations, str_of(path));
    if (!entries)
        entries = map_get(confirmations, str_of(survey_wiki_path(survey, first->path)));
    if (entries)
        confirm(survey, &standing, entries);
    return standing;
}

static struct standing from_frontmatter(struct survey *survey, const struct page *page)
{
    struct standing standing = {.time = survey->now,
                                .name = text_version(survey->arena, page->bytes)};
    const char *updated = page_field(page, "updated");
    day_t day;

    if (updated && date_parse(updated, &day) == DATE_OK)
        standing.time = (int64_t)day * SECONDS_PER_DAY;
    return standing;
}

static struct map recall_or_trace(struct survey *survey, const struct strings *paths)
{
    struct attribution attribution = {.survey = survey};
    struct map lineages = lineages_recall(survey);
    struct strings unknown = {0};
    size_t cursor = 0;

    EACH (path, paths)
        if (!map_has(&lineages, str_of(survey_repo_path(survey, *path))))
            PUSH(survey->arena, &unknown, *path);
    if (unknown.count == 0)
        return lineages;

    struct map traced = trace(survey, &unknown, &attribution);

    for (const struct map_entry *entry; (entry = map_next(&traced, &cursor));)
        map_put(&lineages, entry->key, entry->value);
    if (traced.count)
        lineages_keep(survey, &lineages);
    return lineages;
}

void standings_load(struct survey *survey, const struct strings *paths)
{
    struct strings wanted = {0};

    EACH (path, paths) {
        if (!standing_of(survey, *path) && snapshot_page(survey->snapshot, *path))
            PUSH(survey->arena, &wanted, *path);
    }
    if (wanted.count == 0)
        return;

    struct map lineages = recall_or_trace(survey, &wanted);
    struct map confirmations = index_confirmations(survey);
    EACH (path, &wanted) {
        const struct lineage *lineage = map_get(&lineages, str_of(survey_repo_path(survey, *path)));
        struct standing *standing = NEW(survey->arena, struct standing);

        *standing = lineage && lineage->origins.count
                        ? from_history(survey, *path, lineage, &confirmations)
                        : from_frontmatter(survey, snapshot_page(survey->snapshot, *path));
        map_put(&survey->standings, str_of(*path), standing);
    }
}

const struct standing *standing_of(const struct survey *survey, const char *path)
{
    return map_get(&survey->standings, str_of(path));
}
