/* Stale pages: those whose files, URLs or `stale_after` date have moved on since their standing. */
#include "agenda/cited.h"
#include "agenda/depends.h"
#include "agenda/last_verified.h"
#include "agenda/source_evidence.h"
#include "base/unicode.h"
#include "git/diff.h"
#include "git/history.h"
#include "read/demand/marks.h"
#include "web/evidence/collect.h"

enum {
    NAMED_CAUSES = 2,
    RESTLESS_CHECKS = 2,
    RESTLESS_SECONDS = 30 * SECONDS_PER_DAY,
    MAX_DETAIL_BYTES = 24 << 10,
    MAX_DIFF_BYTES = 8 << 10,
    MAX_SOURCE_FILES = 200,
    MAX_SOURCE_URLS = 20,
};

struct staleness {
    const char *since; /* the commit that `files` are compared with */
    struct deltas files;
    struct url_changes urls;
    const char *expired; /* the `stale_after` date, when it has passed */
};

/* Today's name, from the wiki's root, of a source file that is gone; or NULL. */
static const char *new_name(struct survey *survey, const struct delta *file)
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

/* After a merge a page has several standings; a file is stale only if it differs from them all. */
static void compare_files(struct survey *survey, const char *path, const struct depends *depends,
                          struct staleness *out)
{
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

static struct staleness examine(struct survey *survey, struct watch *watch, const struct page *page,
                                const struct depends *depends)
{
    struct staleness found = {
        .urls = cited_changes(watch, &(struct citer){page->path, depends->urls}),
        .expired = expiry(survey, page),
    };

    compare_files(survey, page->path, depends, &found);
    return found;
}

static const char *describe_file(struct survey *survey, const struct delta *file)
{
    const char *path = survey_wiki_path(survey, file->path);
    const char *moved = new_name(survey, file);

    if (moved)
        return text_format(survey->arena, "%s was renamed to %s", path, moved);
    return text_format(survey->arena, "%s %s", path,
                       !file->after   ? "was deleted"
                       : file->before ? "changed"
                                      : "was added");
}

static const char *describe_url(struct arena *arena, const struct url_change *change)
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
                 ? describe_file(survey, &found->files.items[i])
                 : describe_url(arena, &found->urls.items[i - found->files.count]));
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

static void mark_if_stale(struct survey *survey, struct watch *watch, const struct page *page,
                          const struct depends *depends, struct mark_list *marks)
{
    struct staleness found = examine(survey, watch, page, depends);
    const char *cause = identify(survey->arena, &found);

    if (found.files.count == 0 && found.since && survey->input->notes)
        depends_note_unmatched(survey, page->path, depends);
    if (!*cause)
        return;
    struct mark mark = {page->path, text_version(survey->arena, page->bytes), 0,
                        describe(survey, &found)};
    PUSH(survey->arena, marks, mark);
    survey_add(survey,
               (struct task){
                   .work = WORK_STALE,
                   .path = page->path,
                   .reason = mark.note,
                   .cause = cause,
                   .waits = is_restless(survey, page->path, &found)
                                ? "its URLs keep changing, and it was still right twice in 30 days"
                                : NULL,
                   .score = survey_rank(survey, page->path)});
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
            PUSH(arena, &citers, (struct citer){node->page->path, depends.urls});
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
    if (!marks_revise(survey->input->wiki, MARK_STALE, replace_marks, &marks, &err) ||
        !watch_save(&watch, &err))
        survey_note(survey, "readers will not be warned of stale pages: %s", err.message);
}

/* A NULL `ptr` when the commit has no such file. */
static struct str file_text(struct survey *survey, const char *commit, const char *path)
{
    struct error absent;
    struct str text;

    if (history_read(survey->arena, survey->input->repo, commit, path, &text, &absent))
        return text;
    return (struct str){NULL, 0};
}

static void add_diff(struct buf *out, const char *name, struct str before, struct str after)
{
    struct str diff = diff_text(out->arena, name, before, after);
    struct str shown = utf8_prefix(diff, MAX_DIFF_BYTES);

    buf_add(out, shown);
    if (shown.len < diff.len)
        buf_format(out, "\n[%zu more bytes of this diff are left out]\n", diff.len - shown.len);
}

static struct staleness examine_one(struct survey *survey, struct watch *watch,
                                    const struct node *node, const struct depends *depends)
{
    struct strings paths = {0};

    PUSH(survey->arena, &paths, node->page->path);
    standings_load(survey, &paths);
    return examine(survey, watch, node->page, depends);
}

const char *stale_detail(struct survey *survey, const struct task *task)
{
    const struct node *node = snapshot_node(survey->snapshot, task->path);
    struct depends depends = depends_read(survey, node);
    struct watch watch = watch_load(survey->arena, survey->input->wiki);
    struct staleness found = examine_one(survey, &watch, node, &depends);
    struct buf out = {.arena = survey->arena};
    size_t left_out = found.files.count + found.urls.count;

    for (size_t i = 0; i < found.files.count && out.len < MAX_DETAIL_BYTES; i++, left_out--) {
        const struct delta *file = &found.files.items[i];
        const char *path = survey_wiki_path(survey, file->path);
        const char *moved = new_name(survey, file);

        buf_format(&out, "%s:\n", describe_file(survey, file));
        add_diff(&out, path, file_text(survey, found.since, path),
                 file_text(survey, survey->input->commit, moved ? moved : path));
    }
    for (size_t i = 0; i < found.urls.count && out.len < MAX_DETAIL_BYTES; i++, left_out--) {
        const struct url_change *change = &found.urls.items[i];
        struct str after = watch_text(&watch, change->after);

        buf_format(&out, "%s%s\n", describe_url(survey->arena, change), after.ptr ? ":" : ".");
        if (after.ptr)
            add_diff(&out, change->url, watch_text(&watch, change->before), after);
    }
    if (left_out > 0)
        buf_format(&out, "[%s changed too]\n",
                   text_counted(survey->arena, left_out, "more source"));
    return out.ptr;
}

static void add_file_evidence(struct survey *survey, const char *page, const struct deltas *files,
                              const char *since, struct evidence *out)
{
    for (size_t i = 0; i < size_min(files->count, MAX_SOURCE_FILES); i++) {
        const char *path = survey_wiki_path(survey, files->items[i].path);
        const char *moved = new_name(survey, &files->items[i]);

        evidence_add_file(survey->arena, survey->input, page,
                          (struct source_file){moved ? moved : path, path, since}, out);
    }
}

void agenda_page_sources(struct arena *arena, const struct agenda_input *input, const char *path,
                         struct evidence *out)
{
    const struct node *node = snapshot_node(input->snapshot, path);
    if (!node)
        return;

    struct survey survey = survey_start(arena, input);
    struct depends depends = depends_read(&survey, node);
    struct watch watch = watch_load(arena, input->wiki);
    struct staleness found = examine_one(&survey, &watch, node, &depends);
    struct deltas all = depends_compare(&survey, path, &depends, NULL);
    struct service_client lookup = {
        .arena = arena, .wiki = input->wiki, .settings = input->settings};

    add_file_evidence(&survey, path, &found.files, found.since, out);
    add_file_evidence(&survey, path, &all, NULL, out);
    for (size_t i = 0; i < size_min(depends.urls.count, MAX_SOURCE_URLS); i++) {
        struct evidence_item item = evidence_fetch(&lookup, depends.urls.items[i]);

        item.page = path;
        EACH (change, &found.urls) {
            struct str before = watch_text(&watch, change->before);

            if (text_equal(change->url, item.origin) && before.ptr && item.text.len)
                item.hunks = evidence_hunks(arena, before, item.text);
        }
        PUSH(arena, out, item);
    }
}
