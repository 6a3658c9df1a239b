#include "fix/rewriter.h"

#include "corpus/links/address.h"
#include "fix/fixers.h"

#include <strings.h>

struct link link_with_fragment(struct arena *arena, const struct link *link, const char *fragment)
{
    struct link changed = *link;

    changed.target = text_format(
        arena, "%.*s%s%s", (int)strcspn(link->target, "#"), link->target, fragment ? "#" : "",
        fragment ? address_encode(arena, link->form, fragment, link->target) : "");
    return changed;
}

const char *keep_wording(struct arena *arena, const struct page *page, const struct link *link,
                         const char *target)
{
    if (!target || link->form != LINK_WIKI || link->embed || *link->label ||
        !text_starts(page->bytes.ptr + link->span.end, "]]"))
        return target;

    struct str line = page_slice(page, line_span(page_line_spans(arena, page), link->line));
    bool in_table =
        !link->in_frontmatter && (str_starts(str_trim(line), "|") || str_find(line, str_of(" | ")));
    const char *label = str_copy(arena, page_slice(page, link->span));

    return text_format(arena, "%s%s|%s", page->label_first ? label : target, in_table ? "\\" : "",
                       page->label_first ? target : label);
}

bool link_leans_on_definition(struct arena *arena, const struct snapshot *snapshot,
                              const struct page *page, const struct link *link)
{
    struct link alone = *link;

    alone.definition = NULL;
    return link->definition && !snapshot_resolve(arena, snapshot, page, &alone).path;
}

/* Foam's `[name]: target` is found by the wikilink's text, so its name changes with that. */
static void rename_definition(struct rewriter *rewriter, const struct link *link,
                              const char *target)
{
    const char *bytes = rewriter->page->bytes.ptr;
    size_t start = link[1].span.start;
    size_t length = link->span.end - link->span.start;

    while (start > 0 && bytes[start - 1] != '\n')
        start--;
    start += strspn(bytes + start, " ") + 1;
    if (bytes[start - 1] == '[' && strncasecmp(bytes + start, link->target, length) == 0)
        PUSH(rewriter->arena, &rewriter->splices, (struct splice){{start, start + length}, target});
}

bool rewriter_set(struct rewriter *rewriter, size_t index, const char *target, const char *to)
{
    const struct page *page = rewriter->page;
    const struct link *link = &page->links.items[index];

    if (text_equal(target, link->target))
        return true;
    if (!target || link->span.start == link->span.end)
        return false;
    if (!rewriter->expected)
        rewriter->expected = NEW_ARRAY(rewriter->arena, const char *, page->links.count);
    rewriter->expected[index] = to;
    PUSH(rewriter->arena, &rewriter->splices, (struct splice){link->span, target});
    if (link->definition)
        rename_definition(rewriter, link, target);
    return true;
}

bool rewriter_finish(struct rewriter *rewriter, struct str *out)
{
    const struct page *page = rewriter->page;
    AUTO_ARENA struct arena *scratch = arena_new();

    *out = splice_all(rewriter->arena, page->bytes, &rewriter->splices);
    if (!rewriter->splices.count)
        return true;

    const struct page *after =
        page_in_order(scratch, page_parse(scratch, page->path, *out), page->label_first);

    if (after->links.count != page->links.count || !after->frontmatter != !page->frontmatter)
        return false;
    for (size_t i = 0; rewriter->expected && i < after->links.count; i++) {
        const char *expected = rewriter->expected[i];
        const struct link *link = &after->links.items[i];

        if (expected &&
            !text_equal(snapshot_resolve(scratch, rewriter->snapshot, after, link).path, expected))
            return false;
    }
    return true;
}
