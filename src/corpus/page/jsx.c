#include "corpus/page/jsx.h"

#include <ctype.h>

enum {
    MAX_TAG_BYTES = 2048,
};

/* The length of the tag that starts `text`, if nothing follows it on its line; else 0. */
static size_t lone_tag_length(struct str text)
{
    size_t name = str_starts(text, "</") ? 2 : 1;
    int braces = 0;
    char quote = 0;

    if (text.len <= name || text.ptr[0] != '<' || !isalpha((unsigned char)text.ptr[name]) ||
        str_starts(text, "<pre") || str_starts(text, "<script") || str_starts(text, "<style"))
        return 0;
    while (name < text.len && (isalnum((unsigned char)text.ptr[name]) || text.ptr[name] == '.'))
        name++;
    if (name == text.len || !strchr(" \t\r\n/>", text.ptr[name]))
        return 0;
    for (size_t i = name; i < size_min(text.len, MAX_TAG_BYTES); i++) {
        char byte = text.ptr[i];

        if (quote || (!braces && (byte == '"' || byte == '\''))) {
            quote = (char)(!quote ? byte : byte == quote ? 0 : quote);
        } else if (byte == '{' || byte == '}') {
            braces += byte == '{' ? 1 : -1;
        } else if (!braces && (byte == '<' || byte == '>')) {
            struct str rest = str_slice(text, i + 1, text.len);
            struct str line = {0};

            (void)str_next_line(&rest, &line);
            return byte == '>' && !str_trim(line).len ? i + 1 : 0;
        }
    }
    return 0;
}

size_t jsx_tag_length(struct str text)
{
    struct str tag = str_slice(text, 0, lone_tag_length(text));

    return str_count(tag, '\n') || str_count(tag, '{') ? tag.len : 0;
}

/* The marks that open the fence which is still open after `line`. */
static struct str fence_after(struct str fence, struct str line)
{
    size_t length = 0;

    while (length < line.len && line.ptr[length] == line.ptr[0] && strchr("`~", line.ptr[0]))
        length++;
    if (fence.len)
        return length == line.len && str_equal(str_slice(line, 0, fence.len), fence)
                   ? (struct str){0}
                   : fence;

    bool opens = length >= 3 && !str_count(str_slice(line, length, line.len), '`');

    return opens ? str_slice(line, 0, length) : fence;
}

/* CommonMark ends a block that starts with "<?" on the line that holds "?>". */
struct str jsx_isolate_tags(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};
    struct str fence = {0};
    struct str rest = text;
    size_t copied = 0;

    for (struct str line; str_next_line(&rest, &line);) {
        line = str_trim(line);

        size_t start = (size_t)(line.ptr - text.ptr);
        size_t length = fence.len ? 0 : jsx_tag_length(str_slice(text, start, text.len));

        fence = fence_after(fence, line);
        if (!length || !line.len)
            continue;
        buf_add(&out, str_slice(text, copied, start));
        buf_format(&out, "<?%.*s?>", (int)length, text.ptr + start);
        copied = start + length;
        rest = str_slice(text, copied, text.len);
    }
    buf_add(&out, str_slice(text, copied, text.len));
    return buf_str(&out);
}
