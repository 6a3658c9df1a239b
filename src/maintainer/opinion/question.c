#include "maintainer/opinion/question.h"

#include "base/unicode.h"
#include "config/keys.h"
#include "git/diff.h"

enum {
    LINES_AROUND = 12,
    LINE_BYTES = 1500,
    MOST_HEADING_LEVELS = 6,
};

/* One line of a page's diff, and where it stands on each side. */
struct diff_line {
    enum diff_side side;
    struct str text;
    int old_number;
    int new_number;
};

struct page_diff {
    VEC(struct diff_line);
};

static struct str bytes_of(const struct page *page)
{
    return page ? page->bytes : str_of("");
}

static struct page_diff diff_of_page(struct arena *arena, const struct change *change,
                                     const char *path)
{
    struct diff_parts parts = diff_lines(arena, bytes_of(snapshot_page(change->before, path)),
                                         bytes_of(snapshot_page(change->after, path)));
    struct page_diff diff = {0};
    struct diff_line line = {0};

    EACH (part, &parts) {
        line.side = part->side;
        for (struct str rest = part->text; str_next_line(&rest, &line.text);) {
            line.old_number += part->side != DIFF_ADDED;
            line.new_number += part->side != DIFF_REMOVED;
            PUSH(arena, &diff, line);
        }
    }
    return diff;
}

static void add_headings(struct buf *out, const struct page *page, int line)
{
    const char *open[MOST_HEADING_LEVELS + 1] = {0};

    EACH (heading, &page->headings) {
        for (int level = heading->level; heading->line <= line && level <= MOST_HEADING_LEVELS;
             level++)
            open[level] = level == heading->level ? heading->text : NULL;
    }
    buf_format(out, "%s, \"%s\"", page->path, page->title);
    for (int level = 1; level <= MOST_HEADING_LEVELS; level++)
        if (open[level] && !text_equal(open[level], page->title))
            buf_format(out, " > %s", open[level]);
    buf_text(out, ":\n");
}

/* The diff around one line of the old page or of the new, under the headings that lead to it. */
static void add_place(struct buf *out, const struct change *change, const char *path, int line,
                      bool is_old)
{
    static const char marks[] = {[DIFF_SAME] = ' ', [DIFF_REMOVED] = '-', [DIFF_ADDED] = '+'};
    const struct page *page = snapshot_page(is_old ? change->before : change->after, path);
    struct page_diff diff = diff_of_page(out->arena, change, path);
    size_t added = 0;

    if (!page)
        return;
    add_headings(out, page, line);
    EACH (item, &diff) {
        int distance = abs((is_old ? item->old_number : item->new_number) - line);
        bool is_other_side = item->side == (is_old ? DIFF_ADDED : DIFF_REMOVED);

        if (distance > LINES_AROUND || (is_other_side && ++added > 4 * (size_t)LINES_AROUND))
            continue;
        /* Redacted before it is cut, as half a secret is not recognised. */
        const char *text = secrets_redact(out->arena, str_copy(out->arena, item->text));

        buf_format(out, "%c%.*s\n", marks[item->side],
                   STR_ARG(utf8_prefix(str_of(text), LINE_BYTES)));
    }
}

static const char *context_of(struct arena *arena, const struct change *change,
                              const struct doubt *doubt, const struct finding *finding)
{
    struct buf out = {.arena = arena};
    bool ends_elsewhere =
        doubt->after_path && (!text_equal(doubt->after_path, finding->path) ||
                              abs(doubt->after_line - finding->line) > LINES_AROUND);

    buf_format(&out, "The doubt: %s\n\n", finding->message);
    add_place(&out, change, finding->path, finding->line, *doubt->before);
    if (ends_elsewhere) {
        buf_text(&out, "\nWhere `after` stands: ");
        add_place(&out, change, doubt->after_path, doubt->after_line, false);
    }
    return buf_str(&out).ptr;
}

static json_t *shown(const struct job *job, const char *text)
{
    return json_text(
        secrets_redact(job->arena, keys_hide(job->arena, job->settings, str_of(text)).ptr));
}

json_t *question_of_doubt(const struct job *job, const struct change *change, const char *id,
                          const struct doubt *doubt, const struct finding *finding)
{
    json_t *evidence = json_array();

    EACH (excerpt, &finding->evidence)
        json_array_append_new(evidence, json_pack("{so so}", "source", shown(job, excerpt->source),
                                                  "text", shown(job, excerpt->text)));
    return json_keep(job->arena,
                     json_pack("{ss ss so so so so so}", "id", id, "kind", finding->rule, "path",
                               shown(job, finding->path), "before", shown(job, doubt->before),
                               "after", shown(job, doubt->after), "context",
                               shown(job, context_of(job->arena, change, doubt, finding)),
                               "evidence", evidence));
}
