#include "corpus/text/split.h"

#include "base/unicode.h"

#include <utf8proc.h>

static const struct script {
    int32_t first, last;
    bool ideographs;
} SPACELESS[] = {
    {0x0E00, 0x0EFF},         /* Thai, Lao */
    {0x1000, 0x109F},         /* Myanmar */
    {0x1100, 0x11FF},         /* Hangul jamo */
    {0x1780, 0x17FF},         /* Khmer */
    {0x2E80, 0x9FFF, true},   /* kana, Han */
    {0xAC00, 0xD7FF},         /* Hangul, whose words carry their particles */
    {0xF900, 0xFAFF, true},   /* compatibility Han */
    {0xFF66, 0xFFDC},         /* half-width kana and Hangul */
    {0x20000, 0x3FFFF, true}, /* rare Han */
};

static const struct script *spaceless_script(int32_t codepoint)
{
    for (size_t i = 0; i < COUNT_OF(SPACELESS) && codepoint >= SPACELESS[i].first; i++)
        if (codepoint <= SPACELESS[i].last)
            return &SPACELESS[i];
    return NULL;
}

bool split_is_ideograph(int32_t codepoint)
{
    const struct script *script = spaceless_script(codepoint);

    return script && script->ideographs;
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
    return spaceless_script(codepoint) ? UNIT_CHARACTER : UNIT_WORD;
}

/* Where a unit of this kind ends, when it has reached `at`. */
static size_t unit_end(struct str text, size_t at, enum unit_kind kind)
{
    for (;;) {
        while (kind == UNIT_WORD && at < text.len && ascii_kind(text.ptr[at]) == UNIT_WORD)
            at++;
        if (at == text.len || is_ascii(text.ptr[at]))
            return at;

        struct str rest = {text.ptr + at, text.len - at};
        int32_t codepoint = utf8_next(&rest);

        if (!is_attached(codepoint) && (kind != UNIT_WORD || kind_of(codepoint) != UNIT_WORD))
            return at;
        at = text.len - rest.len;
    }
}

bool split_next(struct str *rest, struct unit *out)
{
    if (!rest->len)
        return false;

    struct str after = {rest->ptr + 1, rest->len - 1};
    bool ascii = is_ascii(*rest->ptr);
    enum unit_kind kind = ascii_kind(*rest->ptr);

    if (!ascii) {
        after = *rest;
        kind = kind_of(utf8_next(&after));
    }

    size_t length = rest->len - after.len;

    if (kind == UNIT_WORD || (!ascii && kind != UNIT_SPACE))
        length = unit_end(*rest, length, kind);
    *out = (struct unit){kind, {rest->ptr, length}};
    *rest = (struct str){rest->ptr + length, rest->len - length};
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
