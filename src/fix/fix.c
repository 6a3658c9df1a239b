#include "config/ops/op.h"
#include "fix/fixers.h"

/* Frontmatter may hold links, and a repaired link may make an orphan reachable. */
static const struct {
    enum op_fixer name;
    void (*run)(struct fix_context *context);
} fixers_in_order[] = {
    {FIXER_FRONTMATTER, fix_frontmatter},
    {FIXER_LINKS, fix_links},
    {FIXER_DUPLICATES, fix_duplicates},
    {FIXER_ORPHANS, fix_orphans},
};

void fix_all(struct fix_context *context, unsigned fixers)
{
    for (size_t i = 0; i < COUNT_OF(fixers_in_order); i++)
        if (fixers & fixers_in_order[i].name)
            fixers_in_order[i].run(context);
}

bool fix_off_limits(const struct fix_context *context, const char *path)
{
    return context->off_limits && strings_has(context->off_limits, path);
}

bool fix_may_edit(const struct fix_context *context, const struct page *page)
{
    const struct snapshot *base = context->draft->base;

    return !page->past_limit && !snapshot_read_only(base, page->path) &&
           !policy_append_only(&base->policy, page->path) && !fix_off_limits(context, page->path);
}

const struct snapshot *fix_work_tree(struct fix_context *context)
{
    const struct fix_history *history = context->history;

    if (!context->work_tree && history)
        context->work_tree = history->work_tree(history->context);
    if (!context->work_tree)
        context->work_tree = context->draft->base;
    return context->work_tree;
}

struct strings fix_pages_with(const struct fix_context *context, const char *rule)
{
    struct strings paths = {0};

    EACH (finding, context->findings) {
        bool listed = paths.count && text_equal(paths.items[paths.count - 1], finding->path);

        if (!listed && text_starts(finding->rule, rule) &&
            snapshot_page(context->draft->base, finding->path))
            PUSH(context->draft->arena, &paths, finding->path);
    }
    return paths;
}

void fix_note(struct fix_context *context, const char *format, ...)
{
    struct arena *arena = context->draft->arena;
    va_list values;

    va_start(values, format);
    PUSH(arena, &context->notes, text_vformat(arena, format, values));
    va_end(values);
}

const char *page_line_end(const struct page *page)
{
    return page->crlf ? "\r\n" : "\n";
}

struct line_spans page_line_spans(struct arena *arena, const struct page *page)
{
    struct line_spans lines = {0};
    struct str bytes = page->bytes;

    for (size_t start = bytes.len - str_skip_bom(bytes).len; start < bytes.len;) {
        const char *feed = memchr(bytes.ptr + start, '\n', bytes.len - start);
        size_t end = feed ? (size_t)(feed - bytes.ptr) + 1 : bytes.len;

        PUSH(arena, &lines, (struct span){start, end});
        start = end;
    }
    return lines;
}

struct span line_span(struct line_spans lines, int number)
{
    return number >= 1 && (size_t)number <= lines.count ? lines.items[number - 1]
                                                        : (struct span){0};
}

struct str page_slice(const struct page *page, struct span span)
{
    return str_slice(page->bytes, span.start, span.end);
}

size_t bullet_width(struct str line)
{
    size_t marker = 0;

    while (marker < line.len && (line.ptr[marker] == ' ' || line.ptr[marker] == '\t'))
        marker++;
    if (marker == line.len || !line.ptr[marker] || !strchr("-*+", line.ptr[marker]))
        return 0;

    size_t text = marker + 1;

    while (text < line.len && line.ptr[text] == ' ')
        text++;
    return text > marker + 1 ? text : 0;
}

bool snapshot_requires(const struct snapshot *snapshot, const char *path)
{
    EACH_NAME (page, snapshot->profile->required_pages)
        if (text_equal(*page, path))
            return true;
    return strings_has(&snapshot->policy.required_pages, path);
}
