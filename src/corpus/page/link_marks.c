#include "corpus/page/link_marks.h"

#include "base/path.h"
#include "corpus/page/jsx.h"
#include "corpus/page/wrapped.h"

#include <ctype.h>
#include <strings.h>

/* Unicode reserves these two for a program's own use, and markdown takes them for letters. */
#define MARK_OPEN "\xEF\xB7\x90"
#define MARK_CLOSE "\xEF\xB7\x91"

/* A footnote is parsed as a list item, because cmark drops one that nothing refers to. */
#define FOOTNOTE_BULLET "+ "

enum {
    MARK_OPEN_CODEPOINT = 0xFDD0,
    DELIMITER_BYTES = sizeof MARK_OPEN - 1,
    BULLET_BYTES = sizeof FOOTNOTE_BULLET - 1,
};

struct marker {
    struct arena *arena;
    struct str bytes;
    struct link_marks *marks;
    struct buf out;
    size_t body_start;
    size_t copied; /* the bytes before this are in `out` */
    int line;      /* of `copied` */
    size_t math_end;
    bool mdx;
};

bool path_is_mdx(const char *path)
{
    return strcasecmp(path_extension(path), ".mdx") == 0;
}

static void add_number(struct buf *out, size_t number)
{
    char digits[24];
    size_t start = sizeof digits;

    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    buf_add(out, (struct str){digits + start, sizeof digits - start});
}

/* Returns where scanning goes on. */
static size_t add_mark(struct marker *marker, struct link_mark mark)
{
    if (mark.covered.start < marker->copied)
        return mark.covered.end;

    struct str before = str_slice(marker->bytes, marker->copied, mark.covered.start);

    marker->line += (int)str_count(before, '\n');
    marker->copied = mark.covered.end;
    buf_add(&marker->out, before);
    buf_text(&marker->out, mark.kind == MARK_FOOTNOTE ? FOOTNOTE_BULLET MARK_OPEN : MARK_OPEN);
    add_number(&marker->out, marker->marks->count);
    buf_text(&marker->out, MARK_CLOSE);
    mark.line = marker->line;
    mark.in_math = mark.covered.start < marker->math_end;
    PUSH(marker->arena, marker->marks, mark);
    return mark.covered.end;
}

/* Jekyll fills in Liquid before it reads markdown, so spaces and quotes there do not end a target.
 * The mark hides them from cmark. */
static size_t mark_liquid_target(struct marker *marker, enum link_mark_kind kind, size_t start,
                                 struct span label)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str bytes = marker->bytes;
    struct str line = str_slice(bytes, start, scan_to(bytes, start, ""));
    struct span liquid = {start, start + wrapped_liquid_length(scratch, line)};
    size_t end = scan_to(bytes, liquid.end, kind == MARK_ATTRIBUTE ? "\"'> \t\r" : "()> \t\r");
    bool is_computed = str_count(str_slice(bytes, liquid.end, end), '{') || bytes.ptr[end] == '(';

    if (liquid.end == start || is_computed)
        return start;
    return add_mark(marker, (struct link_mark){kind, liquid, {start, end}, label});
}

static size_t mark_target(struct marker *marker, enum link_mark_kind kind, struct span target,
                          struct span label)
{
    struct span nothing = {target.start, target.start};
    size_t blanks = kind == MARK_DEFINITION ? strspn(marker->bytes.ptr + target.start, " ") : 0;
    size_t start = target.start + blanks;
    bool is_target = kind != MARK_ATTRIBUTE || target.start < target.end;

    if (is_target && text_starts(marker->bytes.ptr + start, "{{"))
        return mark_liquid_target(marker, kind, start, label);
    if (target.start == target.end)
        return target.start;
    return add_mark(marker, (struct link_mark){kind, nothing, target, label});
}

struct str wikilink_text(struct str bytes, const struct link_mark *mark)
{
    return span_text(bytes, mark->label.start < mark->label.end ? mark->label : mark->target);
}

/* True when only the given bytes stand between the start of the line and `at`. */
static bool starts_line(const struct marker *marker, size_t at, const char *allowed)
{
    while (at > marker->body_start && marker->bytes.ptr[at - 1] != '\n') {
        if (!strchr(allowed, marker->bytes.ptr[--at]))
            return false;
    }
    return true;
}

struct link_mark mark_of(enum link_mark_kind kind, const struct written_link *link)
{
    return (struct link_mark){kind, link->whole, link->target, link->label, .embed = link->embed};
}

static size_t at_open_bracket(struct marker *marker, size_t at)
{
    struct str bytes = marker->bytes;
    struct written_link link;

    if (bytes.ptr[at + 1] == '[' && wikilink_at(bytes, at, &link))
        return add_mark(marker, mark_of(MARK_WIKILINK, &link));
    if (!starts_line(marker, at, " \t>-*+.0123456789"))
        return at + 1;

    size_t close = scan_to(bytes, at + 1, "[]");

    if (!text_starts(bytes.ptr + close, "]:"))
        return at + 1;
    if (bytes.ptr[at + 1] == '^' && starts_line(marker, at, " \t>"))
        return add_mark(marker, (struct link_mark){MARK_FOOTNOTE, {at, close + 2}});
    return mark_target(marker, MARK_DEFINITION, definition_at(bytes, close + 2),
                       (struct span){at + 1, close});
}

static size_t at_close_bracket(struct marker *marker, size_t at)
{
    if (marker->bytes.ptr[at + 1] != '(')
        return at + 1;
    return mark_target(marker, MARK_DESTINATION, destination_at(marker->bytes, at + 2),
                       (struct span){0});
}

static size_t at_brace(struct marker *marker, size_t at)
{
    struct written_link link;

    return hugo_ref_at(marker->bytes, at, &link) ? add_mark(marker, mark_of(MARK_HUGO, &link))
                                                 : at + 1;
}

/* Brackets in a formula look like links, as in $f[x](y)$. */
static size_t at_dollar(struct marker *marker, size_t at)
{
    if (at >= marker->math_end)
        marker->math_end = formula_end(marker->bytes, at);
    return at + (marker->bytes.ptr[at + 1] == '$' ? 2 : 1);
}

/* Markdown goes on inside a component of MDX, and inside a tag with Python-Markdown's `markdown`
 * attribute. An empty mark before the tag keeps it from opening a block of HTML. */
static size_t at_tag(struct marker *marker, size_t at)
{
    const unsigned char *name = (const unsigned char *)marker->bytes.ptr + at + 1;

    name += *name == '/';
    if (!isalpha(*name) || !starts_line(marker, at, " \t"))
        return at + 1;

    struct str tag = str_slice(marker->bytes, at, scan_to(marker->bytes, at, ">"));

    if (marker->mdx && jsx_tag_length(str_slice(marker->bytes, at, marker->bytes.len)))
        return at + 1;
    if (marker->mdx || (isupper(name[0]) && islower(name[1])) || str_ends(tag, " markdown") ||
        str_find(tag, str_of(" markdown=")))
        add_mark(marker, (struct link_mark){MARK_LITERAL, {at, at}});
    return at + 1;
}

/* An entity for the character that opens a mark stays text, so that a page cannot forge one. */
static size_t at_ampersand(struct marker *marker, size_t at)
{
    const char *entity = marker->bytes.ptr + at;
    bool hex = entity[1] == '#' && (entity[2] == 'x' || entity[2] == 'X');

    if (entity[1] == '#' && strtol(entity + 2 + hex, NULL, hex ? 16 : 10) == MARK_OPEN_CODEPOINT)
        return add_mark(marker, (struct link_mark){MARK_LITERAL, {at, at + 1}});
    return at + 1;
}

static size_t scan_at(struct marker *marker, size_t at)
{
    const char *here = marker->bytes.ptr + at;

    switch (*here) {
    case '[':
        return at_open_bracket(marker, at);
    case ']':
        return at_close_bracket(marker, at);
    case '{':
        return at_brace(marker, at);
    case '=':
        return mark_target(marker, MARK_ATTRIBUTE, attribute_at(marker->bytes, at),
                           (struct span){0});
    case '<':
        return at_tag(marker, at);
    case '&':
        return at_ampersand(marker, at);
    case '$':
        return at_dollar(marker, at);
    case '\\':
        return at + (here[1] && strchr("\\[$", here[1]) ? 2 : 1);
    default:
        if (text_starts(here, MARK_OPEN))
            return add_mark(marker, (struct link_mark){MARK_LITERAL, {at, at + DELIMITER_BYTES}});
        return at + 1;
    }
}

struct str marks_insert(struct arena *arena, const struct page *page, struct link_marks *out)
{
    struct marker marker = {
        .arena = arena,
        .bytes = page->bytes,
        .marks = out,
        .out = {.arena = arena},
        .body_start = page->body_start,
        .copied = page->body_start,
        .line = page->body_line,
        .mdx = path_is_mdx(page->path),
    };

    *out = (struct link_marks){.bytes = page->bytes};
    for (size_t at = page->body_start; at < page->bytes.len;) {
        at += strcspn(page->bytes.ptr + at, "[]{=$<&\\\xEF");
        at = scan_at(&marker, at);
    }

    struct str rest = str_slice(page->bytes, marker.copied, page->bytes.len);

    if (out->count == 0)
        return rest;
    buf_add(&marker.out, rest);
    return buf_str(&marker.out);
}

const struct link_mark *marks_next(const struct link_marks *marks, struct str *rest,
                                   struct str *before)
{
    const char *end = rest->ptr + rest->len;
    const char *open = marks->count ? rest->ptr : end;

    while (open < end && (open = memchr(open, MARK_OPEN[0], (size_t)(end - open)))) {
        struct str candidate = {open, (size_t)(end - open)};
        size_t at = DELIMITER_BYTES;
        size_t number = 0;

        open++;
        if (!str_starts(candidate, MARK_OPEN))
            continue;
        while (at < candidate.len && isdigit((unsigned char)candidate.ptr[at]))
            number = number * 10 + (size_t)(candidate.ptr[at++] - '0');
        if (number >= marks->count || !str_starts(str_slice(candidate, at, SIZE_MAX), MARK_CLOSE))
            continue;
        *before = (struct str){rest->ptr, (size_t)(candidate.ptr - rest->ptr)};
        *rest = str_slice(candidate, at + DELIMITER_BYTES, SIZE_MAX);
        if (marks->items[number].kind == MARK_FOOTNOTE && str_ends(*before, FOOTNOTE_BULLET))
            before->len -= BULLET_BYTES;
        return &marks->items[number];
    }
    *before = *rest;
    *rest = (struct str){end, 0};
    return NULL;
}

void marks_restore(const struct link_marks *marks, struct str text, struct buf *out)
{
    while (text.len) {
        struct str before;
        const struct link_mark *mark = marks_next(marks, &text, &before);

        buf_add(out, before);
        if (mark)
            buf_add(out, span_text(marks->bytes, mark->covered));
    }
}
