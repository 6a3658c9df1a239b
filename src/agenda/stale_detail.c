/* What a maintainer and the gate are given of a stale or flagged page: diffs, commit messages and
 * what other pages say. */
#include "agenda/cited.h"
#include "agenda/depends.h"
#include "agenda/last_verified.h"
#include "agenda/leads.h"
#include "agenda/source_evidence.h"
#include "agenda/stale.h"
#include "base/unicode.h"
#include "corpus/text/split.h"
#include "git/diff.h"
#include "git/history.h"
#include "read/demand/marks.h"
#include "search/search.h"
#include "web/evidence/collect.h"

enum {
    MAX_DETAIL_BYTES = 24 << 10,
    MAX_DIFF_BYTES = 8 << 10,
    MAX_MESSAGE_BYTES = 600,
    MAX_SOURCE_FILES = 200,
    MAX_SOURCE_URLS = 20,
    MAX_LEADS = 8,
    MAX_NEIGHBOURS = 3,
    NEIGHBOUR_BYTES = 1000,
    MAX_QUERY_WORDS = 200,
};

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
    return stale_examine(survey, watch, node->page, depends);
}

static void add_lead_detail(struct survey *survey, struct buf *out, const struct page *page,
                            const struct lead *lead, struct map *shown)
{
    struct arena *arena = survey->arena;
    struct commit_info info;
    struct error absent;

    buf_format(out, "Line %d: %s\n", lead->line, lead->reason);

    struct strings others =
        lead->subject ? leads_elsewhere(survey, page->path, lead->subject) : (struct strings){0};

    if (others.count)
        buf_format(out, "Other pages that use it: %s\n", strings_join(arena, &others, ", "));
    if (map_add(shown, str_of(lead->commit)) &&
        repo_commit_info(arena, survey->input->repo, lead->commit, &info, &absent))
        buf_format(out, "The message of %.8s: %s\n", lead->commit,
                   text_excerpt(arena, str_of(info.message), MAX_MESSAGE_BYTES));

    struct strings files = lead_files(survey, page, lead);

    EACH (file, &files)
        if (out->len < MAX_DETAIL_BYTES &&
            map_add(shown, str_of(text_format(arena, "%s %s", lead->commit, *file))))
            add_diff(out, *file, stale_file_text(survey, lead->since, *file),
                     stale_file_text(survey, lead->commit, *file));
}

/* The sections of other pages that are most like the one in doubt. Only a reader of both can tell
 * whether they agree. */
static void add_neighbours(struct survey *survey, struct buf *out, const struct page *page,
                           struct str text)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings words = split_words(scratch, text);
    struct search_query query = {.limit = MAX_NEIGHBOURS + 1};
    struct search_index *index;
    struct hits hits;
    struct error err;
    size_t added = 0;

    words.count = size_min(words.count, MAX_QUERY_WORDS);
    query.text = strings_join(scratch, &words, " ");
    if (!search_open(scratch, survey->input->wiki, &(struct search_options){0}, &index, &err) ||
        !search_run(scratch, index, &query, &hits, &err))
        return;
    EACH (hit, &hits) {
        const struct page *other = snapshot_page(survey->snapshot, hit->path);

        /* The index is of the work tree, and a maintainer sees only what is committed. */
        if (other && other != page && other != survey->snapshot->entry && added++ < MAX_NEIGHBOURS)
            buf_format(out, "On the same subject, %s:%d says:\n%.*s\n", hit->path, hit->line,
                       STR_ARG(utf8_prefix(section_text(other, hit->line), NEIGHBOUR_BYTES)));
    }
}

static struct str part_in_doubt(struct survey *survey, const struct page *page, enum mark_kind kind)
{
    struct mark_list marks = marks_list(survey->arena, survey->input->wiki, kind);
    const struct page_leads *leads = kind == MARK_STALE ? leads_of(survey, page->path) : NULL;
    int line = leads ? leads->items->line : 0;

    EACH (mark, &marks)
        if (!line && text_equal(mark->path, page->path))
            line = footing_line(mark->footing, page);
    return line ? section_text(page, line)
                : str_slice(page->bytes, page->body_start, page->bytes.len);
}

const char *flagged_detail(struct survey *survey, const struct task *task)
{
    const struct page *page = snapshot_page(survey->snapshot, task->path);
    struct buf out = {.arena = survey->arena};

    buf_text(&out, task->detail);
    add_neighbours(survey, &out, page, part_in_doubt(survey, page, MARK_FLAG));
    return out.ptr;
}

/* A page with several tasks has its detail on the first. */
static bool is_first_of_page(const struct survey *survey, const struct task *task)
{
    for (const struct task *other = survey->tasks.items; other < task; other++)
        if (other->work == task->work && text_equal(other->path, task->path))
            return false;
    return true;
}

const char *stale_detail(struct survey *survey, const struct task *task)
{
    if (!is_first_of_page(survey, task))
        return NULL;

    const struct node *node = snapshot_node(survey->snapshot, task->path);
    const struct page_leads *leads = leads_of(survey, task->path);
    struct map shown = {.arena = survey->arena};
    struct depends depends = depends_read(survey, node);
    struct watch watch = watch_load(survey->arena, survey->input->wiki);
    struct staleness found = examine_one(survey, &watch, node, &depends);
    struct buf out = {.arena = survey->arena};
    size_t left_out = found.files.count + found.urls.count;

    for (size_t i = 0; i < found.files.count && out.len < MAX_DETAIL_BYTES; i++, left_out--) {
        const struct delta *file = &found.files.items[i];
        const char *path = survey_wiki_path(survey, file->path);
        const char *moved = stale_new_name(survey, file);

        buf_format(&out, "%s:\n", stale_describe_file(survey, file));
        add_diff(&out, path, stale_file_text(survey, found.since, path),
                 stale_file_text(survey, survey->input->commit, moved ? moved : path));
    }
    for (size_t i = 0; i < found.urls.count && out.len < MAX_DETAIL_BYTES; i++, left_out--) {
        const struct url_change *change = &found.urls.items[i];
        struct str after = watch_text(&watch, change->after);

        buf_format(&out, "%s%s\n", stale_describe_url(survey->arena, change),
                   after.ptr ? ":" : ".");
        if (after.ptr)
            add_diff(&out, change->url, watch_text(&watch, change->before), after);
    }
    if (left_out > 0)
        buf_format(&out, "[%s changed too]\n",
                   text_counted(survey->arena, left_out, "more source"));
    for (size_t i = 0; leads && i < size_min(leads->count, MAX_LEADS); i++)
        add_lead_detail(survey, &out, node->page, &leads->items[i], &shown);
    add_neighbours(survey, &out, node->page, part_in_doubt(survey, node->page, MARK_STALE));
    return out.ptr;
}

static void add_file_evidence(struct survey *survey, const char *page, const struct deltas *files,
                              const char *since, struct evidence *out)
{
    for (size_t i = 0; i < size_min(files->count, MAX_SOURCE_FILES); i++) {
        const char *path = survey_wiki_path(survey, files->items[i].path);
        const char *moved = stale_new_name(survey, &files->items[i]);

        evidence_add_file(survey->arena, survey->input, page,
                          (struct source_file){moved ? moved : path, path, since}, out);
    }
}

static void add_lead_evidence(struct survey *survey, const struct page *page, struct evidence *out)
{
    const struct page_leads *leads = leads_of(survey, page->path);

    for (size_t i = 0; leads && i < size_min(leads->count, MAX_LEADS); i++) {
        const struct lead *lead = &leads->items[i];
        struct strings files = lead_files(survey, page, lead);

        EACH (file, &files)
            evidence_add_file(survey->arena, survey->input, page->path,
                              (struct source_file){*file, NULL, lead->since, lead->commit}, out);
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
    add_lead_evidence(&survey, node->page, out);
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
