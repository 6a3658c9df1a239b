#include "fix/move_parts.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/text/name_match.h"
#include "fix/fixers.h"
#include "fix/move.h"
#include "fix/references.h"
#include "fix/rewriter.h"

#include <string.h>

/* Writes the page, or else lists it among those that the person must see to. */
static void finish_page(struct fix_context *context, struct rewriter *rewriter, bool whole)
{
    const char *path = rewriter->page->path;
    struct str bytes;

    if (rewriter->splices.count && fix_may_edit(context, rewriter->page) &&
        rewriter_finish(rewriter, &bytes)) {
        draft_write(context->draft, path, bytes);
        fix_note(context, "%s: rewrote %s", path,
                 text_counted(rewriter->arena, rewriter->splices.count, "link"));
    } else {
        whole &= rewriter->splices.count == 0;
    }
    if (!whole && !strings_has(&context->left, path))
        PUSH(rewriter->arena, &context->left, path);
}

/* NULL for a path outside the folder. */
static const char *moved_path(struct arena *arena, const char *from, const char *to,
                              const char *path)
{
    const char *inside = path ? path_inside(from, path) : NULL;

    return inside ? path_clean(arena, path_join(arena, to, inside)) : NULL;
}

/* A page that linked to the folder looked broken for as long as that was half moved. */
static void forget_if_sound(struct fix_context *context, const struct node *before,
                            const char *path)
{
    const struct node *after = snapshot_node(draft_snapshot(context->draft), path);
    size_t kept = 0;

    for (size_t i = 0; i < size_min(before->page->links.count, after->page->links.count); i++)
        if (after->targets[i].state != before->targets[i].state)
            return;
    EACH (left, &context->left)
        if (!text_equal(*left, path))
            context->left.items[kept++] = *left;
    context->left.count = kept;
}

/* Links to the folder itself, or to one inside it, name no file that has moved. */
static void follow_folder_links(struct fix_context *context, const char *from, const char *to)
{
    struct arena *arena = context->draft->arena;
    const struct snapshot *before = context->draft->base;
    const struct snapshot *after = draft_snapshot(context->draft);

    EACH (node, &before->nodes) {
        const char *path = moved_path(arena, from, to, node->page->path);
        struct rewriter rewriter = {arena, after,
                                    snapshot_page(after, path ? path : node->page->path)};
        bool whole = true;

        for (size_t i = 0; i < size_min(node->page->links.count, rewriter.page->links.count); i++) {
            const char *folder = moved_path(arena, from, to, node->targets[i].path);

            if (folder && snapshot_kind(before, node->targets[i].path) == FILE_FOLDER)
                whole &= rewriter_set(
                    &rewriter, i,
                    address_for(arena, after, rewriter.page, &node->page->links.items[i], folder),
                    folder);
        }
        finish_page(context, &rewriter, whole);
        if (whole && rewriter.splices.count)
            forget_if_sound(context, node, rewriter.page->path);
    }
}

bool fix_move_folder(struct fix_context *context, const char *from, const char *to,
                     struct error *err)
{
    const struct snapshot *before = context->draft->base;

    if (path_inside(from, to))
        return FAIL(err, "'%s' cannot be moved into itself", from);
    if (snapshot_kind(before, to) != FILE_ABSENT)
        return FAIL_HINT(err, "choose another name", "'%s' already exists", to);
    EACH (file, &before->files) {
        const char *path = moved_path(context->draft->arena, from, to, file->path);
        bool is_page = snapshot_page(before, file->path) != NULL;

        if (!path)
            continue;
        if (file->kind != FILE_REGULAR)
            return FAIL_HINT(err, "move it with `git mv` first", "'%s' is a symlink", file->path);
        if (!(is_page ? fix_move : fix_move_attachment)(context, file->path, path, err))
            return false;
        if (is_page)
            references_follow(context, file->path, path);
    }
    /* A link between two moved pages was rewritten twice, and mostly is as it was. */
    context->notes.count = 0;
    follow_folder_links(context, from, to);
    return true;
}

/* By its anchor, or else by its text. The count of headings when there is none. */
static size_t heading_named(struct arena *arena, const struct page *page,
                            const struct strings *slugs, const char *name)
{
    for (size_t i = 0; i < slugs->count; i++)
        if (strcasecmp(slugs->items[i], name) == 0)
            return i;
    for (size_t i = 0; i < page->headings.count; i++)
        if (text_equal(name_key(arena, page->headings.items[i].text), name_key(arena, name)))
            return i;
    return page->headings.count;
}

/* The heading's own words: without the signs of its level, or an {#id}. */
static struct span words_of_heading(struct arena *arena, const struct page *page,
                                    const struct heading *heading)
{
    struct span span = line_span(page_line_spans(arena, page), heading->line);
    const char *id = heading->id ? str_find(page_slice(page, span), str_of("{")) : NULL;

    span.start = size_max(span.start, page->body_start);
    span.start += strspn(page->bytes.ptr + span.start, "#> \t");
    span.end = id ? (size_t)(id - page->bytes.ptr) : span.end;
    while (span.end > span.start && strchr(" \t\r\n", page->bytes.ptr[span.end - 1]))
        span.end--;
    return span;
}

static void follow_anchors(struct fix_context *context, const struct page *old,
                           const struct page *new)
{
    struct arena *arena = context->draft->arena;
    const struct snapshot *before = context->draft->base;
    const struct snapshot *after = draft_snapshot(context->draft);
    struct strings was = snapshot_slugs(arena, before, old);
    struct strings is = snapshot_slugs(arena, after, new);

    EACH (node, &before->nodes) {
        struct rewriter rewriter = {arena, after, snapshot_page(after, node->page->path)};
        bool whole = true;

        for (size_t i = 0; i < size_min(node->page->links.count, rewriter.page->links.count); i++) {
            const struct target *target = &node->targets[i];
            const struct link *link = &rewriter.page->links.items[i];

            if (target->page != old || !target->fragment || target->state != TARGET_LIVE)
                continue;

            size_t at = heading_named(arena, old, &was, target->fragment);

            if (at == was.count)
                continue;

            bool by_text = link->form == LINK_WIKI &&
                           strcasecmp(target->fragment, old->headings.items[at].text) == 0;
            const char *fragment = by_text ? new->headings.items[at].text : is.items[at];

            if (!text_equal(fragment, by_text ? old->headings.items[at].text : was.items[at]))
                whole &= rewriter_set(&rewriter, i,
                                      link_with_fragment(arena, link, fragment).target, new->path);
        }
        finish_page(context, &rewriter, whole);
    }
}

bool fix_rename_heading(struct fix_context *context, const char *path, const char *old,
                        const char *new, struct error *err)
{
    struct draft *draft = context->draft;
    const struct page *page = snapshot_page(draft->base, path);
    struct strings slugs = snapshot_slugs(draft->arena, draft->base, page);
    size_t at = heading_named(draft->arena, page, &slugs, old);
    struct splices splices = {0};

    if (at == page->headings.count) {
        error_set(err, "%s has no heading '%s'", path, old);
        error_suggest(err, old, &slugs);
        return false;
    }
    if (!fix_may_edit(context, page))
        return FAIL(err, "'%s' is read-only or append-only", path);
    PUSH(draft->arena, &splices,
         (struct splice){words_of_heading(draft->arena, page, &page->headings.items[at]), new});
    draft_write(draft, path, splice_all(draft->arena, page->bytes, &splices));

    const struct page *renamed = snapshot_page(draft_snapshot(draft), path);

    if (!*new || strpbrk(new, "\r\n") || renamed->headings.count != page->headings.count ||
        renamed->links.count != page->links.count)
        return FAIL(err, "that heading cannot be renamed to '%s'", new);
    follow_anchors(context, page, renamed);
    return true;
}
