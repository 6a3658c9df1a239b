#include "web/forge_text.h"

#include <ctype.h>
#include <string.h>

#define WORD_JOINER "\xe2\x81\xa0"

/* "@team", "#12", "!12", "GH-12", ".../issues/12", "[skip ci]", and "/close" on a line of its own.
 */
static bool may_take_effect(char before, char sign, char after)
{
    bool is_number = isdigit((unsigned char)after);

    return sign == '@' || (strchr("#!", sign) && is_number) ||
           (strchr("/-", sign) && is_number && isalpha((unsigned char)before)) ||
           (isalpha((unsigned char)after) && (sign == '[' || (sign == '/' && before == '\n')));
}

const char *forge_inert(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};
    char before = '\n';

    for (const char *at = text; *at; before = *at++) {
        buf_char(&out, *at);
        if (may_take_effect(before, *at, at[1]))
            buf_text(&out, WORD_JOINER);
    }
    return buf_str(&out).ptr;
}

const char *forge_quoted(struct arena *arena, const char *text)
{
    struct buf fence = {.arena = arena};

    buf_text(&fence, "```");
    while (strstr(text, fence.ptr))
        buf_char(&fence, '`');
    return text_format(arena, "%s\n%s\n%s\n", fence.ptr, forge_inert(arena, text), fence.ptr);
}
