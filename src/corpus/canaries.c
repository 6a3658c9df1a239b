#include "corpus/canaries.h"

#include "base/path.h"
#include "corpus/page/blocks.h"

static const char SHAPE_HINT[] =
    "write {\"canaries\": [{\"page\": ..., \"pattern\": ..., \"fact\": ...}]}, or restore the file from git";

json_t *canaries_list(const struct canaries *canaries)
{
    return json_object_get(canaries->document, "canaries");
}

/* Moves `rest` past the next "pattern" key, counting the lines on the way. */
static void pass_next_entry(struct str *rest, int *line)
{
    const char *key = str_find(*rest, str_of("\"pattern\""));

    if (!key)
        return;

    size_t passed = (size_t)(key - rest->ptr) + 1;

    *line += (int)str_count(str_slice(*rest, 0, passed), '\n');
    *rest = str_slice(*rest, passed, rest->len);
}

static bool read_canary(struct arena *arena, const json_t *entry, struct canary *canary,
                        struct error *err)
{
    const char *page = json_get_text(entry, "page");
    const char *pattern = json_get_text(entry, "pattern");
    const char *fact = json_get_text(entry, "fact");

    if (!page || !*page || !pattern || !*pattern)
        return FAIL_HINT(err, SHAPE_HINT, "it needs a \"page\" and a \"pattern\"");
    canary->page = path_clean(arena, page);
    canary->pattern = text_copy(arena, pattern);
    canary->fact = text_copy(arena, fact && *fact ? fact : pattern);
    if (regex_compile(arena, pattern, &canary->regex, err))
        return true;
    error_prefix(err, "'%s' is not a regular expression", pattern);
    error_hint(err, "correct the pattern; `groom canary add` quotes plain text for you");
    return false;
}

bool canaries_load(struct arena *arena, const struct snapshot *snapshot, struct canaries *out,
                   struct error *err)
{
    struct str text;

    *out = (struct canaries){0};
    if (snapshot_kind(snapshot, CANARIES_FILE) == FILE_ABSENT) {
        out->document = json_keep(arena, json_pack("{s:i, s:[]}", "version", 1, "canaries"));
        return true;
    }
    if (!snapshot_read(arena, snapshot, CANARIES_FILE, &text))
        return FAIL_HINT(err, "make it a regular file that you can read", "%s: cannot be read",
                         CANARIES_FILE);
    if (!json_parse(arena, CANARIES_FILE, text, &out->document, err)) {
        error_hint(err, "%s", SHAPE_HINT);
        return false;
    }
    if (!json_is_array(canaries_list(out)))
        return FAIL_HINT(err, SHAPE_HINT, "%s: has no \"canaries\" list", CANARIES_FILE);

    int line = 1;

    for (size_t i = 0; i < json_array_size(canaries_list(out)); i++) {
        pass_next_entry(&text, &line);

        struct canary canary = {.line = line};

        if (!read_canary(arena, json_array_get(canaries_list(out), i), &canary, err)) {
            error_prefix(err, "%s:%d: canary %zu", CANARIES_FILE, line, i + 1);
            return false;
        }
        PUSH(arena, out, canary);
    }
    return true;
}

/* A comment that is never closed hides the rest of the text. */
static void add_uncommented(struct buf *out, struct str text)
{
    for (const char *open; (open = str_find(text, str_of("<!--")));) {
        buf_add(out, str_slice(text, 0, (size_t)(open - text.ptr)));
        text = str_slice(text, (size_t)(open - text.ptr), text.len);

        const char *close = str_find(text, str_of("-->"));

        if (!close)
            return;
        text = str_slice(text, (size_t)(close - text.ptr) + strlen("-->"), text.len);
    }
    buf_add(out, text);
}

static struct str source_text(struct arena *arena, const struct page *page)
{
    struct buf out = {.arena = arena};
    struct buf lines = {.arena = arena};
    struct str rest = str_skip_bom(page->bytes);

    for (struct str line; str_next_line(&rest, &line);) {
        buf_add(&lines, line);
        buf_char(&lines, '\n');
    }
    add_uncommented(&out, buf_str(&lines));
    return buf_str(&out);
}

/* One line for each paragraph, without markup. */
static struct str rendered_text(struct arena *arena, const struct page *page)
{
    struct blocks blocks = page_blocks(arena, page);
    struct buf out = {.arena = arena};

    EACH (block, &blocks) {
        if (block->kind == BLOCK_CODE) {
            buf_add(&out, block->text);
        } else if (block->kind == BLOCK_HTML) {
            add_uncommented(&out, block->text);
        } else {
            EACH (piece, &block->pieces) {
                if (piece->kind == PIECE_CELL)
                    buf_text(&out, " | ");
                else if (piece->kind != PIECE_HTML)
                    buf_add(&out, piece->text);
            }
        }
        buf_char(&out, '\n');
    }
    return buf_str(&out);
}

enum regex_result canary_find(const struct canary *canary, const struct page *page)
{
    if (!page)
        return REGEX_ABSENT;

    AUTO_ARENA struct arena *scratch = arena_new();
    enum regex_result result = regex_find(canary->regex, source_text(scratch, page), 0, NULL);

    if (result != REGEX_ABSENT)
        return result;
    return regex_find(canary->regex, rendered_text(scratch, page), 0, NULL);
}
