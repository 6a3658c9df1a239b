#include "corpus/page/include_tags.h"

#include "corpus/page/link_marks.h"

#include <ctype.h>

#define BLANKS " \t"
#define SPACE " \t\r\n"

enum {
    LONGEST_TAG = 2000 /* bounds each look ahead and behind, which keeps the pass linear */
};

struct scan {
    struct arena *arena;
    struct str bytes;
    size_t body_start;
    size_t tag; /* where the opener of the tag being read is */
    enum include_kind kind;
    bool raw;
    struct include_tags found;
};

/* Starts after the tag's opener and word, and returns where the scan goes on. */
typedef size_t tag_reader(struct scan *scan, size_t at);

static size_t skip(const struct scan *scan, size_t at, const char *set)
{
    return at + strspn(scan->bytes.ptr + at, set);
}

static size_t line_end(const struct scan *scan, size_t at)
{
    return scan_to(scan->bytes, at, "");
}

/* What stands on the tag's line before it, without the indentation. */
static struct str lead_in(const struct scan *scan)
{
    size_t start = size_max(scan->body_start, scan->tag - size_min(scan->tag, LONGEST_TAG));
    const char *newline = str_last((struct str){scan->bytes.ptr + start, scan->tag - start}, '\n');

    return str_trim(
        str_slice(scan->bytes, newline ? (size_t)(newline - scan->bytes.ptr) : start, scan->tag));
}

static struct span span_of(const struct scan *scan, struct str text)
{
    size_t start = (size_t)(text.ptr - scan->bytes.ptr);

    return (struct span){start, start + text.len};
}

static struct str until(const struct scan *scan, size_t at, const char *stops)
{
    return str_trim(str_slice(scan->bytes, at, scan_to(scan->bytes, at, stops)));
}

/* The text between quotes, or else up to one of `stops`. */
static struct str argument(const struct scan *scan, size_t at, const char *stops)
{
    char quote[] = {scan->bytes.ptr[at], '\0'};

    return *quote && strchr("\"'`", *quote) ? until(scan, at + 1, quote) : until(scan, at, stops);
}

static size_t length_before(struct str text, const char *stops)
{
    size_t length = 0;

    while (length < text.len && !strchr(stops, text.ptr[length]))
        length++;
    return length;
}

static bool is_fence(struct str text)
{
    return str_ends(text, "```") || str_ends(text, "~~~") || str_ends(text, ":::");
}

/* True when a run of backticks on the line is still open at its end. A fence opens no span. */
static bool ends_in_code_span(struct str line)
{
    size_t open = 0;

    if (is_fence(line))
        return false;
    for (size_t at = 0; at < line.len; at++) {
        size_t run = size_min(strspn(line.ptr + at, "`"), line.len - at);

        if (run && (!open || open == run))
            open = open ? 0 : run;
        at += run;
    }
    return open != 0;
}

/* `text` is a path and, from the first of `separators` on, the part to take. A URL, or a path that
 * a template computes, names no file that could be checked. */
static void add(struct scan *scan, struct str text, const char *separators)
{
    struct str path = str_trim(str_slice(text, 0, length_before(text, separators)));
    struct str part = str_slice(text, length_before(text, separators) + 1, text.len);
    bool is_literal = length_before(path, "{}<>$:|\"`\\") == path.len;

    if (path.len && is_literal && !str_find(text, str_of("://")) &&
        scan->found.count <= INCLUDE_MAX_TAGS)
        PUSH(scan->arena, &scan->found,
             (struct include_tag){span_of(scan, path), span_of(scan, part), scan->tag, scan->kind,
                                  scan->raw, ends_in_code_span(lead_in(scan))});
}

/* What follows the "--8<--" that opens a line. False for any other line. */
static bool after_scissors(struct str line, struct str *rest)
{
    size_t dashes;

    line = str_trim(line);
    dashes = line.len ? strspn(line.ptr, "-") : 0;
    if (!dashes || !str_starts(str_slice(line, dashes, line.len), "8<-"))
        return false;
    dashes += strlen("8<");
    *rest = str_trim(str_slice(line, dashes + strspn(line.ptr + dashes, "-"), line.len));
    return true;
}

static size_t read_snippet_block(struct scan *scan, size_t at)
{
    struct str lines = str_slice(scan->bytes, at, scan->bytes.len);
    size_t before = scan->found.count;
    struct str rest;

    for (struct str line; str_next_line(&lines, &line);) {
        if (after_scissors(line, &rest))
            return span_of(scan, line).end;
        if (!str_starts(str_trim(line), ";"))
            add(scan, str_trim(line), ":");
    }
    scan->found.count = before;
    return at;
}

static size_t read_snippet(struct scan *scan, size_t at)
{
    struct str lead = lead_in(scan);
    struct str rest;

    if (!str_ends(lead, "-8"))
        return at;

    size_t end = scan_to(scan->bytes, at, "");

    if (!after_scissors(str_slice(scan->bytes, span_of(scan, lead).start, end), &rest))
        return at;
    if (!rest.len)
        return read_snippet_block(scan, end);
    if (rest.len > 2 && strchr("\"'", rest.ptr[0]) && rest.ptr[rest.len - 1] == rest.ptr[0])
        add(scan, str_slice(rest, 1, rest.len - 1), ":");
    return end;
}

static size_t read_mdbook(struct scan *scan, size_t at)
{
    bool escaped = scan->tag && scan->bytes.ptr[scan->tag - 1] == '\\';

    if (!escaped && text_starts(scan->bytes.ptr + scan_to(scan->bytes, at, "{}"), "}}"))
        add(scan, until(scan, at, BLANKS "}"), ":");
    return at;
}

static size_t read_vitepress(struct scan *scan, size_t at)
{
    struct str text = until(scan, at, "<>");

    if (str_ends(text, "--"))
        add(scan, str_trim(str_slice(text, 0, text.len - strlen("--"))), "#{");
    return at;
}

static size_t read_vitepress_code(struct scan *scan, size_t at)
{
    if (!lead_in(scan).len)
        add(scan, until(scan, at, "[{"), "#");
    return skip(scan, at, "<");
}

static size_t read_argument(struct scan *scan, size_t at)
{
    add(scan, argument(scan, at, SPACE "%!>"), "");
    return at;
}

static size_t read_bang(struct scan *scan, size_t at)
{
    at = skip(scan, at, BLANKS "->");
    return text_starts(scan->bytes.ptr + scan_to(scan->bytes, at, "!}"), "!}")
               ? read_argument(scan, at)
               : at;
}

/* Options such as start="..." may take only a part of the file. */
static size_t read_liquid(struct scan *scan, size_t at)
{
    struct str ahead = str_slice(scan->bytes, at, at + LONGEST_TAG);
    const char *close = str_find(ahead, str_of("%}"));
    size_t before = scan->found.count;

    if (!close)
        return at;
    ahead.len = (size_t)(close - ahead.ptr);
    add(scan, argument(scan, at, scan->kind == INCLUDE_LIQUID_LINK ? "%" : SPACE "%"), "");
    if (scan->found.count == before)
        return at;

    struct include_tag *found = &scan->found.items[before];

    if (str_ends(span_text(scan->bytes, found->path), " -"))
        found->path.end -= strlen(" -");
    if (str_find(ahead, str_of("start=")) || str_find(ahead, str_of("end=")))
        found->part = span_of(scan, ahead);
    return at;
}

static size_t open_raw(struct scan *scan, size_t at)
{
    scan->raw = true;
    return at;
}

static size_t close_raw(struct scan *scan, size_t at)
{
    scan->raw = false;
    return at;
}

/* Each site defines its own shortcodes, so only the name tells that one includes a file. */
static size_t read_shortcode(struct scan *scan, size_t at)
{
    static const char *const words[] = {"include", "readfile", "read-file", "readFile", "snippet",
                                        "reuse",   "insert",   "import",    "embed-md", "partial"};
    static const char *const keys[] = {"file=", "path=", "page=", "src=", "filename=", "source="};
    struct str name = until(scan, at, SPACE "/>%{");
    struct str arguments = until(scan, at + name.len, "{}");
    bool includes = false;

    for (size_t i = 0; i < COUNT_OF(words); i++)
        includes |= str_find(name, str_of(words[i])) != NULL;
    if (!includes)
        return at;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *key = str_find(arguments, str_of(keys[i]));

        if (key)
            return read_argument(scan, (size_t)(key - scan->bytes.ptr) + strlen(keys[i]));
    }
    if (!str_count(until(scan, span_of(scan, arguments).start, SPACE "\""), '='))
        read_argument(scan, span_of(scan, arguments).start);
    return at;
}

/* An option on the next line, such as :start-after:, may take only a part of the file. */
static size_t read_directive(struct scan *scan, size_t at)
{
    size_t before = scan->found.count;

    if (!is_fence(lead_in(scan)))
        return at;

    struct str next = until(scan, skip(scan, line_end(scan, at), SPACE), "");

    add(scan, until(scan, at, ""), "");
    if (scan->found.count > before && !is_fence(next))
        scan->found.items[before].part = span_of(scan, next);
    return line_end(scan, at);
}

/* "path", or "Title <path>". */
static void add_titled(struct scan *scan, struct str text)
{
    const char *open = str_ends(text, ">") ? str_last((struct str){text.ptr, text.len}, '<') : NULL;

    add(scan, open ? str_slice(text, (size_t)(open - text.ptr) + 1, text.len - 1) : text, "");
}

static size_t read_role(struct scan *scan, size_t at)
{
    if (scan->bytes.ptr[at] == '`' && scan->bytes.ptr[scan_to(scan->bytes, at + 1, "`")] == '`')
        add_titled(scan, until(scan, at + 1, "`"));
    return at;
}

static void add_toctree_entry(struct scan *scan, struct str entry)
{
    static const char *const built_in[] = {"self", "genindex", "modindex", "py-modindex", "search"};

    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (str_is(entry, built_in[i]))
            return;
    }
    if (!str_starts(entry, ":") && !str_starts(entry, "%"))
        add_titled(scan, entry);
}

/* The lines up to the next fence. None, at `at`, when the tag does not follow a fence. */
static struct str directive_body(const struct scan *scan, size_t at)
{
    if (!is_fence(lead_in(scan)))
        return str_slice(scan->bytes, at, at);

    size_t start = line_end(scan, at);
    size_t end = start;
    struct str rest = str_slice(scan->bytes, start, scan->bytes.len);

    for (struct str line; str_next_line(&rest, &line) && !is_fence(str_trim(line));)
        end = span_of(scan, line).end;
    return str_slice(scan->bytes, start, end);
}

/* Options are lines that start with a colon, or YAML between two "---". */
static size_t read_toctree(struct scan *scan, size_t at)
{
    bool in_options = false;
    struct str lines = directive_body(scan, at);
    size_t end = span_of(scan, lines).end;

    for (struct str line; str_next_line(&lines, &line);) {
        if (str_is(str_trim(line), "---"))
            in_options = !in_options;
        else if (!in_options)
            add_toctree_entry(scan, str_trim(line));
    }
    return end;
}

/* The same directives, as reStructuredText writes them. */
static size_t read_rst(struct scan *scan, size_t at)
{
    static const struct {
        const char *start;
        enum include_kind kind;
    } directives[] = {
        {".. toctree::", INCLUDE_DOCUMENT},         {".. include::", INCLUDE_MYST_FILE},
        {".. literalinclude::", INCLUDE_MYST_FILE}, {".. figure::", INCLUDE_MYST_FILE},
        {".. image::", INCLUDE_MYST_FILE},
    };
    size_t toctree_indent = SIZE_MAX;
    struct str lines = directive_body(scan, at);
    size_t end = span_of(scan, lines).end;

    for (struct str line; str_next_line(&lines, &line);) {
        struct str text = str_trim(line);
        size_t indent = strspn(line.ptr, BLANKS);

        if (text.len && indent <= toctree_indent)
            toctree_indent = SIZE_MAX;
        if (toctree_indent != SIZE_MAX)
            add_toctree_entry(scan, text);
        for (size_t i = 0; indent == 0 && i < COUNT_OF(directives); i++) {
            if (!str_starts(text, directives[i].start))
                continue;
            scan->kind = directives[i].kind;
            toctree_indent = scan->kind == INCLUDE_DOCUMENT ? indent : SIZE_MAX;
            add(scan, str_slice(text, strlen(directives[i].start), text.len), "");
        }
    }
    return end;
}

/* Spaces may stand between the opener and the word. */
static const struct syntax {
    const char *opener;
    const char *word;
    tag_reader *read;
    enum include_kind kind;
} syntaxes[] = {
    {"<-", "", read_snippet, INCLUDE_SNIPPET},
    {"<!--", "@include:", read_vitepress, INCLUDE_VITEPRESS},
    {"<<<", "", read_vitepress_code, INCLUDE_VITEPRESS_CODE},
    {"<Snippet", "file=", read_argument, INCLUDE_MINTLIFY},
    {"{{", "#include", read_mdbook, INCLUDE_MDBOOK},
    {"{{", "#rustdoc_include", read_mdbook, INCLUDE_MDBOOK_CODE},
    {"{{", "#playground", read_mdbook, INCLUDE_MDBOOK_CODE},
    {"{{<", "", read_shortcode, INCLUDE_SHORTCODE},
    {"{{%", "", read_shortcode, INCLUDE_SHORTCODE},
    {"{!", "", read_bang, INCLUDE_BANG},
    {"{%", "include", read_liquid, INCLUDE_TAG},
    {"{%", "include_cached", read_liquid, INCLUDE_TAG},
    {"{%", "include-markdown", read_liquid, INCLUDE_MARKDOWN},
    {"{%", "include_relative", read_liquid, INCLUDE_RELATIVE},
    {"{%", "link", read_liquid, INCLUDE_LIQUID_LINK},
    {"{%", "post_url", read_liquid, INCLUDE_POST},
    {"{%", "content-ref url=", read_argument, INCLUDE_GITBOOK_LINK},
    {"{%", "file src=", read_argument, INCLUDE_GITBOOK_LINK},
    {"{%", "raw", open_raw},
    {"{%", "endraw", close_raw},
    {"{%", "comment", open_raw},
    {"{%", "endcomment", close_raw},
    {"{include}", "", read_directive, INCLUDE_MYST},
    {"{literalinclude}", "", read_directive, INCLUDE_MYST_FILE},
    {"{figure}", "", read_directive, INCLUDE_MYST_FILE},
    {"{image}", "", read_directive, INCLUDE_MYST_FILE},
    {"{download}", "", read_role, INCLUDE_MYST_FILE},
    {"{doc}", "", read_role, INCLUDE_DOCUMENT},
    {"{toctree}", "", read_toctree, INCLUDE_DOCUMENT},
    {"{eval-rst}", "", read_rst},
};

static size_t read_tag(struct scan *scan, size_t at)
{
    const char *text = scan->bytes.ptr;

    for (const struct syntax *syntax = syntaxes; syntax < syntaxes + COUNT_OF(syntaxes); syntax++) {
        if (syntax->opener[1] != text[at + 1] || !text_starts(text + at, syntax->opener))
            continue;

        size_t word = at + strlen(syntax->opener);

        word = *syntax->word ? skip(scan, word, SPACE "-") : word;
        if (!text_starts(text + word, syntax->word))
            continue;

        size_t end = word + strlen(syntax->word);

        if (*syntax->word && isalpha((unsigned char)text[end - 1]) && !strchr(SPACE "%", text[end]))
            continue;
        scan->tag = at;
        scan->kind = syntax->kind;
        return syntax->read(scan, skip(scan, end, *syntax->word ? SPACE : BLANKS));
    }
    return at + 1;
}

/* An import of a file, and not of a package. A loader may stand before it and a query after. */
static void read_import(struct scan *scan, size_t at)
{
    static const char *const starts[] = {"./", "../", "/", "@site/", "@/", "~/"};
    struct str ahead = str_slice(scan->bytes, at, at + LONGEST_TAG);
    struct str head = str_trim(str_slice(ahead, 0, length_before(ahead, "\"'`.(")));

    if (!str_ends(head, "from") && !str_is(head, "import"))
        return;

    struct str path = argument(scan, skip(scan, span_of(scan, head).end, SPACE), "./(");
    const char *loader = str_last((struct str){path.ptr, path.len}, '!');

    if (loader)
        path = str_slice(path, (size_t)(loader - path.ptr) + 1, path.len);
    scan->tag = at;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (str_starts(path, starts[i]))
            add(scan, path, "?");
    }
}

static void find_tags(struct scan *scan)
{
    const char *text = scan->bytes.ptr;

    for (size_t at = scan->body_start;
         at < scan->bytes.len && scan->found.count <= INCLUDE_MAX_TAGS;) {
        at += strcspn(text + at, "{<");
        at = text[at] ? read_tag(scan, at) : at + 1;
    }
    scan->kind = INCLUDE_IMPORT;
    scan->raw = false;
    for (const char *at = text + scan->body_start; (at = strstr(at, "import ")); at++) {
        if (at == text + scan->body_start || at[-1] == '\n')
            read_import(scan, (size_t)(at - text));
    }
}

static int compare_tags(const void *a, const void *b)
{
    size_t one = ((const struct include_tag *)a)->path.start;
    size_t other = ((const struct include_tag *)b)->path.start;

    return (one > other) - (one < other);
}

struct include_tags include_tags_find(struct arena *arena, const struct page *page)
{
    struct scan scan = {arena, page->bytes, page->body_start};

    find_tags(&scan);
    SORT(&scan.found, compare_tags);
    return scan.found;
}
