/* The ids that kramdown gives the headings of a Jekyll page. */
#include "corpus/sites/generators/jekyll.h"

#include <ctype.h>

/* Takes the next run of two or more hyphens off a heading's line. True when it stands in code. */
static bool next_dashes_are_code(struct str *line, bool *in_code)
{
    size_t at = 0;

    for (; at < line->len && !str_starts(str_slice(*line, at, line->len), "--"); at++)
        *in_code ^= line->ptr[at] == '`';
    while (at < line->len && line->ptr[at] == '-')
        at++;
    *line = str_slice(*line, at, line->len);
    return *in_code;
}

/* Outside code, "--" and "---" become dashes, which no id keeps. */
static const char *without_dashes(struct arena *arena, const char *text, struct str line)
{
    struct buf out = {.arena = arena};
    bool in_code = false;

    while (*text) {
        size_t run = strspn(text, "-");

        if (run < 2 || next_dashes_are_code(&line, &in_code))
            buf_add(&out, (struct str){text, size_max(run, 1)});
        else
            buf_text(&out, run % 3 == 1 ? "\u2014-" : "\u2014");
        text += size_max(run, 1);
    }
    return buf_str(&out).ptr;
}

/* Its own parser reads the line as written, from the first letter on, and keeps only ASCII. */
static const char *classic_text(struct arena *arena, struct str line)
{
    struct buf out = {.arena = arena};

    while (str_ends(str_trim(line), "#"))
        line.len--;
    line = str_trim(line);
    for (size_t i = 0; i < line.len; i++) {
        unsigned char byte = (unsigned char)line.ptr[i];

        if (isalpha(byte) || (out.len && (isdigit(byte) || byte == ' ' || byte == '-')))
            buf_char(&out, (char)byte);
    }
    return out.len ? out.ptr : "section";
}

static struct heading as_kramdown_reads(struct arena *arena, const struct jekyll *jekyll,
                                        struct heading heading, struct str line)
{
    heading.text =
        jekyll->classic_ids ? classic_text(arena, line) : without_dashes(arena, heading.text, line);
    return heading;
}

struct strings kramdown_slugs(struct arena *arena, const struct site *site, const struct page *page)
{
    const struct jekyll *jekyll = site->settings;
    struct page read = {0};
    struct str rest = page->bytes;
    struct str line = str_of("");
    int number = 0;

    if (!jekyll_own_url(arena, site, page))
        return page_slugs(arena, page, SLUG_GITHUB);
    EACH (heading, &page->headings) {
        while (number < heading->line && str_next_line(&rest, &line))
            number++;
        PUSH(arena, &read.headings, as_kramdown_reads(arena, jekyll, *heading, line));
    }
    return page_slugs(arena, &read, SLUG_GITHUB);
}

void kramdown_add_ids(struct arena *arena, struct str text, struct strings *ids)
{
    for (const char *at; (at = str_find(text, str_of("id=")));) {
        struct str id;

        text = str_slice(text, (size_t)(at - text.ptr) + strlen("id="), text.len);
        if (!str_starts(text, "\"") && !str_starts(text, "'"))
            continue;

        char quote = text.ptr[0];

        text = str_slice(text, 1, text.len);
        if (str_next(&text, quote, &id))
            PUSH(arena, ids, str_copy(arena, id));
    }
}

/* CommonMark ends a block of HTML only at a blank line, and so misses a heading that kramdown sees
 * right below a tag. */
struct strings kramdown_more_anchors(struct arena *arena, const struct site *site,
                                     const struct page *page)
{
    struct page hidden = {0};
    struct strings ids = {0};
    struct str rest = str_slice(page->bytes, page->body_start, page->bytes.len);
    bool in_html = false;

    for (struct str line; str_next_line(&rest, &line);) {
        line = str_trim(line);
        in_html = line.len && (in_html || line.ptr[0] == '<');
        if (str_find(line, str_of("{:")))
            kramdown_add_ids(arena, line, &ids);
        if (!in_html || line.ptr[0] != '#')
            continue;

        const struct page *alone = page_parse(arena, page->path, str_of(str_copy(arena, line)));

        EACH (heading, &alone->headings)
            PUSH(arena, &hidden.headings, as_kramdown_reads(arena, site->settings, *heading, line));
    }

    struct strings slugs = page_slugs(arena, &hidden, SLUG_GITHUB);

    EACH (slug, &slugs)
        PUSH(arena, &ids, *slug);
    return ids;
}
