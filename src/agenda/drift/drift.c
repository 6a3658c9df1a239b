#include "agenda/drift/drift.h"

#include "agenda/drift/dismissed.h"
#include "agenda/drift/replacement.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/unicode.h"
#include "corpus/silence.h"

enum {
    SUMMARY_BYTES = 100
};

struct examined_page {
    const char *path;
    const char *in_repo;
    const struct page *page; /* NULL for one that the snapshot has not parsed */
    struct suspect_terms suspects;
};

struct examination {
    const struct drift_input *input;
    const struct census *census;
    VEC(struct examined_page);
};

/* Folders such as .github and .claude hold no pages of a wiki, but their instructions drift like
 * any other. A wiki that was set up says for itself what belongs to it. */
static bool is_hidden_page(const struct snapshot *snapshot, const struct file *file)
{
    return !snapshot->policy.present && file->kind == FILE_REGULAR && path_is_hidden(file->path) &&
           path_is_page(path_name(file->path));
}

static struct examination list_pages(struct arena *arena, const struct drift_input *input)
{
    const struct snapshot *snapshot = input->snapshot;
    struct examination all = {input};

    EACH (node, &snapshot->nodes)
        PUSH(arena, &all, (struct examined_page){node->page->path, .page = node->page});
    EACH (file, &snapshot->files) {
        if (is_hidden_page(snapshot, file))
            PUSH(arena, &all, (struct examined_page){file->path});
    }
    EACH (page, &all)
        page->in_repo = path_clean(arena, path_join(arena, input->wiki->prefix, page->path));
    return all;
}

static void examine_page(struct arena *arena, size_t index, void *context)
{
    const struct examination *all = context;
    struct examined_page *page = &all->items[index];
    struct str text;

    if (!page->page && snapshot_read(arena, all->input->snapshot, page->path, &text))
        page->page = page_parse(arena, page->path, text);
    if (page->page)
        page->suspects =
            suspects_find(arena, all->census, page->page, path_folder(arena, page->in_repo));
}

/* False when the census must be taken afresh. */
static bool examine_pages(struct arena *arena, struct examination *all, const struct census *census)
{
    all->census = census;
    parallel_for(arena, all->count, examine_page, all);
    EACH (page, all) {
        if (page->suspects.incomplete)
            return false;
    }
    return true;
}

static const char *from_wiki(struct arena *arena, const struct drift_input *input, const char *path)
{
    return path_relative(arena, input->wiki->prefix, path);
}

/* A build or the program itself makes what git is told to ignore, and a symlink may keep an old
 * path alive. */
static bool may_exist_unlisted(struct arena *arena, const struct drift_input *input,
                               const struct suspect_term *suspect)
{
    const char *path = from_wiki(arena, input, suspect->name);

    return suspect->kind == TERM_PATH &&
           (repo_ignores(input->repo, path) ||
            source_is_behind_symlink(arena, input->snapshot->source, path));
}

static struct drift describe(struct witness *witness, const struct drift_input *input,
                             const struct examined_page *page, const struct suspect_term *suspect)
{
    struct arena *arena = witness->arena;
    const struct object_ids *commits = &witness->census->commits;
    struct drift drift = {
        .page = page->path,
        .subject = suspect->subject,
        .lines = suspect->lines.items,
        .line_count = suspect->lines.count,
        .certain = suspect->certain,
        .is_path = suspect->kind == TERM_PATH,
        .file = from_wiki(arena, input, suspect->loss->file),
        .replacement = replacement_of(witness, page->in_repo, suspect),
    };
    struct commit_info info;
    struct error absent;

    if (suspect->loss->position == commits->count)
        return drift;
    drift.removed_by = object_id_text(arena, commits->items[suspect->loss->position]);
    if (repo_commit_info(arena, input->repo, drift.removed_by, &info, &absent))
        drift.summary = text_excerpt(arena, (struct str){info.message, strcspn(info.message, "\n")},
                                     SUMMARY_BYTES);
    return drift;
}

static int by_place(const void *left, const void *right)
{
    const struct drift *a = left, *b = right;
    int by_page = strcmp(a->page, b->page);

    if (by_page || a->lines[0] != b->lines[0])
        return by_page ? by_page : a->lines[0] - b->lines[0];
    return strcmp(a->subject, b->subject);
}

/* False when no line is left. */
static bool drop_silenced_lines(const struct page *page, struct suspect_term *suspect)
{
    size_t kept = 0;

    EACH (line, &suspect->lines)
        if (!page_silences(page, *line, "code.gone"))
            suspect->lines.items[kept++] = *line;
    return (suspect->lines.count = kept) > 0;
}

/* False when history clears the page. It may also take the suspect's certainty. A path is the
 * repository's own, however long a page has kept it. */
static bool stands_trial(struct witness *witness, const char *page, struct suspect_term *suspect)
{
    enum testimony testimony = witness_page(witness, page, suspect);

    suspect->certain &= testimony == PAGE_LEFT_BEHIND;
    if (testimony == PAGE_CAME_LATER)
        return false;
    if (suspect->kind == TERM_PATH || !witness_outlived(witness->census, page, suspect->loss))
        return true;

    bool was_certain = suspect->certain;

    suspect->certain = false;
    return was_certain;
}

static bool report(struct arena *arena, const struct examination *all, struct drifts *out,
                   struct error *err)
{
    const struct drift_input *input = all->input;
    struct witness witness = {arena, all->census, {.arena = arena}};
    struct dismissals dismissals;

    *out = (struct drifts){0};
    if (!dismissals_read(arena, input->snapshot, &dismissals, err))
        return false;
    EACH (page, all) {
        EACH (suspect, &page->suspects) {
            if (!drop_silenced_lines(page->page, suspect) ||
                dismissals_cover(&dismissals, page->path, suspect->subject) ||
                may_exist_unlisted(arena, input, suspect))
                continue;

            if (stands_trial(&witness, page->in_repo, suspect))
                PUSH(arena, out, describe(&witness, input, page, suspect));
        }
    }
    SORT(out, by_place);
    census_notes(all->census, &out->notes);
    return true;
}

bool drift_find(struct arena *arena, const struct drift_input *input, struct drifts *out,
                struct error *err)
{
    struct examination all = list_pages(arena, input);
    struct census *census;

    for (int attempt = 0; attempt < 2; attempt++) {
        if (!census_take(arena, input->repo, input->wiki, input->commit, attempt > 0,
                         input->progress, &census, err))
            return false;
        if (examine_pages(arena, &all, census))
            break;
    }
    return report(arena, &all, out, err);
}

bool drift_of_change(struct arena *arena, const struct drift_input *input,
                     const struct changeset *change, struct drifts *out, struct error *err)
{
    struct examination all = list_pages(arena, input);
    struct census *census;

    if (!census_after(arena, input->repo, input->wiki, change, &census, err))
        return false;
    examine_pages(arena, &all, census);
    return report(arena, &all, out, err);
}

struct finding drift_finding(struct arena *arena, const struct drift *drift)
{
    const char *doubt = drift->certain ? "is" : "may be";
    const char *cause = drift->removed_by
                            ? text_format(arena, "%.8s removed it (%s)", drift->removed_by,
                                          str_of(drift->summary).ptr)
                            : "this change removes it";

    return (struct finding){
        .rule = "code.gone",
        .severity = SEVERITY_WARNING,
        .path = drift->page,
        .line = drift->lines[0],
        .subject = drift->subject,
        .message =
            text_format(arena, "'%s' %s gone from the code: %s", drift->subject, doubt, cause),
        .fix = drift->replacement
                   ? text_format(arena, "write '%s', which took its place", drift->replacement)
                   : text_format(arena, "correct the page by the change to %s", drift->file),
    };
}

json_t *drifts_to_json(struct arena *arena, const struct drifts *drifts)
{
    struct findings findings = {.arena = arena};

    EACH (drift, drifts)
        findings_add(&findings, drift_finding(arena, drift));

    json_t *array = findings_to_json(&findings);

    for (size_t i = 0; i < drifts->count; i++) {
        const struct drift *drift = &drifts->items[i];
        json_t *lines = json_array();

        for (size_t line = 0; line < drift->line_count; line++)
            json_array_append_new(lines, json_integer(drift->lines[line]));
        json_object_update_new(json_array_get(array, i),
                               json_pack("{sb so so so so so}", "certain", drift->certain,
                                         "removed_by", json_text(drift->removed_by),
                                         "commit_subject", json_text(drift->summary), "file",
                                         json_text(drift->file), "replacement",
                                         json_text(drift->replacement), "lines", lines));
    }
    return array;
}
