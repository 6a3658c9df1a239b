#include "corpus/text/split.h"

#include "base/unicode.h"

#include <utf8proc.h>

static const struct {
    int32_t first, last;
} SPACELESS[] = {
    {0x0E00, 0x0EFF},   /* Thai, Lao */
    {0x1000, 0x109F},   /* Myanmar */
    {0x1100, 0x11FF},   /* Hangul jamo */
    {0x1780, 0x17FF},   /* Khmer */
    {0x2E80, 0x9FFF},   /* kana, Han */
    {0xAC00, 0xD7FF},   /* Hangul, whose words carry their particles */
    {0xF900, 0xFAFF},   /* compatibility Han */
    {0xFF66, 0xFFDC},   /* half-width kana and Hangul */
    {0x20000, 0x3FFFF}, /* rare Han */
};

bool split_is_spaceless(int32_t codepoint)
{
    for (size_t i = 0; i < COUNT_OF(SPACELESS) && codepoint >= SPACELESS[i].first; i++)
        if (codepoint <= SPACELESS[i].last)
            return true;
    return false;
}

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

static enum unit_kind ascii_kind(char byte)
{
    if ((unsigned)(byte | 0x20) - 'a' < 26 || (unsigned)byte - '0' < 10)
        return UNIT_WORD;
    return byte == ' ' || (byte >= '\t' && byte <= '\r') ? UNIT_SPACE : UNIT_SIGN;
}

/* True for what belongs to the character before it. */
static bool is_attached(int32_t codepoint)
{
    utf8proc_category_t category = utf8proc_category(codepoint);
    bool accent = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
    bool hangul_tail = codepoint >= 0x1160 && codepoint <= 0x11FF;
    bool half_width_voicing = codepoint == 0xFF9E || codepoint == 0xFF9F;
    bool soft_joiner = codepoint == 0xAD || codepoint == 0x200D;

    return accent || hangul_tail || half_width_voicing || soft_joiner;
}

static enum unit_kind kind_of(int32_t codepoint)
{
    if (codepoint < 0x80)
        return ascii_kind((char)codepoint);

    utf8proc_category_t category = utf8proc_category(codepoint);

    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)
        return UNIT_SPACE;
    if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO ||
        is_attached(codepoint))
        return UNIT_SIGN;
    return split_is_spaceless(codepoint) ? UNIT_CHARACTER : UNIT_WORD;
}

/* The length of the first character of `text` if it goes on with a unit of this kind, or 0. */
static size_t continuation(struct str text, enum unit_kind kind)
{
    if (is_ascii(*text.ptr))
        return kind == UNIT_WORD && ascii_kind(*text.ptr) == UNIT_WORD;

    struct str rest = text;
    int32_t codepoint = utf8_next(&rest);
    bool goes_on = is_attached(codepoint) || (kind == UNIT_WORD && kind_of(codepoint) == UNIT_WORD);

    return goes_on ? text.len - rest.len : 0;
}

bool split_next(struct str *rest, struct unit *out)
{
    if (!rest->len)
        return false;

    const char *start = rest->ptr;
    enum unit_kind kind = kind_of(utf8_next(rest));

    while (rest->len && (kind == UNIT_WORD || kind == UNIT_CHARACTER)) {
        size_t length = continuation(*rest, kind);

        if (!length)
            break;
        rest->ptr += length;
        rest->len -= length;
    }
    *out = (struct unit){kind, {start, (size_t)(rest->ptr - start)}};
    return true;
}

enum unit_kind split_peek(struct str text)
{
    return text.len ? kind_of(utf8_next(&text)) : UNIT_SPACE;
}

struct strings split_words(struct arena *arena, struct str text)
{
    struct str rest = str_of(unicode_fold(arena, text));
    struct strings words = {0};

    for (struct unit unit; split_next(&rest, &unit);)
        if (unit.kind == UNIT_WORD || unit.kind == UNIT_CHARACTER)
            PUSH(arena, &words, str_copy(arena, unit.text));
    return words;
}

size_t split_count(struct str text)
{
    size_t count = 0;

    for (struct unit unit; split_next(&text, &unit);)
        count += unit.kind == UNIT_WORD || unit.kind == UNIT_CHARACTER;
    return count;
}
