/* Stale pages: those whose files, URLs or `stale_after` date have moved on since their standing. */
#include "agenda/stale.h"

#include "agenda/changed_words.h"
#include "agenda/cited.h"
#include "agenda/dead_urls.h"
#include "agenda/depends.h"
#include "agenda/last_verified.h"
#include "agenda/leads.h"
#include "agenda/source_evidence.h"
#include "base/unicode.h"
#include "corpus/text/split.h"
#include "git/diff.h"
#include "git/history.h"
#include "read/demand/marks.h"
#include "web/evidence/collect.h"

#define CERTAIN_WEIGHT 4.0
#define LIKELY_WEIGHT 0.25

enum {
    MOST_READ = 20, /* changed files, to see what of the page they touch */
    NAMED_CAUSES = 2,
    RESTLESS_CHECKS = 2,
    RESTLESS_SECONDS = 30 * SECONDS_PER_DAY,
};

struct str stale_file_text(struct survey *survey, const char *commit, const char *path)
{
    struct error absent;
    struct str text;

    if (history_read(survey->arena, survey->input->repo, commit, path, &text, &absent))
        return text;
    return (struct str){NULL, 0};
}

const char *stale_new_name(struct survey *survey, const struct delta *file)
{
    if (file->after)
        return NULL;
    if (!survey->past)
        survey->past = history_past(survey->arena, survey->input->repo, survey->input->commit,
                                    survey->snapshot);

    const char *name = map_get(&survey->past->changes(survey->past->context)->renamed,
                               str_of(survey_wiki_path(survey, file->path)));
    return name && snapshot_kind(survey->snapshot, name) != FILE_ABSENT ? name : NULL;
}

/* A confirmation after the date answers it: that check need not be paid for again. */
static const char *expiry(struct survey *survey, const struct page *page)
{
    const char *written = page_field(page, "stale_after");
    const struct journal_entry *confirmation = standing_of(survey, page->path)->confirmation;
    int64_t instant;
    day_t day;

    if (!written)
        return NULL;
    enum date_reading reading = date_parse(written, &day);
    if (reading != DATE_OK) {
        survey_note(survey, "%s: stale_after '%s' is %s; write it as YYYY-MM-DD", page->path,
                    written, reading == DATE_AMBIGUOUS ? "ambiguous" : "not a date");
        return NULL;
    }
    bool timed = strchr(written, ':') && time_parse(written, &instant);
    if (!timed)
        instant = (int64_t)day * SECONDS_PER_DAY;
    if ((timed ? survey->now <= instant : survey->input->today <= day) ||
        (confirmation && confirmation->time > instant))
        return NULL;
    return date_format(survey->arena, day);
}

/* The page's mark from the last survey, while nobody has dealt with it; or NULL. An edit elsewhere
 * on the page gives it a new standing, but checks nothing. */
static const struct mark *unanswered_mark(struct survey *survey, const struct page *page)
{
    if (!survey->stale_marks) {
        struct mark_list *marks = NEW(survey->arena, struct mark_list);

        *marks = marks_list(survey->arena, survey->input->wiki, MARK_STALE);
        survey->stale_marks = marks;
    }
    EACH (mark, survey->stale_marks) {
        if (!*mark->seen || !text_equal(mark->path, page->path) || !mark_stands(mark, page) ||
            !survey->input->repo ||
            !repo_contains(survey->input->repo, survey->input->commit, mark->seen))
            continue;
        EACH (entry, survey_journal(survey))
            if (strings_has(&entry->confirmed, page->path) &&
                !lineage_has(survey->input->repo, mark->seen,
                             survey_repo_path(survey, entry->path)))
                return NULL;
        return mark;
    }
    return NULL;
}

/* After a merge a page has several standings; a file is stale only if it differs from them all. */
static void compare_files(struct survey *survey, const char *path, const struct depends *depends,
                          struct staleness *out)
{
    const struct mark *mark = unanswered_mark(survey, snapshot_page(survey->snapshot, path));

    if (mark && *mark->since) {
        out->since = mark->since;
        out->files = depends_compare(survey, path, depends, mark->since);
        return;
    }
    EACH (commit, &standing_of(survey, path)->commits) {
        struct deltas files = depends_compare(survey, path, depends, *commit);
        struct map differing = {.arena = survey->arena};
        size_t kept = 0;

        if (!out->since) {
            out->since = *commit;
            out->files = files;
            continue;
        }
        EACH (file, &files)
            map_add(&differing, str_of(file->path));
        EACH (file, &out->files) {
            if (map_has(&differing, str_of(file->path)))
                out->files.items[kept++] = *file;
        }
        out->files.count = kept;
    }
}

struct staleness stale_examine(struct survey *survey, struct watch *watch, const struct page *page,
                               const struct depends *depends)
{
    struct staleness found = {
        .urls = cited_changes(watch, &(struct citer){page->path, depends->urls}),
        .expired = expiry(survey, page),
    };

    compare_files(survey, page->path, depends, &found);
    return found;
}

const char *stale_describe_file(struct survey *survey, const struct delta *file)
{
    const char *path = survey_wiki_path(survey, file->path);
    const char *moved = stale_new_name(survey, file);

    if (moved)
        return text_format(survey->arena, "%s was renamed to %s", path, moved);
    return text_format(survey->arena, "%s %s", path,
                       !file->after   ? "was deleted"
                       : file->before ? "changed"
                                      : "was added");
}

const char *stale_describe_url(struct arena *arena, const struct url_change *change)
{
    return text_format(arena, "%s %s", change->url,
                       text_equal(change->after, VERSION_GONE) ? "is gone" : "changed");
}

static const char *describe(struct survey *survey, const struct staleness *found)
{
    struct arena *arena = survey->arena;
    size_t sources = found->files.count + found->urls.count;
    struct strings causes = {0};
    struct buf out = {.arena = arena};

    for (size_t i = 0; i < size_min(sources, NAMED_CAUSES); i++) {
        PUSH(arena, &causes,
             i < found->files.count
                 ? stale_describe_file(survey, &found->files.items[i])
                 : stale_describe_url(arena, &found->urls.items[i - found->files.count]));
    }
    if (sources > NAMED_CAUSES)
        buf_format(&out, "%s and %s changed", strings_join(arena, &causes, ", "),
                   text_counted(arena, sources - NAMED_CAUSES, "more source"));
    else
        buf_text(&out, strings_join(arena, &causes, " and "));
    if (sources > 0)
        buf_text(&out, " since the page was last checked");
    if (found->expired)
        buf_format(&out, "%sits stale_after date, %s, has passed", sources ? "; " : "",
                   found->expired);
    return buf_str(&out).ptr;
}

/* Differs as soon as any source changes again. */
static const char *identify(struct arena *arena, const struct staleness *found)
{
    struct buf out = {.arena = arena};

    EACH (file, &found->files)
        buf_format(&out, "%s %s\n", file->path, file->after ? file->after : "");
    EACH (change, &found->urls)
        buf_format(&out, "%s %s\n", change->url, change->after);
    buf_add(&out, str_of(found->expired));
    return buf_str(&out).ptr;
}

/* Text that differs at every visit, such as a counter, would otherwise cost a run each day. */
static bool is_restless(struct survey *survey, const char *path, const struct staleness *found)
{
    size_t in_vain = 0;

    if (found->files.count > 0 || found->expired)
        return false;
    EACH (entry, survey_journal(survey)) {
        in_vain += survey->now - entry->time < RESTLESS_SECONDS &&
                   strings_has(&entry->confirmed, path) && !strings_has(&entry->changed, path);
    }
    return in_vain >= RESTLESS_CHECKS;
}

static void replace_marks(struct arena *arena, struct mark_list *list, const void *context)
{
    (void)arena;
    *list = *(const struct mark_list *)context;
}

/* The words of what changed in the page's files and URLs. */
static struct strings words_of_changes(struct survey *survey, struct watch *watch,
                                       const struct staleness *found)
{
    struct arena *arena = survey->arena;
    struct strings all = {0};

    for (size_t i = 0; i < size_min(found->files.count, MOST_READ) + found->urls.count; i++) {
        struct strings words;

        if (i < found->urls.count) {
            words = changed_words(arena, watch_text(watch, found->urls.items[i].before),
                                  watch_text(watch, found->urls.items[i].after));
        } else {
            const char *path =
                survey_wiki_path(survey, found->files.items[i - found->urls.count].path);

            words = changed_words(arena, stale_file_text(survey, found->since, path),
                                  stale_file_text(survey, survey->input->commit, path));
        }
        EACH (word, &words)
            PUSH(arena, &all, *word);
    }
    return all;
}

static void mark_if_stale(struct survey *survey, struct watch *watch, const struct page *page,
                          const struct depends *depends, struct mark_list *marks)
{
    struct arena *arena = survey->arena;
    struct staleness found = stale_examine(survey, watch, page, depends);
    const char *cause = identify(arena, &found);

    if (found.files.count == 0 && found.since && survey->input->notes)
        depends_note_unmatched(survey, page->path, depends);
    if (!*cause)
        return;

    struct strings words = words_of_changes(survey, watch, &found);
    struct mark mark =
        mark_on(arena, page, section_with_words(page, &words), describe(survey, &found));
    bool is_beside_the_point =
        !found.expired && found.files.count <= MOST_READ && words.count &&
        !words_shared(&words, str_slice(page->bytes, page->body_start, page->bytes.len));

    mark.since = str_of(found.since).ptr;
    mark.seen = str_of(survey->input->commit).ptr;
    PUSH(arena, marks, mark);
    survey_add(survey,
               (struct task){
                   .work = WORK_STALE,
                   .path = page->path,
                   .reason = is_beside_the_point
                                 ? text_format(arena, "%s, in nothing that it speaks of", mark.note)
                                 : mark.note,
                   .cause = cause,
                   .waits = is_restless(survey, page->path, &found)
                                ? "its URLs keep changing, and it was still right twice in 30 days"
                                : NULL,
                   .score = survey_rank(survey, page->path),
                   .slight = is_beside_the_point,
                   .warns = true});
}

static const char *with_others(struct arena *arena, const char *reason, size_t others)
{
    return others ? text_format(arena, "%s; and %zu more", reason, others) : reason;
}

/* One task for all the leads of a page, and a mark for each that is certain. Weaker leads go with
 * the task that the page has already.  */
static void follow_leads(struct survey *survey, const struct page *page, struct mark_list *marks)
{
    struct arena *arena = survey->arena;
    const struct page_leads *leads = leads_of(survey, page->path);
    struct buf cause = {.arena = arena};
    size_t certain = 0;
    bool follows_a_commit = false;

    if (!leads)
        return;
    EACH (lead, leads) {
        buf_format(&cause, "%s\n", lead->cause);
        certain += lead->certain;
        follows_a_commit |= !lead->subject;
    }
    EACH (mark, marks)
        if (!certain && text_equal(mark->path, page->path))
            return;
    /* Readers are shown the last mark that stands. */
    for (size_t i = certain; i > 0; i--)
        PUSH(arena, marks,
             mark_on(arena, page, leads->items[i - 1].line,
                     with_others(arena, leads->items[i - 1].reason, certain - 1)));
    survey_add(survey,
               (struct task){.work = WORK_STALE,
                             .path = page->path,
                             .reason = with_others(arena, leads->items->reason, leads->count - 1),
                             .cause = cause.ptr,
                             .score = survey_rank(survey, page->path) *
                                      (certain ? CERTAIN_WEIGHT : LIKELY_WEIGHT),
                             .slight = !certain && !follows_a_commit,
                             .warns = certain > 0});
}

void find_stale(struct survey *survey)
{
    struct arena *arena = survey->arena;
    struct watch watch = watch_load(arena, survey->input->wiki);
    struct strings paths = {0};
    struct citers citers = {0};
    struct mark_list marks = {0};
    struct {
        VEC(struct depends);
    } all = {0};
    struct error err;

    EACH (node, &survey->snapshot->nodes) {
        struct depends depends = depends_read(survey, node);

        if (depends.urls.count > 0)
            PUSH(arena, &citers,
                 (struct citer){node->page->path, depends.urls,
                                unanswered_mark(survey, node->page) != NULL});
        if (depends.count > 0 || depends.urls.count > 0 || page_field(node->page, "stale_after")) {
            PUSH(arena, &paths, node->page->path);
            PUSH(arena, &all, depends);
        }
    }
    standings_load(survey, &paths);
    cited_update(survey, &watch, &citers);
    for (size_t i = 0; i < all.count; i++)
        mark_if_stale(survey, &watch, snapshot_page(survey->snapshot, paths.items[i]),
                      &all.items[i], &marks);
    EACH (node, &survey->snapshot->nodes)
        follow_leads(survey, node->page, &marks);
    find_dead_urls(survey);
    if (!marks_revise(survey->input->wiki, MARK_STALE, replace_marks, &marks, &err) ||
        !watch_save(&watch, &err))
        survey_note(survey, "readers will not be warned of stale pages: %s", err.message);
}
