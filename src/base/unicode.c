#include "base/unicode.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    REPLACEMENT = 0xFFFD,
    LONGEST_COMPARED = 255, /* characters; edit_distance() takes longer texts as far apart */
};

int32_t utf8_next(struct str *rest)
{
    utf8proc_int32_t codepoint = (unsigned char)rest->ptr[0];
    utf8proc_ssize_t length = 1;

    if (codepoint >= 0x80)
        length = utf8proc_iterate((const utf8proc_uint8_t *)rest->ptr, (utf8proc_ssize_t)rest->len,
                                  &codepoint);
    if (length < 1) {
        length = 1;
        codepoint = REPLACEMENT;
    }
    rest->ptr += length;
    rest->len -= (size_t)length;
    return codepoint;
}

void buf_codepoint(struct buf *buf, int32_t codepoint)
{
    utf8proc_uint8_t bytes[4];

    if (codepoint >= 0 && codepoint < 0x80)
        buf_char(buf, (char)codepoint);
    else
        buf_add(buf,
                (struct str){(const char *)bytes, (size_t)utf8proc_encode_char(codepoint, bytes)});
}

/* Where the run of ASCII that starts at `at` ends. */
static size_t ascii_end(struct str text, size_t at)
{
    for (uint64_t eight; at + sizeof eight <= text.len; at += sizeof eight) {
        memcpy(&eight, text.ptr + at, sizeof eight);
        if (eight & UINT64_C(0x8080808080808080))
            break;
    }
    while (at < text.len && !(text.ptr[at] & 0x80))
        at++;
    return at;
}

size_t utf8_valid_length(struct str text)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.ptr;
    size_t at = 0;

    while ((at = ascii_end(text, at)) < text.len) {
        utf8proc_int32_t codepoint;
        utf8proc_ssize_t length =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(text.len - at), &codepoint);

        if (length < 1)
            break;
        at += (size_t)length;
    }
    return at;
}

struct str utf8_repair(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};

    while (text.len)
        buf_codepoint(&out, utf8_next(&text));
    return buf_str(&out);
}

struct str utf8_prefix(struct str text, size_t limit)
{
    while (limit && limit < text.len && (text.ptr[limit] & 0xC0) == 0x80)
        limit--;
    return str_slice(text, 0, limit);
}

size_t utf8_width(struct str text)
{
    size_t width = 0;

    while (text.len)
        width += (size_t)utf8proc_charwidth(utf8_next(&text));
    return width;
}

static bool is_ascii(struct str text)
{
    return ascii_end(text, 0) == text.len;
}

static const char *compose(struct arena *arena, struct str text, utf8proc_option_t more)
{
    struct buf out = {.arena = arena};

    while (text.len) {
        struct str valid = str_slice(text, 0, utf8_valid_length(text));
        utf8proc_uint8_t *mapped = NULL;
        utf8proc_ssize_t length =
            utf8proc_map((const utf8proc_uint8_t *)valid.ptr, (utf8proc_ssize_t)valid.len, &mapped,
                         UTF8PROC_STABLE | UTF8PROC_COMPOSE | more);

        buf_add(&out, length < 0 ? valid : (struct str){(const char *)mapped, (size_t)length});
        buf_add(&out, str_slice(text, valid.len, valid.len + 1));
        free(mapped);
        text = str_slice(text, valid.len + 1, text.len);
    }
    return buf_str(&out).ptr;
}

const char *unicode_normal(struct arena *arena, struct str text)
{
    return is_ascii(text) ? str_copy(arena, text) : compose(arena, text, 0);
}

const char *unicode_fold(struct arena *arena, struct str text)
{
    if (!is_ascii(text))
        return compose(arena, text, UTF8PROC_CASEFOLD);

    char *folded = str_copy(arena, text);

    for (size_t i = 0; i < text.len; i++)
        folded[i] = (char)tolower((unsigned char)folded[i]);
    return folded;
}

/* C0, DEL and C1, and the overrides that reorder what a terminal shows. */
static bool is_control(int32_t c)
{
    return (c < 0x20 && c != '\t' && c != '\n') || (c >= 0x7F && c < 0xA0) || c == 0x202D ||
           c == 0x202E;
}

struct str text_printable(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};

    while (text.len) {
        size_t plain = 0;

        while (plain < text.len && text.ptr[plain] >= ' ' && text.ptr[plain] <= '~')
            plain++;
        buf_add(&out, str_slice(text, 0, plain));
        text = str_slice(text, plain, text.len);
        if (!text.len)
            break;

        int32_t codepoint = utf8_next(&text);

        if (codepoint != '\r' || !str_starts(text, "\n"))
            buf_codepoint(&out, is_control(codepoint) ? REPLACEMENT : codepoint);
    }
    return buf_str(&out);
}

const char *text_excerpt(struct arena *arena, struct str text, size_t limit)
{
    struct buf out = {.arena = arena};

    text = str_trim(text);
    for (size_t i = 0; i < text.len && out.len <= limit; i++) {
        if (text.ptr[i] && !isspace((unsigned char)text.ptr[i]))
            buf_char(&out, text.ptr[i]);
        else if (!str_ends(buf_str(&out), " "))
            buf_char(&out, ' ');
    }
    if (out.len <= limit)
        return buf_str(&out).ptr;
    return text_format(arena, "%.*s…", STR_ARG(str_trim(utf8_prefix(buf_str(&out), limit))));
}

/* The number of characters, or LONGEST_COMPARED + 1 when there are more. */
static size_t decode(const char *text, int32_t out[LONGEST_COMPARED + 1])
{
    size_t count = 0;

    for (struct str rest = str_of(text); rest.len && count <= LONGEST_COMPARED;)
        out[count++] = utf8_next(&rest);
    return count;
}

size_t edit_distance(const char *a, const char *b, size_t limit)
{
    int32_t left[LONGEST_COMPARED + 1];
    int32_t right[LONGEST_COMPARED + 1];
    size_t rows[3][LONGEST_COMPARED + 1];
    size_t height = decode(a, left);
    size_t width = decode(b, right);

    if (size_max(height, width) > LONGEST_COMPARED)
        return text_equal(a, b) ? 0 : limit + 1;
    if (size_max(height, width) - size_min(height, width) > limit)
        return limit + 1;
    for (size_t j = 0; j <= width; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= height; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];

        row[0] = i;
        for (size_t j = 1; j <= width; j++) {
            row[j] = size_min(size_min(above[j], row[j - 1]) + 1,
                              above[j - 1] + (left[i - 1] != right[j - 1]));
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                row[j] = size_min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return size_min(rows[height % 3][width], limit + 1);
}

const char *nearest_word(const char *word, const struct strings *candidates)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *folded = unicode_fold(scratch, str_of(word));
    size_t limit = size_min(1 + strlen(folded) / 4, 4);
    size_t least = limit + 2;
    const char *nearest = NULL;

    EACH (candidate, candidates) {
        const char *other = unicode_fold(scratch, str_of(*candidate));
        size_t distance = edit_distance(folded, other, limit);
        bool overlaps = size_min(strlen(folded), strlen(other)) >= 4 &&
                        (text_starts(other, folded) || text_starts(folded, other));

        if (distance < least && (distance <= limit || overlaps)) {
            least = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}
