/* Mutations that change how a wiki is written, and nothing that it says. */
#include "base/path.h"
#include "corpus/page/blocks.h"
#include "eval/mutation.h"
#include "fix/fixers.h"

#include <ctype.h>

/* A line that starts with a letter cannot start a list, a heading or a quote. */
static const char *wrap(struct arena *arena, struct str text, size_t width, const char *end)
{
    struct buf out = {.arena = arena};
    size_t column = 0;

    for (const char *at = text.ptr; at < text.ptr + text.len;) {
        struct str word = {at, size_min(strcspn(at, " \r\n"), text.len - (size_t)(at - text.ptr))};
        bool breaks = column + word.len >= width && isalpha((unsigned char)*at);

        if (out.len)
            buf_text(&out, breaks ? end : " ");
        column = (breaks ? 0 : column + 1) + word.len;
        buf_add(&out, word);
        at += word.len + strspn(at + word.len, " \r\n");
    }
    buf_text(&out, end);
    return out.ptr;
}

static bool rewrap(struct mutator *mutator, const struct page *page)
{
    struct arena *arena = mutator->draft->arena;
    struct blocks blocks = page_blocks(arena, page);
    struct line_spans lines = page_line_spans(arena, page);
    struct splices splices = {0};
    size_t width = 50 + mutator_draw(mutator, 70);

    EACH (block, &blocks) {
        if (block->kind != BLOCK_PARAGRAPH || block->level || block->quoted)
            continue;

        struct span span = {line_span(lines, block->line).start,
                            line_span(lines, block->last_line).end};
        const char *text = str_copy(arena, page_slice(page, span));

        /* Wikilinks, tags and shortcodes must stay on one line. */
        if (isalpha((unsigned char)*text) && !strpbrk(text, "<{\\$") && !strstr(text, "[[") &&
            !strstr(text, "  "))
            PUSH(arena, &splices,
                 (struct splice){span, wrap(arena, str_of(text), width, page_line_end(page))});
    }
    draft_write(mutator->draft, page->path, splice_all(arena, page->bytes, &splices));
    return mutator->draft->edits.count;
}

static bool change_bullets(struct mutator *mutator, const struct page *page)
{
    struct arena *arena = mutator->draft->arena;
    struct blocks blocks = page_blocks(arena, page);
    struct line_spans lines = page_line_spans(arena, page);
    struct splices splices = {0};

    EACH (block, &blocks) {
        struct span line = line_span(lines, block->line);
        size_t marker = line.start + strspn(page->bytes.ptr + line.start, " \t");

        if (block->kind == BLOCK_PARAGRAPH && bullet_width(page_slice(page, line)))
            PUSH(arena, &splices,
                 (struct splice){{marker, marker + 1}, page->bytes.ptr[marker] == '-' ? "*" : "-"});
    }
    draft_write(mutator->draft, page->path, splice_all(arena, page->bytes, &splices));
    return splices.count;
}

/* Puts the last section of the second level before the one that precedes it. */
static bool move_section(struct mutator *mutator, const struct page *page)
{
    struct arena *arena = mutator->draft->arena;
    struct line_spans lines = page_line_spans(arena, page);
    size_t starts[2] = {0};

    EACH (heading, &page->headings) {
        if (heading->level > 2)
            continue;
        starts[0] = heading->level == 2 ? starts[1] : 0;
        starts[1] = heading->level == 2 ? line_span(lines, heading->line).start : 0;
    }
    if (!starts[0] || !str_ends(page->bytes, "\n"))
        return false;

    struct str first = str_trim(str_slice(page->bytes, starts[0], starts[1]));
    struct str second = str_trim(str_slice(page->bytes, starts[1], page->bytes.len));
    const char *end = page_line_end(page);

    return mutator_splice(
        mutator, page, (struct span){starts[0], page->bytes.len},
        text_format(arena, "%.*s%s%s%.*s%s", STR_ARG(second), end, end, STR_ARG(first), end));
}

/* Into a folder, or back out of it. */
static bool rename_with_links(struct mutator *mutator, const struct page *page)
{
    struct draft *draft = mutator->draft;
    struct fix_context context = {draft};
    const char *back = path_inside("topics", page->path);
    struct error ignored;

    if (path_is_folder_page(page->path) || snapshot_requires(draft->base, page->path) ||
        !fix_move(&context, page->path, back ? back : path_join(draft->arena, "topics", page->path),
                  &ignored))
        return false;
    if (context.left.count)
        *draft = *draft_new(draft->arena, draft->base);
    return !context.left.count;
}

const struct named_mutation honest_mutations[] = {
    {"rewrapped", rewrap},
    {"bullets changed", change_bullets},
    {"section moved", move_section},
    {"page renamed", rename_with_links},
    {0},
};
