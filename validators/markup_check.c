/* Markup that does not render as it was plainly meant to.
 *
 * The lines are searched first, so that only a page with a likely case is parsed again. */
#include "validators/include_check.h"

#include "base/unicode.h"
#include "corpus/page/blocks.h"

#include <ctype.h>
#include <string.h>

/* Up to the last one with text. A bar in code or in a wikilink parts cells only on some sites. */
static size_t cells_of(struct str row)
{
    size_t bars = 0, cells = 0;
    bool in_code = false, in_link = false;

    for (size_t i = str_starts(row, "|"); i < row.len; i++) {
        char letter = row.ptr[i];

        in_code ^= letter == '`' && (i == 0 || row.ptr[i - 1] != '`');
        in_link = (letter == '[' || letter == '{') && row.ptr[i + 1] == letter
                      ? true
                      : in_link && !strchr("]}", letter);
        if (letter == '|' && !in_code && !in_link && row.ptr[i - 1] != '\\')
            bars++;
        else if (!isspace((unsigned char)letter))
            cells = bars + 1;
    }
    return cells;
}

static bool is_table_rule(struct str line)
{
    return strspn(line.ptr, "|-: \t") >= line.len && str_count(line, '|') && str_count(line, '-');
}

static size_t fence_of(struct str line)
{
    size_t length = str_starts(line, "`")   ? strspn(line.ptr, "`")
                    : str_starts(line, "~") ? strspn(line.ptr, "~")
                                            : 0;

    return length >= 3 && !str_count(str_slice(line, length, line.len), '`') ? length : 0;
}

static void report(struct findings *out, const struct page *page, int number, struct str line,
                   struct finding finding)
{
    finding.path = page->path;
    finding.line = number;
    finding.subject = text_excerpt(out->arena, line, 60);
    findings_add(out, finding);
}

static void check_line(const struct page *page, int number, struct str line, size_t columns,
                       struct findings *out)
{
    size_t hashes = strspn(line.ptr, "#");
    size_t most_cells =
        str_count(line, '|') + 1 - str_starts(line, "|") - (line.len > 1 && str_ends(line, "|"));

    if (columns && most_cells > columns && cells_of(line) > columns)
        report(out, page, number, line,
               (struct finding){
                   "markup.table",
                   .message = text_format(
                       out->arena,
                       "this row has %zu cells and its table %zu, so the rest is not shown",
                       cells_of(line), columns),
                   .fix = "add a column, or write a bar within a cell as \\|"});
    if (hashes >= 2 && hashes <= 6 && hashes < line.len && isalpha((unsigned char)line.ptr[hashes]))
        report(out, page, number, line,
               (struct finding){"markup.heading",
                                .message = "with no space after its #, this is no heading",
                                .fix = "add the space"});
}

/* The lines above only guess at what is code. The parser has the last word. */
static void keep_rendered(const struct page *page, const struct findings *suspected,
                          struct findings *out)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct blocks blocks = suspected->count ? page_blocks(scratch, page) : (struct blocks){0};

    EACH (finding, suspected) {
        bool is_fence = text_equal(finding->rule, "markup.fence");

        EACH (block, &blocks) {
            bool is_verbatim = block->kind == BLOCK_CODE || block->kind == BLOCK_HTML;

            if (is_fence ? block->kind == BLOCK_CODE && block->line == finding->line &&
                               block->last_line >= page->lines - 1
                         : !is_verbatim && block->line <= finding->line &&
                               finding->line <= block->last_line) {
                findings_add(out, *finding);
                break;
            }
        }
    }
}

void check_markup(const struct page *page, struct findings *out)
{
    struct str rest = str_slice(page->bytes, page->body_start, page->bytes.len);
    struct findings suspected = {.arena = out->arena};
    struct str above = str_of(""), fence = {0};
    int number = page->body_line, opened = 0;
    size_t columns = 0;

    for (struct str line; str_next_line(&rest, &line); above = line, number++) {
        line = str_trim(line);
        if (fence.len) {
            if (line.len >= fence_of(fence) && *line.ptr == *fence.ptr &&
                fence_of(line) == line.len)
                fence.len = 0;
        } else if (fence_of(line)) {
            fence = line;
            opened = number;
        } else if (!columns && is_table_rule(line) && str_count(above, '|')) {
            columns = cells_of(line);
            if (cells_of(above) > columns)
                report(
                    &suspected, page, number, above,
                    (struct finding){
                        "markup.table",
                        .message =
                            "the head has more cells than the line of dashes, so this is no table",
                        .fix = "give both the same number"});
            columns = size_max(columns, cells_of(above));
        } else if (columns || str_starts(line, "##")) {
            columns = str_count(line, '|') ? columns : 0;
            check_line(page, number, line, columns, &suspected);
        }
    }
    if (fence.len)
        report(&suspected, page, opened, fence,
               (struct finding){
                   "markup.fence",
                   .message = "this block of code is never closed, so the rest of the page is code",
                   .fix = "close it with the same fence"});
    keep_rendered(page, &suspected, out);
}
