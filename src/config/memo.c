#include "config/memo.h"

#include "base/file.h"
#include "base/path.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_MEMO_BYTES = 1 << 30
};

/* It also seals the texts, so that a damaged memo is noticed. */
static const char *heading(struct arena *arena, const char *key, struct str texts)
{
    return text_format(arena, "groom-memo " GROOM_VERSION " %s %016" PRIx64, key, str_hash(texts));
}

bool memo_read(struct arena *arena, const struct wiki *wiki, const char *name, const char *key,
               struct strings *out)
{
    struct error absent;
    struct str bytes;

    *out = (struct strings){0};
    if (!file_read(arena, path_join(arena, wiki->cache_dir, name), MAX_MEMO_BYTES, &bytes, &absent))
        return false;

    struct str texts = str_slice(bytes, strlen(bytes.ptr) + 1, bytes.len);

    if (!text_equal(bytes.ptr, heading(arena, key, texts)))
        return false;
    for (const char *text = texts.ptr; text < texts.ptr + texts.len; text += strlen(text) + 1)
        PUSH(arena, out, text);
    return true;
}

void memo_write(const struct wiki *wiki, const char *name, const char *key,
                const struct strings *texts)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf body = {.arena = scratch}, whole = {.arena = scratch};
    struct error unwritable; /* then it is worked out again */

    EACH (text, texts) {
        buf_add(&body, str_of(*text));
        buf_char(&body, '\0');
    }
    buf_text(&whole, heading(scratch, key, buf_str(&body)));
    buf_char(&whole, '\0');
    buf_add(&whole, buf_str(&body));
    if (!file_replace(path_join(scratch, wiki->cache_dir, name), buf_str(&whole), &unwritable))
        return;
}
