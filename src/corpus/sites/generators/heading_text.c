#include "corpus/sites/generators/heading_text.h"

#include "base/regex.h"

static struct str without_hashes(struct str line)
{
    line = str_trim(line);
    line = str_slice(line, strspn(line.ptr, "#"), line.len);
    while (str_ends(line, "#"))
        line.len--;
    return str_trim(line);
}

/* The "{...}" that ends `text`, with the blanks before it, if it holds attributes; else nothing. */
static struct str attributes_of(struct str text)
{
    const char *open = str_ends(text, "}") ? str_last((struct str){text.ptr, text.len}, '{') : NULL;
    size_t start = open ? (size_t)(open - text.ptr) : text.len;
    struct str inside = str_trim(str_slice(text, start + 1, text.len));

    if (!inside.len || str_ends(text, "}}") ||
        !(strchr("#.:", inside.ptr[0]) || str_count(inside, '=')))
        return str_of("");
    while (start && text.ptr[start - 1] == ' ')
        start--;
    return str_slice(text, start, text.len);
}

static const char *id_attribute(struct arena *arena, const char *braces)
{
    const char *key = strstr(braces, "id=");

    if (!key || !strchr("{: ", key[-1]))
        return NULL;

    const char *value = key + strlen("id=");

    value += strspn(value, "\"'");
    return str_copy(arena, (struct str){value, strcspn(value, "\"' }")});
}

struct written_headings written_headings(struct arena *arena, const struct page *page)
{
    struct written_headings all = {0};
    struct str rest = str_skip_bom(page->bytes);
    struct str line = str_of("");
    int number = 0;

    EACH (heading, &page->headings) {
        while (number < heading->line && str_next_line(&rest, &line))
            number++;

        struct str source = without_hashes(line);
        struct str text = str_of(heading->text);
        const char *braces = str_copy(arena, attributes_of(source));

        if (*braces)
            text.len -= attributes_of(text).len;
        PUSH(arena, &all,
             (struct written_heading){str_copy(arena, text), braces,
                                      heading->id ? heading->id : id_attribute(arena, braces),
                                      source, heading->line});
    }
    return all;
}

/* Takes the next code span off a line of markdown. Empty when there is none. */
static struct str next_code(struct str *rest)
{
    const char *open = memchr(rest->ptr, '`', rest->len);

    if (!open)
        return str_of("");

    struct str ticks = {open, strspn(open, "`")};
    struct str after = str_slice(*rest, (size_t)(open - rest->ptr) + ticks.len, rest->len);
    const char *close = str_find(after, ticks);
    struct str code = {after.ptr, close ? (size_t)(close - after.ptr) : 0};

    *rest = str_slice(after, code.len + ticks.len, after.len);
    return str_trim(code);
}

static void add_without(struct buf *out, struct str text, struct regex *unwanted)
{
    size_t at = 0;

    for (struct str match; regex_find(unwanted, text, at, &match) == REGEX_FOUND && match.len;) {
        buf_add(out, str_slice(text, at, (size_t)(match.ptr - text.ptr)));
        at = (size_t)(match.ptr - text.ptr) + match.len;
    }
    buf_add(out, str_slice(text, at, text.len));
}

const char *heading_without(struct arena *arena, const struct written_heading *heading,
                            const char *pattern)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct regex *unwanted = regex_fixed(scratch, pattern);
    struct buf out = {.arena = arena};
    struct str source = heading->source;
    struct str text = str_of(heading->text);

    for (struct str code = next_code(&source); code.len; code = next_code(&source)) {
        const char *at = str_find(text, code);

        if (!at)
            break;
        add_without(&out, (struct str){text.ptr, (size_t)(at - text.ptr)}, unwanted);
        buf_add(&out, code);
        text = str_slice(text, (size_t)(at - text.ptr) + code.len, text.len);
    }
    add_without(&out, text, unwanted);
    return buf_str(&out).ptr;
}

const char *without_markup(struct arena *arena, struct str text)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf out = {.arena = arena};

    add_without(&out, text, regex_fixed(scratch, "</?[a-zA-Z][^<>]*>|\\]\\([^()]*\\)"));
    return buf_str(&out).ptr;
}

/* `used` maps each slug to the last number that was added to it. */
const char *numbered_slug(struct map *used, const char *slug)
{
    uintptr_t number = (uintptr_t)map_get(used, str_of(slug));
    const char *unique = slug;

    while (map_has(used, str_of(unique)))
        unique = text_format(used->arena, "%s-%zu", slug, (size_t)++number);
    map_add(used, str_of(unique));
    map_put(used, str_of(slug), (void *)number);
    return unique;
}

static struct str fence_of(const char *line)
{
    const char *start = line + strspn(line, " \t>");
    struct str fence = {start, strspn(start, *start == '`' ? "`" : "~")};

    return fence.len < 3 || strchr(start + fence.len, '`') ? str_of("") : fence;
}

struct strings prose_lines(struct arena *arena, const struct page *page)
{
    struct strings lines = {0};
    struct str rest = str_skip_bom(page->bytes);
    struct str open = {0};

    for (struct str line; str_next_line(&rest, &line);) {
        const char *text = (int)lines.count + 1 < page->body_line ? "" : str_copy(arena, line);
        struct str fence = fence_of(text);
        bool in_code = open.len > 0;

        if (!in_code)
            open = fence;
        else if (fence.len >= open.len && fence.ptr[0] == open.ptr[0])
            open.len = 0;
        PUSH(arena, &lines, in_code ? "" : text);
    }
    return lines;
}

struct strings footnote_labels(struct arena *arena, const struct strings *lines)
{
    struct strings labels = {0};

    EACH (line, lines) {
        const char *start = *line + strspn(*line, " \t>");
        const char *end = text_starts(start, "[^") ? strstr(start, "]:") : NULL;

        if (end)
            PUSH(arena, &labels,
                 str_copy(arena, (struct str){start + 2, (size_t)(end - start) - 2}));
    }
    return labels;
}

struct strings defined_terms(struct arena *arena, const struct strings *lines)
{
    struct strings terms = {0};
    const char *above = NULL;

    EACH (line, lines) {
        const char *start = *line + strspn(*line, " \t>");
        bool defines = text_starts(start, ": ") || text_starts(start, ":\t");

        if (defines && above)
            PUSH(arena, &terms, without_markup(arena, str_trim(str_of(above))));
        if (*start)
            above = defines ? NULL : start;
    }
    return terms;
}
