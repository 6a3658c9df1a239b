#include "run/edits/hunks.h"

#include "corpus/text/split.h"
#include "git/diff.h"

/* Two lines that share this much are one line, edited. */
#define LIKE_LINES 0.5

struct cutter {
    struct arena *arena;
    const struct file_change *file;
    int lines[SIDE_COUNT]; /* the next on each side */
    struct hunks *hunks;
};

struct replacement {
    struct str before;
    struct str after;
};

const struct page *hunk_page(const struct hunk *hunk, enum side side)
{
    return side == SIDE_BEFORE ? hunk->file->before : hunk->file->after;
}

bool hunk_covers(const struct hunk *hunk, enum side side, int line)
{
    const struct extent *extent = &hunk->sides[side];

    return line >= extent->line && line < extent->line + extent->lines;
}

const char *hunk_text(struct arena *arena, const struct hunk *hunk)
{
    return text_format(arena, "%s\n-%.*s\n+%.*s\n", hunk->file->edit.path,
                       STR_ARG(str_trim(hunk->sides[SIDE_BEFORE].text)),
                       STR_ARG(str_trim(hunk->sides[SIDE_AFTER].text)));
}

double words_found(struct str part, struct str whole)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings wanted = split_words(scratch, part), present = split_words(scratch, whole);
    struct map known = {.arena = scratch};
    size_t found = 0;

    EACH (word, &present)
        map_add(&known, str_of(*word));
    EACH (word, &wanted)
        found += map_has(&known, str_of(*word));
    return wanted.count ? (double)found / (double)wanted.count : 0;
}

static int count_lines(struct str text)
{
    return (int)str_count(text, '\n') + (text.len > 0 && !str_ends(text, "\n"));
}

static struct str first_line(struct str text)
{
    const char *feed = memchr(text.ptr, '\n', text.len);

    return feed ? str_slice(text, 0, (size_t)(feed + 1 - text.ptr)) : text;
}

static struct str last_line(struct str text)
{
    size_t start = text.len ? text.len - 1 : 0;

    while (start > 0 && text.ptr[start - 1] != '\n')
        start--;
    return str_slice(text, start, text.len);
}

static double likeness(struct replacement lines)
{
    return (words_found(lines.before, lines.after) + words_found(lines.after, lines.before)) / 2;
}

static bool in_frontmatter(const struct hunk *hunk, enum side side)
{
    const struct page *page = hunk_page(hunk, side);

    return page->frontmatter_span.end > 0 && hunk->sides[side].lines > 0 &&
           hunk->sides[side].line < page->body_line;
}

static void add_hunk(struct cutter *cutter, struct replacement text)
{
    struct hunk hunk = {
        .file = cutter->file,
        .sides = {{text.before, cutter->lines[SIDE_BEFORE], count_lines(text.before)},
                  {text.after, cutter->lines[SIDE_AFTER], count_lines(text.after)}},
    };

    for (enum side side = 0; side < SIDE_COUNT; side++) {
        cutter->lines[side] += hunk.sides[side].lines;
        if (in_frontmatter(&hunk, side))
            hunk.kind = HUNK_FRONTMATTER;
    }
    if (!str_equal(text.before, text.after))
        PUSH(cutter->arena, cutter->hunks, hunk);
}

static bool is_list_of_links(struct str text)
{
    for (struct str line; str_next_line(&text, &line);)
        if (!str_starts(line, "- [") && !str_starts(line, "* ["))
            return false;
    return true;
}

/* The lines that an index gains or loses each go with their own page. */
static void add_unpaired(struct cutter *cutter, struct replacement text)
{
    bool one_sided = text.before.len == 0 || text.after.len == 0;

    if (!one_sided || !is_list_of_links(text.before.len ? text.before : text.after)) {
        add_hunk(cutter, text);
        return;
    }
    while (text.before.len + text.after.len > 0) {
        struct replacement line = {first_line(text.before), first_line(text.after)};

        add_hunk(cutter, line);
        text.before = str_slice(text.before, line.before.len, SIZE_MAX);
        text.after = str_slice(text.after, line.after.len, SIZE_MAX);
    }
}

/* A diff runs neighbouring lines together. Those that were edited in place are taken off its two
 * ends, the more alike first. */
static void add_replacement(struct cutter *cutter, struct replacement text)
{
    struct {
        VEC(struct replacement);
    } tail = {0};

    while (text.before.len > 0 && text.after.len > 0) {
        struct replacement first = {first_line(text.before), first_line(text.after)};
        struct replacement last = {last_line(text.before), last_line(text.after)};
        double at_start = likeness(first), at_end = likeness(last);

        if (at_start < LIKE_LINES && at_end < LIKE_LINES)
            break;
        if (at_start >= at_end) {
            add_hunk(cutter, first);
            text.before = str_slice(text.before, first.before.len, SIZE_MAX);
            text.after = str_slice(text.after, first.after.len, SIZE_MAX);
        } else {
            PUSH(cutter->arena, &tail, last);
            text.before.len -= last.before.len;
            text.after.len -= last.after.len;
        }
    }
    add_unpaired(cutter, text);
    while (tail.count > 0)
        add_hunk(cutter, tail.items[--tail.count]);
}

static void cut_page(struct cutter *cutter)
{
    struct str before = cutter->file->before->bytes, after = cutter->file->after->bytes;
    struct diff_parts parts = diff_lines(cutter->arena, before, after);
    struct replacement open = {{before.ptr, 0}, {after.ptr, 0}};

    EACH (part, &parts) {
        open.before.len += part->side == DIFF_REMOVED ? part->text.len : 0;
        open.after.len += part->side == DIFF_ADDED ? part->text.len : 0;
        if (part->side != DIFF_SAME)
            continue;
        add_replacement(cutter, open);
        for (enum side side = 0; side < SIDE_COUNT; side++)
            cutter->lines[side] += count_lines(part->text);
        open = (struct replacement){{open.before.ptr + open.before.len + part->text.len, 0},
                                    {open.after.ptr + open.after.len + part->text.len, 0}};
    }
    add_replacement(cutter, open);
}

static bool only_redates(const struct hunk *hunk)
{
    const struct extent *before = &hunk->sides[SIDE_BEFORE], *after = &hunk->sides[SIDE_AFTER];

    return hunk->kind == HUNK_FRONTMATTER && before->lines == 1 && after->lines == 1 &&
           str_starts(before->text, "updated:") && str_starts(after->text, "updated:");
}

static struct hunk whole_file(const struct file_change *file)
{
    struct hunk hunk = {.file = file, .kind = HUNK_FILE};

    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct str text = hunk_page(&hunk, side) ? hunk_page(&hunk, side)->bytes : str_of("");

        hunk.sides[side] = (struct extent){text, 1, count_lines(text)};
    }
    return hunk;
}

struct hunks hunks_of(struct arena *arena, const struct change *change)
{
    struct hunks hunks = {0};

    EACH (file, &change->files) {
        bool is_log = policy_append_only(&change->before->policy, file->edit.path);
        size_t first = hunks.count, dates = 0;

        if (file->before && file->after && str_equal(file->after->bytes, file->edit.bytes))
            cut_page(&(struct cutter){arena, file, {1, 1}, &hunks});
        if (hunks.count == first)
            PUSH(arena, &hunks, whole_file(file));
        for (size_t i = first; i < hunks.count; i++) {
            struct hunk *hunk = &hunks.items[i];

            if (hunk->kind != HUNK_FILE && is_log)
                hunk->kind = HUNK_LOG;
            else if (only_redates(hunk) && hunks.count - first > ++dates)
                hunk->kind = HUNK_DATE;
        }
    }
    return hunks;
}
