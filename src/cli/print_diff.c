#include "cli/print_diff.h"

#include "cli/output.h"
#include "git/diff.h"

struct changed_lines {
    struct buf removed;
    struct buf added;
};

/* Marks each line by itself, so that a pager can show any of them alone. */
static void print_marked(struct str text, enum style style, const char *open, const char *close)
{
    bool plain = !output_has_colour();

    while (text.len > 0) {
        const char *end = memchr(text.ptr, '\n', text.len);
        struct str line = str_slice(text, 0, end ? (size_t)(end - text.ptr) : text.len);

        if (line.len > 0)
            print_styled(style, "%s%.*s%s", plain ? open : "", STR_ARG(line), plain ? close : "");
        if (end)
            print("\n");
        text = str_slice(text, line.len + 1, text.len);
    }
}

static void flush_changes(struct arena *arena, struct changed_lines *lines)
{
    if (lines->removed.len + lines->added.len == 0)
        return;

    struct diff_parts parts = diff_words(arena, buf_str(&lines->removed), buf_str(&lines->added));

    EACH (part, &parts) {
        if (part->side == DIFF_REMOVED)
            print_marked(part->text, STYLE_RED, "[-", "-]");
        else if (part->side == DIFF_ADDED)
            print_marked(part->text, STYLE_GREEN, "{+", "+}");
        else
            print_str(part->text);
    }
    *lines = (struct changed_lines){{.arena = arena}, {.arena = arena}};
}

static void print_words(struct arena *arena, struct str diff)
{
    struct changed_lines lines = {{.arena = arena}, {.arena = arena}};
    bool in_hunk = false;
    struct str line;

    while (str_next_line(&diff, &line)) {
        struct str text = str_slice(line, 1, line.len);

        if (in_hunk && (str_starts(line, "-") || str_starts(line, "+"))) {
            buf_format(*line.ptr == '-' ? &lines.removed : &lines.added, "%.*s\n", STR_ARG(text));
            continue;
        }
        if (str_starts(line, "\\"))
            continue;
        flush_changes(arena, &lines);
        in_hunk = str_starts(line, "@@") || (in_hunk && str_starts(line, " "));
        if (str_starts(line, "@@"))
            print_styled(STYLE_CYAN, "%.*s\n", STR_ARG(line));
        else if (in_hunk)
            print("%.*s\n", STR_ARG(text));
        else if (!str_starts(line, "diff ") && !str_starts(line, "index "))
            print_styled(STYLE_BOLD, "%.*s\n", STR_ARG(line));
    }
    flush_changes(arena, &lines);
}

void print_diff(struct arena *arena, struct str diff, bool words)
{
    if (words)
        print_words(arena, diff);
    else
        print_str(diff);
}
