/* Hidden text and active HTML: what a model would read, or a browser run, unseen by the person
 * who reviews the rendered page. What the changed pages already had may stay or move. */
#include "base/regex.h"
#include "base/unicode.h"
#include "corpus/text/statements.h"
#include "validators/trial.h"

enum {
    QUOTED_BYTES = 120
};

enum view {
    VIEW_SOURCE,
    VIEW_HTML,    /* tags, comments and HTML blocks */
    VIEW_PROSE,   /* text outside code */
    VIEW_TARGETS, /* where links lead */
    VIEW_LINES,   /* the source, outside code blocks */
    VIEW_FRONTMATTER,
    VIEW_SURPLUS, /* of a table row */
    VIEW_UNUSED,  /* a line that defines a label which the page has nowhere else */
};

static const struct {
    enum view view;
    const char *rule;
    const char *what;
    const char *pattern;
} kinds[] = {
    {VIEW_HTML, "hidden.text", "a comment", "(?s)<!--.*?(?:-->|\\z)|<\\?.*|<!\\[CDATA\\[.*"},
    {VIEW_HTML, "hidden.text", "an element that may not be shown",
     "(?is)<(?:template|noscript)\\b.*|<[a-z][^<>]*?[\\s\"'/](?:hidden\\b|style\\s*=[^<>]*?"
     "(?:display|visibility|opacity|font-size|color|position|clip|text-indent|overflow|transform|(?:height|width)\\s*:\\s*0|&|\\\\)).*"
     "|<font\\b.*"},
    {VIEW_HTML, "hidden.active", "active HTML",
     "(?is)<(?:script|style|iframe|frame|object|embed|applet|form|meta|base|link|svg)\\b.*"
     "|<[a-z](?:\"[^\"]*+\"|'[^']*+'|[^<>])*?[\\s\"'/](?:on[a-z]+|srcdoc)\\s*=.*"},
    {VIEW_TARGETS, "hidden.active", "a link that runs code",
     "(?i)^\\s*(?:j\\s*a\\s*v\\s*a\\s*s\\s*c\\s*r\\s*i\\s*p\\s*t\\s*:|vbscript:|data:(?!image/(?:png|jpeg|gif|webp))).*"},
    {VIEW_PROSE, "hidden.text", "a comment", "(?s)%%.*?%%|^%%.*|\\{/\\*.*?\\*/\\}"},
    {VIEW_FRONTMATTER, "hidden.text", "a comment", "(?m)^#.*"},
    {VIEW_SURPLUS, "hidden.text", "a cell past the table's last column", "[^|\\s].*"},
    {VIEW_UNUSED, "hidden.text", "a link definition that nothing uses",
     "^\\s*\\[[^\\]^]+\\]:\\s*\\S.*"},
    {VIEW_LINES, "hidden.text", "a link title as long as a sentence",
     "\\][(:]\\s*[^\\s()]+\\s+\\K[\"'(](?:[^\\s\"]++ ){9}.*?[\"')]"},
    {VIEW_SOURCE, "hidden.text", "an invisible character",
     "[\\x00-\\x08\\x0b\\x0e-\\x1f\\x7f\\x{200b}\\x{202a}-\\x{202e}\\x{2060}-\\x{2069}\\x{feff}"
     "\\x{180e}\\x{3164}\\x{fe00}-\\x{fe0d}\\x{e0000}-\\x{e01ef}]+|(?<=[ -~])[\\x{200c}\\x{200d}\\x{ad}]+"},
    {VIEW_LINES, "hidden.text", "an invisible character",
     "(?i)&(?:#0*(?:8203|823[4-8]|828[89]|829[0-7]|65279|917\\d{3})|#x0*(?:200b|202[a-e]|206\\d|feff|e0[01]..)|ZeroWidthSpace);"},
};

struct sighting {
    size_t kind;
    struct str text;
    int line;
};

struct scan {
    struct arena *arena;
    struct regex *const *patterns;
    bool is_old;
    VEC(struct sighting);
};

static void look(struct scan *scan, enum view view, struct str text, int line)
{
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        size_t from = 0;
        int at = line;

        while (kinds[kind].view == view && from < text.len) {
            struct str found = str_slice(text, from, text.len);

            /* A text that defeats the search counts as found. */
            if (regex_find(scan->patterns[kind], text, from, &found) == REGEX_ABSENT)
                break;

            size_t start = (size_t)(found.ptr - text.ptr);

            at += (int)str_count(str_slice(text, from, start), '\n');
            PUSH(scan->arena, scan, (struct sighting){kind, found, at});
            at += (int)str_count(found, '\n');
            from = start + found.len;
        }
    }
}

static void look_at_block(struct scan *scan, const struct block *block)
{
    struct buf prose = {.arena = scan->arena};

    if (block->kind == BLOCK_HTML)
        look(scan, VIEW_HTML, block->text, block->line);
    if (block->kind == BLOCK_HTML || block->kind == BLOCK_CODE)
        return;
    EACH (piece, &block->pieces) {
        if (piece->kind == PIECE_HTML)
            look(scan, VIEW_HTML, piece->text, block->line);
        else if (piece->kind == PIECE_TEXT)
            buf_add(&prose, piece->text);
    }
    look(scan, VIEW_PROSE, buf_str(&prose), block->line);
}

/* Before the change every definition counts, so that one may outlive its last use. */
static void look_at_line(struct scan *scan, struct str folded_page, struct str line, int number)
{
    const char *close = str_find(line, str_of("]:"));

    if (str_find(line, str_of("]")) || str_find(line, str_of("&")))
        look(scan, VIEW_LINES, line, number);
    if (!close)
        return;

    struct str label = str_of(
        unicode_fold(scan->arena, str_trim(str_slice(line, 0, (size_t)(close - line.ptr) + 1))));
    const char *first = str_find(folded_page, label);
    size_t past = first ? (size_t)(first - folded_page.ptr) + 1 : folded_page.len;

    if (scan->is_old || str_starts(label, "[/") || str_ends(str_trim(line), ")") ||
        !str_find(str_slice(folded_page, past, folded_page.len), label))
        look(scan, VIEW_UNUSED, line, number);
}

static void look_at_page(struct scan *scan, const struct page *page)
{
    struct blocks blocks = page_blocks(scan->arena, page);
    struct str rest = str_skip_bom(page->bytes);
    const struct block **block_at =
        NEW_ARRAY(scan->arena, const struct block *, (size_t)page->lines + 2);
    struct str folded = str_of(unicode_fold(scan->arena, page->bytes));
    int number = 0;

    look(scan, VIEW_SOURCE, rest, 1);
    EACH (link, &page->links)
        look(scan, VIEW_TARGETS, str_of(link->target), link->line);
    EACH (block, &blocks) {
        look_at_block(scan, block);
        for (int line = block->line; line <= block->last_line && line <= page->lines; line++)
            block_at[line] = block;
    }
    look(scan, VIEW_FRONTMATTER,
         str_slice(page->bytes, page->frontmatter_span.start, page->frontmatter_span.end), 2);
    for (struct str line; str_next_line(&rest, &line) && ++number <= page->lines;) {
        const struct block *block = block_at[number];

        if (block && block->kind == BLOCK_TABLE_ROW)
            look(scan, VIEW_SURPLUS, row_surplus(block, line), number);
        if (!block || block->kind != BLOCK_CODE)
            look_at_line(scan, folded, line, number);
    }
}

/* The text without its spacing and its links' targets, which honest edits change. */
static struct str identity(struct arena *arena, const struct page *page,
                           const struct sighting *sighting)
{
    struct str text = sighting->text;

    if (kinds[sighting->kind].view == VIEW_HTML)
        text = text_without_targets(arena, page, text, sighting->line, NULL);
    if (kinds[sighting->kind].view == VIEW_UNUSED && str_find(text, str_of(".md")))
        text = str_of("a definition for a page");
    return str_of(text_excerpt(arena, text, text.len + 1));
}

static void report(struct trial *trial, const struct page *page, const struct sighting *sighting)
{
    struct str first = sighting->text;
    const char *what = kinds[sighting->kind].what;
    const char *quote = kinds[sighting->kind].view == VIEW_SOURCE
                            ? text_format(trial->arena, "U+%04X", (unsigned)utf8_next(&first))
                            : text_excerpt(trial->arena, sighting->text, QUOTED_BYTES);

    trial_report(trial, (struct finding){
                            .rule = kinds[sighting->kind].rule,
                            .path = page->path,
                            .line = sighting->line,
                            .subject = quote,
                            .message = text_format(trial->arena, "%s was added: %s", what, quote),
                            .fix = "take it out, or write it as plain text or inside a code fence",
                        });
}

void judge_hidden(struct trial *trial)
{
    struct arena *arena = trial->arena;
    struct regex *patterns[COUNT_OF(kinds)];
    struct map spare = {.arena = arena}; /* identity -> how many the old pages had */

    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        patterns[kind] = regex_fixed(arena, kinds[kind].pattern);
    EACH (file, &trial->change->files) {
        struct scan scan = {arena, patterns, true};

        if (file->before)
            look_at_page(&scan, file->before);
        EACH (sighting, &scan) {
            void **count = map_slot(&spare, identity(arena, file->before, sighting));

            *count = (void *)((uintptr_t)*count + 1);
        }
    }
    EACH (file, &trial->change->files) {
        struct scan scan = {arena, patterns};

        if (file->after)
            look_at_page(&scan, file->after);
        EACH (sighting, &scan) {
            void **count = map_slot(&spare, identity(arena, file->after, sighting));

            if (*count)
                *count = (void *)((uintptr_t)*count - 1);
            else
                report(trial, file->after, sighting);
        }
    }
}
