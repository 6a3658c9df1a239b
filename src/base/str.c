#include "base/str.h"

#include <ctype.h>

struct str str_slice(struct str s, size_t from, size_t to)
{
    to = size_min(to, s.len);
    from = size_min(from, to);
    return (struct str){s.ptr ? s.ptr + from : "", to - from};
}

struct str str_trim(struct str s)
{
    while (s.len && isspace((unsigned char)s.ptr[0])) {
        s.ptr++;
        s.len--;
    }
    while (s.len && isspace((unsigned char)s.ptr[s.len - 1]))
        s.len--;
    return s;
}

struct str str_skip_bom(struct str s)
{
    return str_starts(s, "\xEF\xBB\xBF") ? str_slice(s, 3, s.len) : s;
}

const char *str_find(struct str s, struct str needle)
{
    if (!needle.len)
        return s.ptr;
    return s.len ? memmem(s.ptr, s.len, needle.ptr, needle.len) : NULL;
}

size_t str_count(struct str s, char byte)
{
    size_t count = 0;

    for (size_t at = 0; at < s.len; count++) {
        const char *found = memchr(s.ptr + at, byte, s.len - at);

        if (!found)
            break;
        at = (size_t)(found - s.ptr) + 1;
    }
    return count;
}

static uint64_t mix(uint64_t value)
{
    value *= 0x9E3779B97F4A7C15U;
    return value ^ (value >> 29);
}

/* Hashes are stored in local state, so this function is part of those formats. */
uint64_t str_hash(struct str s)
{
    uint64_t hash = mix(s.len + 1);
    uint64_t word = 0;

    for (; s.len >= sizeof word; s.ptr += sizeof word, s.len -= sizeof word) {
        memcpy(&word, s.ptr, sizeof word);
        hash = mix(mix(hash ^ word));
    }
    word = 0;
    for (size_t i = 0; i < s.len; i++)
        word = word << 8 | (unsigned char)s.ptr[i];
    return mix(mix(hash ^ word));
}

char *str_copy(struct arena *arena, struct str s)
{
    char *copy = arena_grow(arena, NULL, 0, s.len + 1);

    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return copy;
}

bool str_next(struct str *rest, char separator, struct str *piece)
{
    if (!rest->len)
        return false;

    const char *end = memchr(rest->ptr, separator, rest->len);

    *piece = (struct str){rest->ptr, end ? (size_t)(end - rest->ptr) : rest->len};
    *rest = str_slice(*rest, piece->len + 1, rest->len);
    return true;
}

bool str_next_line(struct str *rest, struct str *line)
{
    if (!str_next(rest, '\n', line))
        return false;
    if (line->len && line->ptr[line->len - 1] == '\r')
        line->len--;
    return true;
}

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

char *text_copy(struct arena *arena, const char *text)
{
    return text ? str_copy(arena, str_of(text)) : NULL;
}

bool text_ends(const char *text, const char *suffix)
{
    return str_ends(str_of(text), suffix);
}

static void buf_reserve(struct buf *buf, size_t more)
{
    size_t needed = buf->len + more + 1;

    if (needed <= buf->capacity)
        return;

    size_t capacity = size_max(size_max(needed, 32), buf->capacity * 2);

    buf->ptr = arena_grow(buf->arena, buf->ptr, buf->capacity, capacity);
    buf->capacity = capacity;
}

static PRINTF_LIKE(2, 0) void buf_vformat(struct buf *buf, const char *format, va_list values)
{
    char small[256];
    va_list again;

    va_copy(again, values);

    int written = vsnprintf(small, sizeof small, format, values);
    size_t length = written > 0 ? (size_t)written : 0;

    if (length < sizeof small) {
        buf_add(buf, (struct str){small, length});
    } else {
        buf_reserve(buf, length);
        vsnprintf(buf->ptr + buf->len, length + 1, format, again);
        buf->len += length;
    }
    va_end(again);
}

char *text_vformat(struct arena *arena, const char *format, va_list values)
{
    struct buf out = {.arena = arena};

    buf_vformat(&out, format, values);
    return out.ptr;
}

char *text_format(struct arena *arena, const char *format, ...)
{
    va_list values;

    va_start(values, format);

    char *text = text_vformat(arena, format, values);

    va_end(values);
    return text;
}

char *text_counted(struct arena *arena, size_t count, const char *noun)
{
    return text_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void buf_add(struct buf *buf, struct str s)
{
    buf_reserve(buf, s.len);
    if (s.len)
        memcpy(buf->ptr + buf->len, s.ptr, s.len);
    buf->len += s.len;
    buf->ptr[buf->len] = '\0';
}

void buf_text(struct buf *buf, const char *text)
{
    buf_add(buf, str_of(text));
}

void buf_char(struct buf *buf, char byte)
{
    if (buf->len + 1 >= buf->capacity)
        buf_reserve(buf, 1);
    buf->ptr[buf->len++] = byte;
    buf->ptr[buf->len] = '\0';
}

void buf_format(struct buf *buf, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    buf_vformat(buf, format, values);
    va_end(values);
}

struct str buf_str(const struct buf *buf)
{
    return (struct str){buf->ptr ? buf->ptr : "", buf->len};
}

bool strings_has(const struct strings *list, const char *text)
{
    EACH (item, list) {
        if (text_equal(*item, text))
            return true;
    }
    return false;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(struct strings *list)
{
    SORT(list, compare_texts);
}

const char *strings_join(struct arena *arena, const struct strings *list, const char *separator)
{
    struct buf out = {.arena = arena};

    EACH (item, list) {
        if (item != list->items)
            buf_text(&out, separator);
        buf_text(&out, *item);
    }
    return buf_str(&out).ptr;
}

const char *str_last(struct str s, char byte)
{
    while (s.len && s.ptr[s.len - 1] != byte)
        s.len--;
    return s.len ? s.ptr + s.len - 1 : NULL;
}
