#include "corpus/page/include.h"

#include "base/path.h"
#include "corpus/page/include_tags.h"
#include "corpus/page/markdown.h"

#include <ctype.h>

static bool is_markdown_directive(const char *info)
{
    static const char *const verbatim[] = {"code", "example", "raw", "literal", "eval-rst", "math"};

    for (size_t i = 0; i < COUNT_OF(verbatim); i++) {
        if (strstr(info, verbatim[i]))
            return false;
    }
    return info[0] == '{' && isalpha((unsigned char)info[1]);
}

/* The context of each line, by its number. A fence's own first line is outside it. */
static unsigned char *line_contexts(const struct markdown *markdown, int lines)
{
    unsigned char *contexts = NEW_ARRAY(markdown->arena, unsigned char, (size_t)lines + 2);

    for (cmark_node *node = markdown->root; node; node = markdown_next(node, markdown->root)) {
        cmark_node_type type = cmark_node_get_type(node);
        bool is_code = type == CMARK_NODE_CODE_BLOCK;
        struct str text = markdown_literal(node);
        bool is_comment = type == CMARK_NODE_HTML_BLOCK && str_starts(str_trim(text), "<!--") &&
                          !str_find(text, str_of("@include:"));

        if (!is_code && !is_comment)
            continue;

        int length;
        int offset;
        char fence;
        int first = markdown_line(markdown, node) +
                    (is_code && cmark_node_get_fenced(node, &length, &offset, &fence));
        int end = first + (int)str_count(text, '\n');
        bool is_directive = is_code && is_markdown_directive(cmark_node_get_fence_info(node));

        for (int line = first; line < end && line <= lines; line++)
            contexts[line] = is_directive ? INCLUDE_IN_DIRECTIVE : INCLUDE_IN_CODE;
    }
    return contexts;
}

static struct link link_of(struct arena *arena, const struct page *page,
                           const struct include_tag *found, enum include_context context)
{
    struct include *include = NEW(arena, struct include);
    struct str part = span_text(page->bytes, found->part);
    bool quoted = context != INCLUDE_IN_CODE && found->after_backtick;

    *include = (struct include){
        .kind = found->kind,
        .context = found->raw || quoted ? INCLUDE_QUOTED : context,
        .part = part.len ? str_copy(arena, part) : NULL,
    };
    return (struct link){
        .form = LINK_INCLUDE,
        .target = str_copy(arena, span_text(page->bytes, found->path)),
        .label = "",
        .embed = true,
        .span = found->path,
        .include = include,
    };
}

void includes_read(struct arena *arena, const struct markdown *markdown, struct page *page)
{
    struct include_tags tags = include_tags_find(markdown->arena, page);

    if (tags.count > INCLUDE_MAX_TAGS)
        page->past_limit = "it has more than 10,000 includes";
    if (!tags.count || page->past_limit)
        return;

    const unsigned char *contexts = line_contexts(markdown, page->lines);
    __typeof__(page->links) others = page->links;
    size_t next = 0;
    size_t counted = 0;
    size_t tag_start = SIZE_MAX;
    int line = 1;
    int tag_line = 1;

    page->links = (__typeof__(page->links)){0};
    EACH (found, &tags) {
        line += (int)str_count(str_slice(page->bytes, counted, found->path.start), '\n');
        counted = found->path.start;
        if (found->start != tag_start)
            tag_line = line - (int)str_count(str_slice(page->bytes, found->start, counted), '\n');
        tag_start = found->start;

        struct link link = link_of(arena, page, found, contexts[tag_line]);

        /* Code samples are full of imports, and no generator follows those. */
        if (found->kind == INCLUDE_IMPORT && link.include->context != INCLUDE_IN_PROSE)
            continue;
        while (next < others.count && others.items[next].line <= line)
            PUSH(markdown->arena, &page->links, others.items[next++]);
        link.line = line;
        page->includes |= include_brings_text(&link);
        PUSH(markdown->arena, &page->links, link);
    }
    while (next < others.count)
        PUSH(markdown->arena, &page->links, others.items[next++]);
}

bool include_brings_text(const struct link *link)
{
    if (!link->include || link->include->context >= INCLUDE_IN_CODE)
        return false;
    switch (link->include->kind) {
    case INCLUDE_MDBOOK_CODE:
    case INCLUDE_VITEPRESS_CODE:
    case INCLUDE_LIQUID_LINK:
    case INCLUDE_POST:
    case INCLUDE_GITBOOK_LINK:
    case INCLUDE_MYST_FILE:
    case INCLUDE_DOCUMENT:
        return false;
    case INCLUDE_IMPORT:
        return path_is_page(path_name(link->target));
    default:
        return true;
    }
}

bool include_is_pattern(const struct link *link)
{
    return link->include && strpbrk(link->target, "*?");
}
