#include "maintainer/tools/tool.h"

#include "base/path.h"
#include "base/unicode.h"
#include "maintainer/job/prompt.h"

#include <ctype.h>

enum {
    MOST_BACKLINKS = 40,
    LONGEST_PATH = 1000,
    LONGEST_NAME = 200,
};

const char *use_text(const struct use *use, const char *name)
{
    return json_get_text(use->arguments, name);
}

size_t use_number(const struct use *use, const char *name)
{
    return (size_t)json_integer_value(json_object_get(use->arguments, name));
}

const char *use_filter(const struct use *use)
{
    const char *given = str_of(use_text(use, "filter")).ptr;

    return path_clean(use->arena, given + strspn(given, "/"));
}

bool path_fits_filter(const char *path, const char *filter)
{
    if (strchr(filter, '*'))
        return glob_covers(filter, path);
    return strcasestr(path, filter) != NULL;
}

const struct snapshot *use_wiki(const struct use *use)
{
    const struct draft *draft = use->job->draft;
    struct toolbox *toolbox = use->toolbox;
    uint64_t state = draft_state(draft);

    if (draft->edits.count == 0)
        return draft->base;
    if (toolbox->view.arena && toolbox->view.state == state)
        return toolbox->view.snapshot;
    arena_cleanup(&toolbox->view.arena);
    toolbox->view.arena = arena_new();
    toolbox->view.state = state;
    toolbox->view.snapshot = snapshot_apply(toolbox->view.arena, draft->base, &draft->edits);
    return toolbox->view.snapshot;
}

/* Whole lines, unless that would waste most of the room. */
static struct str part_that_fits(struct str text)
{
    struct str part = utf8_prefix(text, TOOL_OUTPUT_LIMIT);

    for (size_t end = part.len; part.len < text.len && end > TOOL_OUTPUT_LIMIT / 2; end--) {
        if (part.ptr[end - 1] == '\n')
            return str_slice(part, 0, end);
    }
    return part;
}

bool use_show(const struct use *use, struct str text, size_t offset, bool foreign,
              struct error *err)
{
    if (offset > 0 && offset >= text.len)
        return FAIL(err, "that is past the end: there are %zu lines, %zu bytes in all",
                    str_count(text, '\n'), text.len);

    struct str rest = str_slice(text, offset, text.len);
    struct str part = part_that_fits(rest);

    if (offset > 0)
        buf_format(use->out, "[from line %zu]\n", str_count(str_slice(text, 0, offset), '\n') + 1);
    if (foreign)
        prompt_add_data(use->out, part, part.len);
    else
        buf_add(use->out, part);
    rest = str_slice(rest, part.len, rest.len);
    if (rest.len)
        buf_format(use->out,
                   "\n[%zu more lines (%zu bytes) were left out; go on with offset %zu]\n",
                   str_count(rest, '\n') + !str_ends(rest, "\n"), rest.len, offset + part.len);
    return true;
}

static bool is_plain_path(struct str path)
{
    struct str name;

    if (path.len > LONGEST_PATH)
        return false;
    for (size_t i = 0; i < path.len; i++) {
        if (iscntrl((unsigned char)path.ptr[i]) || path.ptr[i] == '\\')
            return false;
    }
    while (str_next(&path, '/', &name)) {
        if (name.len > LONGEST_NAME)
            return false;
    }
    return true;
}

bool use_page_path(const struct use *use, const char *name, const char **out, struct error *err)
{
    static const char hint[] = "give a page's path from the wiki's root, such as guides/setup.md";
    const char *given = use_text(use, name);
    const char *path = *out = path_clean(use->arena, given);

    if (!is_plain_path(str_of(given)))
        return FAIL_HINT(err, hint, "`%s` is too long, or holds a backslash or a control character",
                         name);
    if (policy_includes(&use->job->draft->base->policy, path) &&
        snapshot_page(use->job->draft->base, path))
        return true;
    if (*given == '/' || text_starts(path, "../") || text_equal(path, ".."))
        return FAIL_HINT(err, hint, "'%s' is outside the wiki", given);
    if (path_is_meta(path))
        return FAIL(err, "'%s' is in _meta/, which belongs to the wiki's owner", given);
    if (!path_is_page(path))
        return FAIL_HINT(err, hint, "'%s' is not a markdown page", given);
    return true;
}

static const char *nearest_page(const struct use *use, const char *path)
{
    struct strings paths = {0};

    EACH (node, &use_wiki(use)->nodes) {
        if (text_equal(path_name(node->page->path), path_name(path)))
            return node->page->path;
        PUSH(use->arena, &paths, node->page->path);
    }
    return nearest_word(path, &paths);
}

bool use_page_bytes(const struct use *use, const char *path, struct str *out, struct error *err)
{
    const struct snapshot *base = use->job->draft->base;
    bool ignored = !snapshot_page(base, path) && snapshot_kind(base, path) != FILE_ABSENT;

    if (!ignored && draft_read(use->job->draft, path, out))
        return true;

    const char *near = nearest_page(use, path);

    error_set(err, "there is no page '%s'", path);
    if (near)
        error_hint(err, "did you mean '%s'?", near);
    else
        error_hint(err, "list or search the wiki to find it");
    return false;
}

void use_show_backlinks(const struct use *use, const char *lead, const char *path)
{
    size_t count = 0;

    EACH (node, &use_wiki(use)->nodes) {
        const struct page *page = node->page;

        for (size_t i = 0; i < page->links.count; i++) {
            if (!text_equal(node->targets[i].path, path) || text_equal(page->path, path) ||
                ++count > MOST_BACKLINKS)
                continue;
            buf_format(use->out, "%s%s%s:%d", count == 1 ? lead : ",", count == 1 ? ": " : " ",
                       page->path, page->links.items[i].line);
        }
    }
    if (count > MOST_BACKLINKS)
        buf_format(use->out, ", and %zu more that were left out", count - MOST_BACKLINKS);
    if (count)
        buf_char(use->out, '\n');
}

struct str page_view(struct arena *arena, struct str bytes)
{
    struct buf view = {.arena = arena};

    bytes = str_skip_bom(bytes);
    for (size_t i = 0; i < bytes.len; i++) {
        if (!bytes.ptr[i])
            buf_char(&view, ' ');
        else if (!str_starts(str_slice(bytes, i, bytes.len), "\r\n"))
            buf_char(&view, bytes.ptr[i]);
    }
    return buf_str(&view);
}
