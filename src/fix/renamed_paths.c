/* Follows, in the text of a page, a path that the code has moved. */
#include "fix/add_note.h"

#include <ctype.h>
#include <string.h>

static bool continues_path(char letter)
{
    return isalnum((unsigned char)letter) || (letter && strchr("_-/", letter));
}

void fix_renamed_path(struct fix_context *context, const char *path, const char *from,
                      const char *to)
{
    struct draft *draft = context->draft;
    struct str text = snapshot_page(draft_snapshot(draft), path)->bytes;
    struct buf out = {.arena = draft->arena};
    struct str rest = text;
    size_t count = 0;

    for (const char *at; (at = str_find(rest, str_of(from)));) {
        const char *end = at + strlen(from);
        bool is_whole = (at == text.ptr || !continues_path(at[-1])) && !continues_path(*end) &&
                        !(*end == '.' && continues_path(end[1]));

        buf_add(&out, str_slice(rest, 0, (size_t)(at - rest.ptr)));
        buf_text(&out, is_whole ? to : from);
        count += is_whole;
        rest = str_slice(rest, (size_t)(end - rest.ptr), rest.len);
    }
    if (!count)
        return;
    buf_add(&out, rest);
    draft_write(draft, path, buf_str(&out));
    PUSH(draft->arena, &context->notes,
         text_format(draft->arena, "Write %s for %s in %s, as git shows that it moved", to, from,
                     path));
}
