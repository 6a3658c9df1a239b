/* Text: views of bytes (`str`), NUL-terminated strings (`text_*`), a builder and a list. */
#pragma once

#include "base/vec.h"

#include <stdarg.h>

/* Bytes owned by someone else; not NUL-terminated unless the source says so. */
struct str {
    const char *ptr;
    size_t len;
};

/* For printf: "%.*s", STR_ARG(s) */
#define STR_ARG(s) (int)(s).len, (s).ptr

/* NULL gives the empty view. */
static inline struct str str_of(const char *text)
{
    return text ? (struct str){text, strlen(text)} : (struct str){"", 0};
}

/* These are inline so that the compiler knows the length of a literal. */

static inline bool str_equal(struct str a, struct str b)
{
    return a.len == b.len && (!a.len || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(struct str s, const char *text)
{
    return str_equal(s, str_of(text));
}

static inline bool str_starts(struct str s, const char *prefix)
{
    size_t length = strlen(prefix);

    return s.len >= length && (!length || memcmp(s.ptr, prefix, length) == 0);
}

static inline bool str_ends(struct str s, const char *suffix)
{
    size_t length = strlen(suffix);

    return s.len >= length && (!length || memcmp(s.ptr + s.len - length, suffix, length) == 0);
}

static inline bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Bytes [from, to), clamped to the view. */
struct str str_slice(struct str s, size_t from, size_t to);
struct str str_trim(struct str s);
struct str str_skip_bom(struct str s);
const char *str_find(struct str s, struct str needle);

/* The last place of a byte, or NULL. */
const char *str_last(struct str s, char byte);
size_t str_count(struct str s, char byte);
uint64_t str_hash(struct str s);
char *str_copy(struct arena *arena, struct str s);

/* Takes the next piece off `rest`, without its separator. False when nothing is left. */
bool str_next(struct str *rest, char separator, struct str *piece);

/* The same for lines, which end in LF or CRLF. */
bool str_next_line(struct str *rest, struct str *line);

/* NULL equals only NULL, and copies to NULL. */
bool text_equal(const char *a, const char *b);
char *text_copy(struct arena *arena, const char *text);
bool text_ends(const char *text, const char *suffix);
char *text_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_vformat(struct arena *arena, const char *format, va_list values) PRINTF_LIKE(2, 0);

/* "1 page", "3 pages". */
char *text_counted(struct arena *arena, size_t count, const char *noun);

/* A builder: struct buf out = {.arena = arena}; Its bytes are always NUL-terminated. */
struct buf {
    struct arena *arena;
    char *ptr;
    size_t len;
    size_t capacity;
};

void buf_add(struct buf *buf, struct str s);
void buf_text(struct buf *buf, const char *text);
void buf_char(struct buf *buf, char byte);
void buf_format(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* What has been built; `ptr` is never NULL. */
struct str buf_str(const struct buf *buf);

struct strings {
    VEC(const char *);
};

bool strings_has(const struct strings *list, const char *text);
void strings_sort(struct strings *list);
const char *strings_join(struct arena *arena, const struct strings *list, const char *separator);
