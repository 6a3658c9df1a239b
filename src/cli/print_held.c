#include "cli/print_held.h"

#include "base/unicode.h"
#include "cli/output.h"
#include "cli/print_diff.h"
#include "cli/print_runs.h"

enum {
    SHORT_ID = 6,
    LISTED_EDITS = 10,
    LISTED_HUNKS = 3,
    LISTED_LINES = 4,
    LISTED_REASONS = 3,
    LISTED_EXCERPTS = 2,
    LINE_BYTES = 200,
    LEAD_IN_BYTES = 60, /* of a long line, before its first change */
};

static void print_more(size_t count, size_t shown, const char *what)
{
    if (count > shown)
        print_styled(STYLE_DIM, "    (%zu more %s%s)\n", count - shown, what,
                     count - shown > 1 ? "s" : "");
}

static void print_lines(struct arena *arena, enum style style, const char *mark, struct str text,
                        size_t most)
{
    size_t count = 0;

    for (struct str line; str_next_line(&text, &line);)
        if (str_trim(line).len > 0 && count++ < most)
            print_styled(style, "    %s %s\n", mark, text_excerpt(arena, line, LINE_BYTES));
    print_more(count, most, "line");
}

/* How much of a long first line, the same on both sides, would push the change out of sight. */
static size_t idle_start(const struct hunk *hunk)
{
    struct str before = hunk->sides[SIDE_BEFORE].text, after = hunk->sides[SIDE_AFTER].text;
    size_t same = 0;

    while (same < size_min(before.len, after.len) && before.ptr[same] == after.ptr[same])
        same++;
    return same > LINE_BYTES / 2 ? utf8_prefix(before, same - LEAD_IN_BYTES).len : 0;
}

static void print_hunk(struct arena *arena, const struct hunk *hunk, const struct lone_edit *edit)
{
    size_t skipped = idle_start(hunk);

    if (hunk->kind == HUNK_FILE)
        print_styled(STYLE_DIM, "    %s %s\n", hunk->file->edit.deleted ? "deletes" : "writes",
                     hunk->file->edit.path);
    else if (edit->paths.count > 1)
        print_styled(STYLE_DIM, "    in %s\n", hunk->file->edit.path);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct page *page = hunk_page(hunk, side);
        size_t from = hunk->kind == HUNK_FILE && page ? page->body_start : skipped;

        print_lines(arena, side == SIDE_BEFORE ? STYLE_RED : STYLE_GREEN,
                    text_format(arena, "%c%s", "-+"[side], skipped ? " …" : ""),
                    str_slice(hunk->sides[side].text, from, SIZE_MAX), LISTED_LINES);
    }
}

static void print_hunks(struct arena *arena, const struct lone_edits *edits, size_t index)
{
    size_t count = 0;

    for (size_t i = 0; i < edits->hunks.count; i++)
        if (edits->owners[i] == index && count++ < LISTED_HUNKS)
            print_hunk(arena, &edits->hunks.items[i], &edits->items[index]);
    print_more(count, LISTED_HUNKS, "place");
}

static void print_reason(struct arena *arena, const struct finding *finding, bool whole)
{
    size_t excerpts = whole ? SIZE_MAX : LISTED_EXCERPTS;

    print_styled(STYLE_YELLOW, "    %s: ", finding->rule);
    print("%s\n", whole ? finding->message
                        : text_excerpt(arena, str_of(finding->message), 2 * (size_t)LINE_BYTES));
    if (finding->why)
        print("    %s: %s\n", finding->opinion ? "second opinion" : "no second opinion",
              finding->why);
    for (size_t i = 0; i < size_min(finding->evidence.count, excerpts); i++) {
        const struct excerpt *excerpt = &finding->evidence.items[i];

        print("    evidence from %s:\n", text_excerpt(arena, str_of(excerpt->source), LINE_BYTES));
        print_lines(arena, STYLE_DIM, "|", str_of(excerpt->text), whole ? SIZE_MAX : LISTED_LINES);
    }
    print_more(finding->evidence.count, excerpts, "source");
}

/* Returns how many reasons to hold it there are. */
static size_t print_reasons(struct arena *arena, const struct run *run, const char *id, bool whole)
{
    struct findings findings = held_edit_findings(arena, run, id);
    size_t count = 0, most = whole ? SIZE_MAX : LISTED_REASONS;

    EACH (finding, &findings)
        if (finding->severity >= SEVERITY_HOLD && count++ < most)
            print_reason(arena, finding, whole);
    print_more(count, most, "reason");
    return count;
}

void print_held_heading(struct arena *arena, const struct run *run, const struct held_edits *held)
{
    print_styled(STYLE_BOLD, "%s: ", run->op);
    print_styled(STYLE_YELLOW, "%s held",
                 held->edits.count ? text_counted(arena, held->edits.count, "edit") : "a check");
    print(": %s", run->reason ? run->reason : "for review");
    print_styled(STYLE_DIM, "  (run %s, %s)\n", run->id, time_ago(arena, run->started));
    if (*run->summary && !text_equal(run->summary, run->reason))
        print("  > %s\n", text_excerpt(arena, str_of(run->summary), LINE_BYTES));
    if (run->confirmed.count > 0)
        print("  would confirm: %s\n", strings_join(arena, &run->confirmed, ", "));
    print_reasons(arena, run, NULL, false);
}

void print_held_edit(struct arena *arena, const struct run *run, const struct held_edits *held,
                     size_t index, bool whole)
{
    const struct lone_edit *edit = &held->edits.items[index];

    print_styled(STYLE_CYAN, "  edit %s", edit->id);
    print("  %s:%d\n", edit->path, edit->line);
    if (whole)
        print_diff(arena, lone_edit_diff(arena, &held->edits, index), output_has_colour());
    else
        print_hunks(arena, &held->edits, index);

    bool others_doubted = findings_count(&run->findings, SEVERITY_HOLD) > 0 &&
                          !held->edits.change->before->policy.review_all;

    if (print_reasons(arena, run, edit->id, whole) == 0 && others_doubted)
        print_styled(STYLE_DIM, "    no doubt of its own; it waits for the others\n");
}

void print_held(struct arena *arena, const struct run *run, const struct held_edits *held, bool all)
{
    const char *name = run->id + strlen(run->id) - size_min(strlen(run->id), SHORT_ID);
    size_t count = held->edits.count;

    print_held_heading(arena, run, held);
    for (size_t i = 0; i < (all ? count : size_min(count, LISTED_EDITS)); i++)
        print_held_edit(arena, run, held, i, false);
    if (!all && count > LISTED_EDITS)
        print("  and %zu more, which `groom review --list %s` shows\n", count - LISTED_EDITS, name);
    if (run->hint)
        print("  next: %s\n", run->hint);
    else if (run->standing == STANDING_WAITING)
        print("  next: a later read tries again, as does `groom accept %s`\n", name);
    else
        print("  next: `groom accept %s%s` or `groom drop %s%s`\n", name,
              count > 1 ? " [EDIT...]" : "", name, count > 1 ? " [EDIT...]" : "");
}

json_t *held_edits_to_json(struct arena *arena, const struct run *run,
                           const struct held_edits *held)
{
    json_t *list = json_array();

    for (size_t i = 0; i < held->edits.count; i++) {
        const struct lone_edit *edit = &held->edits.items[i];
        struct findings findings = held_edit_findings(arena, run, edit->id);

        json_array_append_new(list, json_pack("{s:s, s:o, s:i, s:o, s:o, s:o}", "id", edit->id,
                                              "path", json_text(edit->path), "line", edit->line,
                                              "paths", json_strings(&edit->paths), "diff",
                                              json_str(lone_edit_diff(arena, &held->edits, i)),
                                              "findings", findings_to_json(&findings)));
    }
    return list;
}
