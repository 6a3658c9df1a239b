#include "corpus/page/page_limits.h"

#include <ctype.h>

enum {
    MAX_NESTING = 500,
    MAX_OPEN = 1000,
    MAX_TABLE_COLUMNS = 500,
    MAX_TABLE_CELLS = 200000,
    MAX_BARS = 5000,
};

/* What has been seen since the last blank line. */
struct line_run {
    size_t open_brackets;
    size_t open_declarations; /* "<?" and "<!" */
    size_t columns;           /* of the table that the run holds, or 0 */
    size_t cells;
    bool too_wide; /* a line has far more cells than a table may have */
};

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* How deep a line that opens a quote or a list item stands; 0 for any other line. */
static size_t nesting_of(struct str line)
{
    size_t opened = 0;
    size_t indent = 0;

    for (size_t i = 0; i < line.len; i++) {
        char byte = line.ptr[i];
        bool spaced = i + 1 < line.len && is_blank(line.ptr[i + 1]);

        if (byte == '>' || (spaced && strchr("-+*.)", byte)))
            opened++;
        else if (is_blank(byte))
            indent += opened ? 0 : byte == '\t' ? 4 : 1;
        else if (!isdigit((unsigned char)byte))
            break;
    }
    return opened ? opened + indent / 2 : 0;
}

/* The columns that a table's delimiter row declares; 0 for any other line. */
static size_t columns_of(struct str line)
{
    size_t columns = 0;
    bool in_cell = false;

    for (size_t i = 0; i < line.len; i++) {
        char byte = line.ptr[i];

        if (byte != '|' && byte != '-' && byte != ':' && byte != '>' && !is_blank(byte))
            return 0;
        columns += byte == '-' && !in_cell;
        in_cell = byte == '-' || (in_cell && byte != '|');
    }
    return columns;
}

static const char *check_table(struct line_run *run, struct str line)
{
    run->columns = size_max(run->columns, columns_of(line));
    run->cells += run->columns > 1 ? run->columns : 0;
    run->too_wide |= line.len > MAX_BARS && str_count(line, '|') > MAX_BARS;
    if (run->columns > MAX_TABLE_COLUMNS || (run->columns && run->too_wide))
        return "a table has more than 500 columns";
    return run->cells > MAX_TABLE_CELLS ? "a table has more than 200,000 cells" : NULL;
}

static const char *check_inlines(struct line_run *run, struct str line)
{
    const char *end = line.ptr + line.len;

    for (const char *at = line.ptr; (at += strcspn(at, "[]<>\n")) < end; at++) {
        if (*at == '[')
            run->open_brackets++;
        else if (*at == ']')
            run->open_brackets -= run->open_brackets > 0;
        else if (*at == '<')
            run->open_declarations += at[1] == '?' || at[1] == '!';
        else if (*at == '>')
            run->open_declarations -= run->open_declarations > 0;
        if (run->open_brackets > MAX_OPEN || run->open_declarations > MAX_OPEN)
            return "more than 1,000 brackets are open in one paragraph";
    }
    return NULL;
}

static const char *check_line(struct line_run *run, struct str line)
{
    if (line.len > MAX_NESTING / 2 && nesting_of(line) > MAX_NESTING)
        return "quotes and lists nest more than 500 deep";

    const char *limit = check_table(run, line);

    return limit ? limit : check_inlines(run, line);
}

/* The run of three or more backticks or tildes that a trimmed line starts with, or nothing. */
static struct str fence_of(struct str line)
{
    size_t length = 0;

    while (length < line.len && line.ptr[length] == line.ptr[0] && strchr("`~", line.ptr[0]))
        length++;

    bool is_span =
        length && line.ptr[0] == '`' && memchr(line.ptr + length, '`', line.len - length);

    return (struct str){line.ptr, length >= 3 && !is_span ? length : 0};
}

const char *limit_passed(struct str body)
{
    struct line_run run = {0};
    struct str open_fence = {0};
    struct str line;

    while (str_next_line(&body, &line)) {
        struct str text = str_trim(line);
        struct str fence = fence_of(text);
        const char *limit = NULL;

        if (open_fence.len) {
            if (fence.len == text.len && fence.len >= open_fence.len &&
                *fence.ptr == *open_fence.ptr)
                open_fence.len = 0;
        } else if (fence.len || text.len == 0) {
            open_fence = fence;
            run = (struct line_run){0};
        } else if ((limit = check_line(&run, line))) {
            return limit;
        }
    }
    return NULL;
}
