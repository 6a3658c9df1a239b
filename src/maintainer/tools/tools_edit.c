/* The tools that change the draft. An edit keeps every byte that it does not replace. */
#include "maintainer/tools/tool.h"

#include "base/path.h"
#include "base/unicode.h"
#include "fix/fix.h"

enum {
    QUOTE_LIMIT = 300,
    SHORTEST_CLUE = 8,
};

static bool writable_path(const struct use *use, const char *name, const char **out,
                          struct error *err)
{
    static const char hint[] = "leave it as it is, and say so in your summary";

    if (!use_page_path(use, name, out, err))
        return false;
    if (snapshot_read_only(use->job->draft->base, *out))
        return FAIL_HINT(err, hint, "'%s' is read-only", *out);
    if (strings_has(&use->job->off_limits, *out))
        return FAIL_HINT(err, hint, "someone is editing '%s' now", *out);
    return true;
}

static const char *with_line_ends(struct arena *arena, struct str text, bool crlf)
{
    struct buf out = {.arena = arena};

    for (size_t i = 0; i < text.len; i++) {
        if (crlf && text.ptr[i] == '\n')
            buf_char(&out, '\r');
        buf_char(&out, text.ptr[i]);
    }
    return buf_str(&out).ptr;
}

/* Walks a page's bytes and its view together, forward only. */
struct cursor {
    struct str bytes;
    size_t in_bytes;
    size_t in_view;
};

static size_t byte_offset(struct cursor *cursor, size_t in_view)
{
    for (; cursor->in_view < in_view; cursor->in_view++) {
        struct str rest = str_slice(cursor->bytes, cursor->in_bytes, cursor->bytes.len);

        cursor->in_bytes += str_starts(rest, "\r\n") ? 2 : 1;
    }
    return cursor->in_bytes;
}

/* By the line end that follows, or in a last line without one, the one before. */
static bool uses_crlf(struct str bytes, size_t offset)
{
    const char *end = memchr(bytes.ptr + offset, '\n', bytes.len - offset);

    while (!end && offset > 0)
        end = bytes.ptr[--offset] == '\n' ? bytes.ptr + offset : NULL;
    return end && end > bytes.ptr && end[-1] == '\r';
}

/* Where each `old` stands in the view, turned into the least splice that makes it `new`. */
static struct splices plan_splices(struct arena *arena, struct str bytes, struct str view,
                                   struct str old, struct str new)
{
    struct cursor cursor = {.bytes = bytes, .in_bytes = bytes.len - str_skip_bom(bytes).len};
    size_t shorter = size_min(old.len, new.len), head = 0, tail = 0;
    struct splices splices = {0};

    while (head < shorter && old.ptr[head] == new.ptr[head])
        head++;
    while (head + tail < shorter && old.ptr[old.len - tail - 1] == new.ptr[new.len - tail - 1])
        tail++;
    for (const char *at = str_find(view, old); at;) {
        size_t found = (size_t)(at - view.ptr);
        struct splice splice = {.span.start = byte_offset(&cursor, found + head)};

        splice.span.end = byte_offset(&cursor, found + old.len - tail);
        splice.text = with_line_ends(arena, str_slice(new, head, new.len - tail),
                                     uses_crlf(bytes, splice.span.start));
        PUSH(arena, &splices, splice);
        at = str_find(str_slice(view, found + old.len, view.len), old);
    }
    return splices;
}

/* Shows what the page has where the longest start of `old` stands. */
static bool fail_to_match(struct arena *arena, const char *path, struct str view, struct str old,
                          struct error *err)
{
    const char *best = NULL;

    for (size_t length = SHORTEST_CLUE; length <= size_min(old.len, QUOTE_LIMIT); length++) {
        const char *at = str_find(view, str_slice(old, 0, length));

        if (!at)
            break;
        best = at;
    }
    error_set(err, "`old` does not stand in '%s'", path);
    if (best) {
        size_t start = (size_t)(best - view.ptr);
        struct str there = utf8_prefix(str_slice(view, start, view.len), 2 * QUOTE_LIMIT);

        error_set(err, "`old` does not stand in '%s'. The nearest text, at line %zu, is:\n%s", path,
                  str_count(str_slice(view, 0, start), '\n') + 1, str_copy(arena, there));
    }
    error_hint(err, "copy the text from the page exactly, with its spaces and line breaks");
    return false;
}

static bool run_edit(const struct use *use, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str old = page_view(scratch, str_of(use_text(use, "old")));
    struct str new = page_view(scratch, str_of(use_text(use, "new")));
    const char *path;
    struct str bytes;

    if (!writable_path(use, "path", &path, err) || !use_page_bytes(use, path, &bytes, err))
        return false;

    struct str view = page_view(scratch, bytes);

    if (str_equal(old, new))
        return FAIL(err, "`old` and `new` are the same");
    if (old.len == 0 && view.len == 0) {
        draft_write(use->job->draft, path,
                    str_of(text_format(scratch, "%.*s%s", STR_ARG(bytes), new.ptr)));
        buf_format(use->out, "Wrote the empty page %s.\n", path);
        return true;
    }
    if (old.len == 0)
        return FAIL_HINT(err, "to add text, give the line before it in both `old` and `new`",
                         "`old` is empty");

    struct splices splices = plan_splices(scratch, bytes, view, old, new);

    if (splices.count == 0)
        return fail_to_match(scratch, path, view, old, err);
    if (splices.count > 1 && !json_is_true(json_object_get(use->arguments, "all")))
        return FAIL_HINT(err, "include more of the text around it, or set `all`",
                         "`old` stands %zu times in '%s'", splices.count, path);
    draft_write(use->job->draft, path, splice_all(scratch, bytes, &splices));
    buf_format(use->out, "Edited %s in %s.\n", path, text_counted(scratch, splices.count, "place"));
    return true;
}

const struct tool edit_tool = {
    TOOL_EDIT,
    "edit",
    "Replace one exact piece of text in a page. Give just enough to make it unique.",
    {{"path", PARAMETER_TEXT, true, "The page's path from the wiki's root"},
     {"old", PARAMETER_TEXT, true, "The text to replace, exactly as the page has it"},
     {"new", PARAMETER_TEXT, true, "What to put in its place; empty to remove it"},
     {"all", PARAMETER_SWITCH, false, "Replace it wherever it stands in this page"}},
    run_edit,
};

static bool check_place(const struct use *use, const char *path, struct error *err)
{
    const struct snapshot *wiki = use_wiki(use);

    if (*path == '.' || strstr(path, "/.") || globs_cover(&wiki->policy.ignore, path))
        return FAIL(err, "'%s' is hidden or ignored, so it would not be a page", path);
    if (snapshot_kind(wiki, path) != FILE_ABSENT)
        return FAIL_HINT(err, "edit it, or choose another path", "'%s' exists already", path);
    for (const char *up = path_folder(use->arena, path); *up; up = path_folder(use->arena, up)) {
        enum file_kind kind = snapshot_kind(wiki, up);

        if (kind != FILE_ABSENT && kind != FILE_FOLDER)
            return FAIL(err, "'%s' is not a folder", up);
    }
    return true;
}

/* On some disks two such names are one file. */
static bool check_letter_case(const struct use *use, const char *path, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *folded = unicode_fold(scratch, str_of(path));

    EACH (node, &use_wiki(use)->nodes) {
        if (text_equal(unicode_fold(scratch, str_of(node->page->path)), folded))
            return FAIL_HINT(err, "edit that page, or choose another path",
                             "'%s' exists, and differs only in letter case", node->page->path);
    }
    return true;
}

static bool new_path(const struct use *use, const char *name, const char **out, struct error *err)
{
    return writable_path(use, name, out, err) && check_place(use, *out, err) &&
           check_letter_case(use, *out, err);
}

static bool run_create(const struct use *use, struct error *err)
{
    const struct page *entry = use->job->draft->base->entry;
    struct str content = page_view(use->arena, str_of(use_text(use, "content")));
    const char *path;

    if (!new_path(use, "path", &path, err))
        return false;
    if (str_trim(content).len == 0)
        return FAIL(err, "`content` is empty");
    if (!str_ends(content, "\n"))
        content = str_of(text_format(use->arena, "%s\n", content.ptr));
    draft_write(use->job->draft, path,
                str_of(with_line_ends(use->arena, content, entry && entry->crlf)));
    buf_format(use->out, "Created %s. If nothing links to it, groom lists it in the index.\n",
               path);
    return true;
}

const struct tool create_tool = {
    TOOL_CREATE,
    "create",
    "Create a page that does not exist yet.",
    {{"path", PARAMETER_TEXT, true, "The new page's path from the wiki's root, ending in .md"},
     {"content", PARAMETER_TEXT, true, "Its whole text, with frontmatter like its neighbours'"}},
    run_create,
};

static bool run_move(const struct use *use, struct error *err)
{
    struct job *job = use->job;
    struct fix_context context = {
        .draft = job->draft, .off_limits = &job->off_limits, .today = job->today};
    const char *from, *to;
    struct str bytes;

    if (!writable_path(use, "from", &from, err) || !use_page_bytes(use, from, &bytes, err) ||
        !new_path(use, "to", &to, err) || !fix_move(&context, from, to, err))
        return false;
    buf_format(use->out, "Moved %s to %s, and rewrote the links to it and in it.\n", from, to);
    return true;
}

const struct tool move_tool = {
    TOOL_MOVE,
    "move",
    "Rename or move a page. Every link to it and in it is rewritten for you.",
    {{"from", PARAMETER_TEXT, true, "The page's path now"},
     {"to", PARAMETER_TEXT, true, "Its new path"}},
    run_move,
};

static bool run_delete(const struct use *use, struct error *err)
{
    const char *path;
    struct str bytes;

    if (!writable_path(use, "path", &path, err) || !use_page_bytes(use, path, &bytes, err))
        return false;
    buf_format(use->out, "Deleted %s.\n", path);
    use_show_backlinks(use, "These links are dead until you repoint them", path);
    draft_delete(use->job->draft, path);
    return true;
}

const struct tool delete_tool = {
    TOOL_DELETE,
    "delete",
    "Delete a page that is merged into another, or whose subject is gone. Links to it are not "
    "rewritten.",
    {{"path", PARAMETER_TEXT, true, "The page's path from the wiki's root"}},
    run_delete,
};
