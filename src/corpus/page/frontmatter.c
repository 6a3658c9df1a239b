#include "corpus/page/frontmatter.h"

#include "base/toml.h"

#include <ctype.h>

enum {
    MAX_FRONTMATTER_BYTES = 256 << 10
};

static bool is_fence(struct str line, const char *fence)
{
    return str_starts(line, fence) && str_is(str_trim(line), fence);
}

static struct str simple_value(struct str value)
{
    value = str_trim(value);
    if (str_starts(value, "\"") || str_starts(value, "'")) {
        size_t end = value.len - 1;

        while (end > 0 && value.ptr[end] != value.ptr[0])
            end--;
        return end ? str_slice(value, 1, end) : value;
    }

    const char *comment = str_find(value, str_of(" #"));

    return comment ? str_trim(str_slice(value, 0, (size_t)(comment - value.ptr))) : value;
}

const struct yaml *simple_fields(struct arena *arena, struct str text, char separator)
{
    struct yaml *map = NEW(arena, struct yaml);
    struct str line;

    map->kind = YAML_MAP;
    for (int number = 1; str_next_line(&text, &line); number++) {
        const char *split = memchr(line.ptr, separator, line.len);
        size_t at = split ? (size_t)(split - line.ptr) : 0;

        if (at == 0 || !isalpha((unsigned char)line.ptr[0]))
            continue;
        PUSH(arena, &map->children,
             (struct yaml){
                 .kind = YAML_TEXT,
                 .key = str_copy(arena, str_trim(str_slice(line, 0, at))),
                 .text = str_copy(arena, simple_value(str_slice(line, at + 1, line.len))),
                 .line = number,
                 .text_line = number,
             });
    }
    return map;
}

/* Scripts write values as JSON strings, with an emoji as two escapes. YAML 1.2 allows that, and
 * libyaml wants them as one. */
static struct str join_surrogates(struct arena *arena, struct str text)
{
    enum {
        ESCAPE = sizeof "\\uD83D" - 1,
        PAIR = 2 * ESCAPE
    };
    struct buf out = {.arena = arena};

    for (const char *at; (at = str_find(text, str_of("\\u")));) {
        size_t start = (size_t)(at - text.ptr);
        struct str second = str_slice(text, start + ESCAPE, start + PAIR);
        long high = strtol(str_copy(arena, str_slice(text, start + 2, start + ESCAPE)), NULL, 16);
        long low = strtol(str_copy(arena, str_slice(second, 2, ESCAPE)), NULL, 16);
        bool pair = str_starts(second, "\\u") && high >> 10 == 0x36 && low >> 10 == 0x37;

        buf_add(&out, str_slice(text, 0, pair ? start : start + 2));
        if (pair)
            buf_format(&out, "\\U%08lX", 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF));
        text = str_slice(text, start + (pair ? PAIR : 2), text.len);
    }
    buf_add(&out, text);
    return buf_str(&out);
}

/* Reads from the opening fence on, which YAML takes as the start of a document, so that lines
 * count as in the file. False when the text between two rules turns out to be prose. */
static bool read_yaml(struct arena *arena, struct page *page, struct str text)
{
    if (text.len > MAX_FRONTMATTER_BYTES) {
        page->past_limit = "its frontmatter is larger than 256 KB";
        return true;
    }

    const struct yaml *root = yaml_read(arena, text, &page->frontmatter_problem);

    if (!root && str_find(text, str_of("\\u")))
        root = yaml_read(arena, join_surrogates(arena, text), &page->frontmatter_problem);
    if (root && root->kind == YAML_TEXT && !yaml_text(root))
        root = simple_fields(arena, str_of(""), ':');
    if (root) {
        page->fields = page->frontmatter = root->kind == YAML_MAP ? root : NULL;
        return root->kind == YAML_MAP;
    }
    page->fields = simple_fields(arena, text, ':');
    if (page->frontmatter_problem.past_limit)
        page->past_limit = text_format(arena, "its frontmatter is past a limit: %s",
                                       page->frontmatter_problem.message);
    else if (page->fields->children.count == 0)
        page->frontmatter_problem = (struct yaml_problem){0};
    return page->frontmatter_problem.message != NULL;
}

/* Reads from the end of the opening fence on, so that lines count as in the file. */
static const struct yaml *toml_fields(struct arena *arena, struct str block)
{
    struct yaml_problem ignored;
    const struct yaml *root =
        toml_read(arena, str_slice(block, strlen("+++"), block.len), &ignored);

    return root ? root : simple_fields(arena, block, '=');
}

/* An opening `---` that is never closed is broken frontmatter if a key follows it. Otherwise it is
 * a horizontal rule. */
static void report_unclosed(struct page *page, struct str after_fence)
{
    size_t key = strspn(after_fence.ptr, "abcdefghijklmnopqrstuvwxyz_-");

    if (key && text_starts(after_fence.ptr + key, ": "))
        page->frontmatter_problem = (struct yaml_problem){"the closing --- is missing", 1};
}

void frontmatter_read(struct arena *arena, struct page *page)
{
    struct str text = str_skip_bom(page->bytes);
    struct str rest = text;
    struct str line;

    page->body_start = page->bytes.len - text.len;
    page->body_line = 1;
    if (str_starts(text, "---\r") && !str_starts(text, "---\r\n"))
        page->frontmatter_problem = (struct yaml_problem){"its lines end in a bare CR", 1};
    if (!str_next_line(&rest, &line) || !(is_fence(line, "---") || is_fence(line, "+++")))
        return;

    bool toml = line.ptr[0] == '+';
    struct str after_fence = rest;

    for (int number = 2; str_next_line(&rest, &line); number++) {
        if (toml ? !is_fence(line, "+++") : !is_fence(line, "---") && !is_fence(line, "..."))
            continue;

        struct str block = {text.ptr, (size_t)(line.ptr - text.ptr)};

        if (toml)
            page->fields = toml_fields(arena, block);
        else if (!read_yaml(arena, page, block))
            return;
        page->frontmatter_span =
            (struct span){page->bytes.len - after_fence.len, (size_t)(line.ptr - page->bytes.ptr)};
        page->body_start = page->bytes.len - rest.len;
        page->body_line = number + 1;
        return;
    }
    if (!toml && after_fence.len)
        report_unclosed(page, after_fence);
}

bool frontmatter_has_placeholders(const struct page *page)
{
    struct str text =
        str_slice(page->bytes, page->frontmatter_span.start, page->frontmatter_span.end);

    return str_find(text, str_of("{{")) || str_find(text, str_of("<%"));
}
