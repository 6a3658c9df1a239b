#include "fix/add_note.h"

#include "base/path.h"

#include <ctype.h>

#define NOTES_TITLE "Notes"

/* The length of the code span at `text`, or 0. */
static size_t code_span(const char *text)
{
    size_t ticks = strspn(text, "`");

    for (const char *at = text + ticks; ticks && (at = strchr(at, '`')); at += strspn(at, "`"))
        if (strspn(at, "`") == ticks)
            return (size_t)(at - text) + ticks;
    return 0;
}

/* True when the byte at `at` would start a block, a link, a tag or a generator's template. */
static bool needs_escape(const char *text, const char *at)
{
    size_t digits = strspn(text, "0123456789");

    if (at == text + digits && digits > 0)
        return (*at == '.' || *at == ')') && at[1] == ' ';
    if (at == text && *at != '"' && *at != '(' && ispunct((unsigned char)*at))
        return true;
    if (at > text && strchr("{%", *at) && strchr("{%", at[-1]))
        return true;
    return strchr("\\<[`*{", *at);
}

static void add_as_text(struct buf *out, const char *text)
{
    for (const char *at = text; *at;) {
        size_t verbatim = text_starts(at, "http://") || text_starts(at, "https://")
                              ? strcspn(at, " <[{`")
                              : code_span(at);

        if (verbatim == 0 && needs_escape(text, at))
            buf_char(out, '\\');
        buf_add(out, (struct str){at, size_max(verbatim, 1)});
        at += size_max(verbatim, 1);
    }
}

static const char *first_value(const struct fix_context *context, const char *key)
{
    if (text_equal(key, "updated"))
        return date_format(context->draft->arena, context->today);
    if (text_equal(key, "confidence"))
        return "emerging";
    if (text_equal(key, "summary") || text_equal(key, "description"))
        return "What readers have noted.";
    return text_equal(key, "tags") ? "[notes]" : NOTES_TITLE;
}

static void start_page(const struct fix_context *context, const char *path, struct buf *out)
{
    struct arena *arena = context->draft->arena;
    struct strings keys =
        snapshot_required_keys(arena, context->draft->base, page_parse(arena, path, str_of("")));

    buf_text(out, keys.count ? "---\n" : "");
    EACH (key, &keys)
        buf_format(out, "%s: %s\n", *key, first_value(context, *key));
    buf_text(out, keys.count ? "---\n\n" : "");
    buf_text(out, "# " NOTES_TITLE "\n");
}

static const char *notes_page(struct arena *arena, const struct snapshot *wiki)
{
    const char *folder = wiki->entry ? path_folder(arena, wiki->entry->path) : "";
    const char *path = path_join(arena, folder, "notes.md");

    for (int number = 2; snapshot_page(wiki, path) && snapshot_read_only(wiki, path); number++)
        path = path_join(arena, folder, text_format(arena, "notes-%d.md", number));
    return path;
}

/* Under the last section's heading, the note would seem to be about that. */
static bool needs_heading(const struct page *page)
{
    const struct heading *last =
        page->headings.count ? &page->headings.items[page->headings.count - 1] : NULL;

    return last && (last->level > 1 || page->headings.count > 1) &&
           !text_equal(last->text, NOTES_TITLE);
}

void fix_add_note(struct fix_context *context, const char *path, const char *text)
{
    struct draft *draft = context->draft;
    struct buf out = {.arena = draft->arena};

    path = *path ? path : notes_page(draft->arena, draft->base);

    const struct page *page = snapshot_page(draft_snapshot(draft), path);
    const char *line_end = page && page->crlf ? "\r\n" : "\n";

    if (page)
        buf_add(&out, page->bytes);
    else
        start_page(context, path, &out);
    if (out.len > 0 && !str_ends(buf_str(&out), "\n"))
        buf_text(&out, line_end);
    if (page && needs_heading(page))
        buf_format(&out, "%s## " NOTES_TITLE "%s", line_end, line_end);
    buf_text(&out, line_end);
    add_as_text(&out, text);
    buf_text(&out, line_end);
    draft_write(draft, path, buf_str(&out));
    PUSH(draft->arena, &context->notes,
         text_format(draft->arena, "Add a reader's note to %s, as it was written", path));
}
