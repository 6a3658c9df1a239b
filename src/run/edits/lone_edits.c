#include "run/edits/lone_edits.h"

#include "git/diff.h"
#include "read/demand/marks.h"
#include "run/edits/ties.h"

enum {
    ID_LENGTH = 5
};

static void name_edits(struct arena *arena, struct lone_edits *edits)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf *texts = NEW_ARRAY(scratch, struct buf, edits->count);
    struct map taken = {.arena = scratch};

    for (size_t i = 0; i < edits->hunks.count; i++) {
        const struct hunk *hunk = &edits->hunks.items[i];

        if (edits->owners[i] == NO_EDIT)
            continue;
        texts[edits->owners[i]].arena = scratch;
        buf_text(&texts[edits->owners[i]], hunk_text(scratch, hunk));
    }
    for (size_t i = 0; i < edits->count; i++) {
        const char *hash = text_version(scratch, buf_str(&texts[i]));
        const char *stem = hash + strlen(hash) - ID_LENGTH;
        const char *id = text_copy(arena, stem);

        for (size_t twin = 2; !map_add(&taken, str_of(id)); twin++)
            id = text_format(arena, "%s-%zu", stem, twin);
        edits->items[i].id = id;
    }
}

struct lone_edits lone_edits_of(struct arena *arena, const struct change *change)
{
    struct lone_edits edits = {.change = change, .hunks = hunks_of(arena, change)};
    const size_t *leaders = hunks_tie(arena, change, &edits.hunks);
    size_t *edit_of_leader = NEW_ARRAY(arena, size_t, edits.hunks.count); /* from 1 */

    edits.owners = NEW_ARRAY(arena, size_t, edits.hunks.count);
    for (size_t i = 0; i < edits.hunks.count; i++) {
        const struct hunk *hunk = &edits.hunks.items[i];
        const char *path = hunk->file->edit.path;

        edits.owners[i] = NO_EDIT;
        if (hunk->kind == HUNK_DATE)
            continue;
        if (edits.count == 0 || !edit_of_leader[leaders[i]]) {
            PUSH(arena, &edits,
                 (struct lone_edit){.path = path, .line = hunk->sides[SIDE_BEFORE].line});
            edit_of_leader[leaders[i]] = edits.count;
        }
        edits.owners[i] = edit_of_leader[leaders[i]] - 1;

        struct strings *paths = &edits.items[edits.owners[i]].paths;

        if (paths->count == 0 || paths->items[paths->count - 1] != path)
            PUSH(arena, paths, path);
    }
    name_edits(arena, &edits);
    return edits;
}

bool *choice_new(struct arena *arena, const struct lone_edits *edits, bool all)
{
    return memset(NEW_ARRAY(arena, bool, edits->count + 1), all, edits->count);
}

bool *choice_copy(struct arena *arena, const struct lone_edits *edits, const bool *chosen)
{
    return memcpy(choice_new(arena, edits, false), chosen, edits->count);
}

bool *choice_inverse(struct arena *arena, const struct lone_edits *edits, const bool *chosen)
{
    bool *inverse = choice_new(arena, edits, false);

    for (size_t i = 0; i < edits->count; i++)
        inverse[i] = !chosen[i];
    return inverse;
}

size_t choice_count(const struct lone_edits *edits, const bool *chosen)
{
    size_t count = 0;

    for (size_t i = 0; i < edits->count; i++)
        count += chosen[i];
    return count;
}

static bool page_is_chosen(const struct lone_edits *edits, const bool *chosen,
                           const struct file_change *file)
{
    for (size_t i = 0; i < edits->hunks.count; i++)
        if (edits->hunks.items[i].file == file && edits->owners[i] != NO_EDIT &&
            !chosen[edits->owners[i]])
            return false;
    return true;
}

static bool hunk_is_chosen(const struct lone_edits *edits, const bool *chosen, size_t index)
{
    if (edits->owners[index] == NO_EDIT)
        return page_is_chosen(edits, chosen, edits->hunks.items[index].file);
    return chosen[edits->owners[index]];
}

/* The last line of one side may lack a line end, and be followed by lines of the other. */
static void add_lines(struct buf *text, struct str lines, const struct page *page)
{
    if (lines.len > 0 && text->len > 0 && !str_ends(buf_str(text), "\n"))
        buf_text(text, page->crlf ? "\r\n" : "\n");
    buf_add(text, lines);
}

/* Makes the chosen hunks of the file whose first hunk is at *next, and steps past that file. */
static void make_file(const struct lone_edits *edits, const bool *chosen, size_t *next,
                      struct draft *draft)
{
    const struct file_change *file = edits->hunks.items[*next].file;
    struct buf text = {.arena = draft->arena};
    size_t copied = 0;
    bool any = false;

    for (; *next < edits->hunks.count && edits->hunks.items[*next].file == file; (*next)++) {
        const struct hunk *hunk = &edits->hunks.items[*next];

        if (!hunk_is_chosen(edits, chosen, *next))
            continue;
        if (hunk->kind == HUNK_FILE) {
            draft_put(draft, &file->edit);
            continue;
        }

        size_t start = (size_t)(hunk->sides[SIDE_BEFORE].text.ptr - file->before->bytes.ptr);

        add_lines(&text, str_slice(file->before->bytes, copied, start), file->before);
        add_lines(&text, hunk->sides[SIDE_AFTER].text, file->before);
        copied = start + hunk->sides[SIDE_BEFORE].text.len;
        any = true;
    }
    if (!any)
        return;
    add_lines(&text, str_slice(file->before->bytes, copied, SIZE_MAX), file->before);
    draft_write(draft, file->edit.path, buf_str(&text));
}

struct draft *lone_edits_make(struct arena *arena, const struct lone_edits *edits,
                              const bool *chosen)
{
    struct draft *draft = draft_new(arena, edits->change->before);

    for (size_t next = 0; next < edits->hunks.count;)
        make_file(edits, chosen, &next, draft);
    return draft;
}

static bool is_premature(const struct lone_edits *edits, const bool *chosen, size_t index)
{
    const struct hunk *hunk = &edits->hunks.items[index];

    if (hunk->kind == HUNK_LOG)
        return choice_count(edits, chosen) < edits->count;
    return hunk->kind == HUNK_FRONTMATTER && !page_is_chosen(edits, chosen, hunk->file);
}

void choice_drop_premature(const struct lone_edits *edits, bool *chosen)
{
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (size_t i = 0; i < edits->hunks.count; i++) {
            if (is_premature(edits, chosen, i) && chosen[edits->owners[i]]) {
                chosen[edits->owners[i]] = false;
                dropped = true;
            }
        }
    }
}

/* A statement may start on an earlier line than its hunk, but not before a blank one. */
static struct extent with_lead_in(const struct hunk *hunk, enum side side)
{
    struct extent extent = hunk->sides[side];
    const char *top = hunk->kind == HUNK_FILE ? extent.text.ptr : hunk_page(hunk, side)->bytes.ptr;

    while (extent.text.ptr > top) {
        const char *start = extent.text.ptr - 1;

        while (start > top && start[-1] != '\n')
            start--;

        struct str line = {start, (size_t)(extent.text.ptr - start)};

        if (str_trim(line).len == 0)
            break;
        extent =
            (struct extent){{start, line.len + extent.text.len}, extent.line - 1, extent.lines + 1};
    }
    return extent;
}

/* A finding does not say which side its line is counted on, so its subject decides between the
 * hunks that have such a line. 0 for one that has not. `shift` is what the after side has moved
 * by, for lack of the hunks that were not chosen. */
static double closeness(const struct hunk *hunk, const struct finding *finding, int shift)
{
    double best = hunk->kind == HUNK_FILE;

    for (enum side side = 0; side < SIDE_COUNT && hunk->kind != HUNK_FILE; side++) {
        int line = finding->line + (side == SIDE_AFTER ? shift : 0);
        struct extent wide = with_lead_in(hunk, side);
        struct str text = hunk_covers(hunk, side, line) ? hunk->sides[side].text : wide.text;
        double score = 1 + words_found(str_of(finding->subject), text) +
                       (hunk_covers(hunk, side, line) ? 0.5 : 0);

        if (line >= wide.line && line < wide.line + wide.lines && score > best)
            best = score;
    }
    return best;
}

/* Such a finding names a page only because it must have a path. */
static bool is_about_whole_change(const struct finding *finding)
{
    return text_starts(finding->rule, "size.") || text_starts(finding->rule, "policy.");
}

size_t lone_edit_at(const struct lone_edits *edits, const bool *chosen,
                    const struct finding *finding)
{
    size_t nearest = NO_EDIT;
    double best = 0;
    int shift = 0;

    if (is_about_whole_change(finding))
        return NO_EDIT;
    for (size_t i = 0; i < edits->hunks.count; i++) {
        const struct hunk *hunk = &edits->hunks.items[i];

        if (edits->owners[i] == NO_EDIT || !text_equal(hunk->file->edit.path, finding->path))
            continue;
        if (!chosen[edits->owners[i]]) {
            shift += hunk->sides[SIDE_AFTER].lines - hunk->sides[SIDE_BEFORE].lines;
            continue;
        }

        double score = closeness(hunk, finding, shift);

        if (score > best) {
            best = score;
            nearest = edits->owners[i];
        }
    }
    return nearest;
}

size_t lone_edit_named(const struct lone_edits *edits, const char *id)
{
    for (size_t i = 0; i < edits->count; i++)
        if (text_equal(edits->items[i].id, id))
            return i;
    return NO_EDIT;
}

void lone_edits_label(const struct lone_edits *edits, struct findings *findings)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const bool *all = choice_new(scratch, edits, true);

    EACH (finding, findings) {
        size_t index = lone_edit_named(edits, finding->edit);

        if (index == NO_EDIT)
            index = lone_edit_at(edits, all, finding);
        finding->edit = index == NO_EDIT ? NULL : edits->items[index].id;
    }
}

bool choice_touches(const struct lone_edits *edits, const bool *chosen, const char *path)
{
    for (size_t i = 0; i < edits->count; i++)
        if (chosen[i] && strings_has(&edits->items[i].paths, path))
            return true;
    return false;
}

struct draft *lone_edits_rest(struct arena *arena, const struct lone_edits *edits,
                              const struct snapshot *wiki)
{
    struct draft *draft = draft_new(arena, wiki);

    EACH (file, &edits->change->files)
        draft_put(draft, &file->edit);
    return draft;
}

struct str lone_edit_diff(struct arena *arena, const struct lone_edits *edits, size_t index)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    bool *chosen = choice_new(scratch, edits, false);
    struct buf diff = {.arena = arena};

    chosen[index] = true;

    const struct draft *draft = lone_edits_make(scratch, edits, chosen);

    EACH (edit, &draft->edits) {
        struct str before;

        if (!snapshot_read(scratch, draft->base, edit->path, &before))
            before = (struct str){0};
        buf_add(&diff, diff_text(scratch, edit->path, before,
                                 edit->deleted ? (struct str){0} : edit->bytes));
    }
    return buf_str(&diff);
}
