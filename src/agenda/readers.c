/* Work that readers point to: the pages that they flagged, and what they searched for in vain. */
#include "agenda/last_verified.h"
#include "base/unicode.h"
#include "git/history.h"
#include "read/demand/marks.h"
#include "search/search.h"

enum {
    SHOWN_NOTE_BYTES = 160,
    MAX_MISSES = 20,
};

static bool has_version(struct survey *survey, const struct revision *revision, const char *version)
{
    struct error absent;
    struct str text;

    return history_read(survey->arena, survey->input->repo, revision->commit,
                        survey_wiki_path(survey, revision->path), &text, &absent) &&
           text_equal(text_version(survey->arena, text), version);
}

/* A flag stands until a person edits its part of the page, also across runs that came from other
 * clones. It may be about a link, so here a change to the links alone is an edit too. */
static bool flag_stands(struct survey *survey, const struct mark *flag)
{
    const struct lineage *lineage = standing_of(survey, flag->path)->lineage;

    if (survey_confirmed_since(survey, flag->path, flag->time))
        return false;
    if (mark_stands(flag, snapshot_page(survey->snapshot, flag->path)))
        return true;
    if (!lineage)
        return false;
    EACH (revision, &lineage->passed) {
        if (has_version(survey, revision, flag->version))
            return true;
        if (revision->same_content)
            return false;
    }
    EACH (revision, &lineage->origins) {
        if (has_version(survey, revision, flag->version))
            return true;
    }
    return false;
}

/* The context maps each old version to the one that groom's edits have made of it. */
static void renew_flags(struct arena *arena, struct mark_list *list, const void *context)
{
    (void)arena;
    EACH (flag, list) {
        const char *version = map_get(context, str_of(flag->version));
        if (version)
            flag->version = version;
    }
}

static void add_flagged(struct survey *survey, const struct page *page,
                        const struct mark_list *flags, struct map *renewed)
{
    struct arena *arena = survey->arena;
    const char *current = text_version(arena, page->bytes);
    struct buf notes = {.arena = arena};
    const char *latest = NULL;
    size_t count = 0;

    EACH (flag, flags) {
        if (!text_equal(flag->path, page->path) || !flag_stands(survey, flag))
            continue;
        if (!mark_stands(flag, page))
            map_put(renewed, str_of(flag->version), current);
        buf_format(&notes, "A reader's note: %s\n", flag->note);
        latest = text_excerpt(arena, str_of(flag->note), SHOWN_NOTE_BYTES);
        count++;
    }
    if (count == 0)
        return;
    survey_add(survey,
               (struct task){
                   .work = WORK_FLAGGED,
                   .path = page->path,
                   .reason = count == 1 ? text_format(arena, "a reader flagged it: \"%s\"", latest)
                                        : text_format(arena, "flagged %zu times, last: \"%s\"",
                                                      count, latest),
                   .detail = notes.ptr,
                   .cause = notes.ptr,
                   .score = survey_rank(survey, page->path) * (double)count,
               });
}

static void drop_confirmed(struct arena *arena, struct mark_list *list, const void *context)
{
    struct survey *const *survey = context;
    size_t kept = 0;

    (void)arena;
    EACH (flag, list)
        if (!survey_confirmed_since(*survey, flag->path, flag->time))
            list->items[kept++] = *flag;
    list->count = kept;
}

/* A confirmation from another clone ends a flag here, once readers have that commit before them. */
static void forget_confirmed(struct survey *survey)
{
    const struct agenda_input *input = survey->input;
    const char *head;
    struct error err;

    if (input->repo && repo_head(survey->arena, input->repo, &head, &err) &&
        text_equal(head, input->commit) &&
        !marks_revise(input->wiki, MARK_FLAG, drop_confirmed, &survey, &err))
        survey_note(survey, "%s", err.message);
}

void find_flagged(struct survey *survey)
{
    struct mark_list flags = marks_list(survey->arena, survey->input->wiki, MARK_FLAG);
    struct map renewed = {.arena = survey->arena};
    struct strings paths = {0};
    struct error err;

    EACH (flag, &flags) {
        if (snapshot_page(survey->snapshot, flag->path) && !strings_has(&paths, flag->path))
            PUSH(survey->arena, &paths, flag->path);
    }
    if (flags.count)
        forget_confirmed(survey);
    standings_load(survey, &paths);
    EACH (path, &paths)
        add_flagged(survey, snapshot_page(survey->snapshot, *path), &flags, &renewed);
    if (renewed.count > 0 &&
        !marks_revise(survey->input->wiki, MARK_FLAG, renew_flags, &renewed, &err))
        survey_note(survey, "%s", err.message);
}

static int compare_weights(const void *left, const void *right)
{
    const struct tally *a = *(struct tally *const *)left, *b = *(struct tally *const *)right;

    return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1) : strcmp(a->text, b->text);
}

static void add_missed(struct survey *survey, const struct tally *miss, const struct hits *hits)
{
    struct arena *arena = survey->arena;
    struct buf detail = {.arena = arena};

    buf_format(&detail, "The search: %s\n", miss->text);
    EACH (hit, hits)
        buf_format(&detail, "A weak match: %s (%s)\n", hit->path, hit->title);
    survey_add(survey,
               (struct task){
                   .work = WORK_MISSED,
                   .path = "",
                   .reason = text_format(
                       arena, "a search for \"%s\" found nothing good, %s", miss->text,
                       miss->count == 1 ? "once" : text_counted(arena, miss->count, "time")),
                   .detail = detail.ptr,
                   .cause = miss->text,
                   .waits = miss->count < 2 ? "one miss may be a slip" : NULL,
                   .score = miss->weight,
               });
}

/* Each search is made again, because someone may have written the answer since. */
void find_missed(struct survey *survey)
{
    struct tallies *misses = &survey->demand.misses;
    struct search_options options = {0};
    struct search_index *index;
    size_t added = 0;
    struct error err;

    if (misses->count == 0)
        return;
    AUTO_ARENA struct arena *scratch = arena_new();
    if (!search_open(scratch, survey->input->wiki, &options, &index, &err)) {
        survey_note(survey, "missed searches were not checked: %s", err.message);
        return;
    }
    SORT(misses, compare_weights);
    for (size_t i = 0; i < size_min(misses->count, 2 * MAX_MISSES) && added < MAX_MISSES; i++) {
        struct search_query query = {.text = misses->items[i]->text, .limit = 3};
        struct hits hits = {0};

        if (search_run(scratch, index, &query, &hits, &err) && (hits.weak || hits.count == 0)) {
            add_missed(survey, misses->items[i], &hits);
            added++;
        }
    }
}
