/* Removes pages that say nothing of their own, and leads their links to the page that stays. */
#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/pasted.h"
#include "corpus/page/blocks.h"
#include "corpus/text/name_match.h"
#include "corpus/text/subject.h"
#include "fix/duplicates.h"
#include "fix/fixers.h"
#include "fix/references.h"
#include "fix/rewriter.h"
#include "fix/survivors.h"

/* A copy of a copy goes in a later round than the copy itself. */
enum {
    MAX_ROUNDS = 8
};

struct pruner {
    struct fix_context *context;
    const struct snapshot *snapshot;
    struct map successors;        /* a page that goes -> the const struct page that stays */
    struct map linked_from_notes; /* filled on first use */
};

static const struct page *successor_of(const struct pruner *pruner, const char *path)
{
    return path ? map_get(&pruner->successors, str_of(path)) : NULL;
}

static bool answers_known_query(struct arena *arena, const struct snapshot *snapshot,
                                const char *path)
{
    struct str queries;

    return snapshot_read(arena, snapshot, QUERIES_FILE, &queries) &&
           strstr(queries.ptr, text_format(arena, "\"%s\"", path));
}

/* A template looks like a duplicate, because each note made from it contains all its text.
 * Obsidian's settings name the folder of templates. */
static bool is_template(struct pruner *pruner, const char *path)
{
    static const char *const settings[][2] = {
        {"templates.json", "folder"},
        {"daily-notes.json", "template"},
        {"plugins/templater-obsidian/data.json", "templates_folder"},
    };
    AUTO_ARENA struct arena *arena = arena_new();
    const struct snapshot *disk = fix_work_tree(pruner->context);
    const char *vault = disk->site.content;

    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *file = text_format(arena, ".obsidian/%s", settings[i][0]);
        struct str text = str_of("");

        (void)snapshot_read(arena, disk, path_join(arena, vault, file), &text);

        json_t *root = json_keep(arena, json_loadb(text.ptr, text.len, 0, NULL));
        const char *set = json_string_value(json_object_get(root, settings[i][1]));
        const char *place = set && *set ? source_path(arena, disk->source, vault, set) : NULL;

        if (place &&
            (path_inside(place, path) || text_equal(text_format(arena, "%s.md", place), path)))
            return true;
    }
    return false;
}

static bool is_linked_from_notes(struct pruner *pruner, const char *path)
{
    if (!pruner->linked_from_notes.arena)
        pruner->linked_from_notes =
            references_from_notes(pruner->context->draft->arena, fix_work_tree(pruner->context));
    return map_has(&pruner->linked_from_notes, str_of(path));
}

/* A page in a folder that cannot be read may link to any other. */
static bool has_unseen_pages(struct pruner *pruner)
{
    const struct snapshot *disk = fix_work_tree(pruner->context);

    EACH (folder, &disk->source->unreadable)
        if (!path_is_hidden(folder->path) && !globs_cover(&disk->policy.ignore, folder->path))
            return true;
    return false;
}

/* A file that other pages include is neither removed nor used in place of a removed page. */
static bool involves_snippet(const struct pruner *pruner, const struct duplicate *duplicate)
{
    return pasted_is_included(pruner->snapshot, duplicate->path) ||
           pasted_is_included(pruner->snapshot, duplicate->other);
}

/* True when the wiki, its site or a file outside it relies on the page being where it is. */
static bool is_relied_on(struct pruner *pruner, const struct page *page)
{
    const struct fix_context *context = pruner->context;

    if (page == pruner->snapshot->entry || path_is_folder_page(page->path) ||
        snapshot_requires(pruner->snapshot, page->path))
        return true;
    if (answers_known_query(context->draft->arena, pruner->snapshot, page->path) ||
        is_template(pruner, page->path) || is_linked_from_notes(pruner, page->path))
        return true;
    return context->history &&
           context->history->named_elsewhere(context->history->context, page->path);
}

static bool may_remove(struct pruner *pruner, const struct duplicate *duplicate)
{
    const struct page *page = snapshot_page(pruner->snapshot, duplicate->path);
    const struct page *survivor = snapshot_page(pruner->snapshot, duplicate->other);

    if (duplicate->kind != DUPLICATE_CONTAINED || !fix_may_edit(pruner->context, page) ||
        fix_off_limits(pruner->context, duplicate->other))
        return false;
    if (removal_ends_address(pruner->snapshot, page, survivor) || has_unseen_pages(pruner))
        return false;
    return !involves_snippet(pruner, duplicate) && !is_relied_on(pruner, page);
}

/* The target that leads to the page that stays. A link to a section must find that section
 * again, and one to the title needs no fragment. */
static const char *follow(const struct pruner *pruner, const struct page *from, struct link link,
                          const struct page *old)
{
    struct arena *arena = pruner->context->draft->arena;
    const struct snapshot *snapshot = pruner->snapshot;
    const char *fragment = address_of(arena, &link).fragment;

    link.target = address_for(arena, snapshot, from, &link, successor_of(pruner, old->path)->path);
    /* An embed cannot follow, because it would then show the longer text of the other page. */
    if (!link.target || link.embed)
        return NULL;
    if (snapshot_resolve(arena, snapshot, from, &link).state == TARGET_LIVE)
        return link.target;
    if (old->headings.count && old->headings.items[0].level == 1 &&
        text_equal(name_key(arena, fragment), name_key(arena, old->headings.items[0].text)))
        return link_with_fragment(arena, &link, NULL).target;
    return NULL;
}

/* A wikilink shows its target's name, so pointing it at another page would change the sentence. */
static bool name_matters(struct arena *arena, const struct page *old, const struct page *successor)
{
    const char *name = subject_key(arena, path_stem(arena, old->path));

    return *name && !text_equal(name, subject_key(arena, path_stem(arena, successor->path)));
}

/* True for a list item that is one link and nothing else, on one line. */
static bool is_bare_item(const struct page *page, const struct block *block, struct span line)
{
    const char *next = page->bytes.ptr + line.end;
    bool bare = block->kind == BLOCK_PARAGRAPH && block->line == block->last_line &&
                block->pieces.count && bullet_width(page_slice(page, line));

    EACH (piece, &block->pieces)
        bare = bare && piece->target && text_equal(piece->target, block->pieces.items[0].target);
    /* An indented line after it belongs to the item. */
    return bare && strspn(next + strspn(next, "\r\n"), " \t") <=
                       strspn(page->bytes.ptr + line.start, " \t");
}

static bool links_to(const struct node *node, const struct page *page)
{
    for (size_t i = 0; i < node->page->links.count; i++)
        if (node->targets[i].page == page)
            return true;
    return node->page == page;
}

/* Takes out the list entries that would only repeat a link which the page already has. */
static struct str drop_repeated_entries(const struct pruner *pruner, const struct node *node)
{
    struct arena *arena = pruner->context->draft->arena;
    struct blocks blocks = page_blocks(arena, node->page);
    struct line_spans lines = page_line_spans(arena, node->page);
    struct splices splices = {0};
    size_t at = 0;

    for (size_t i = 0; i < node->page->links.count; i++) {
        const struct link *link = &node->page->links.items[i];
        const struct page *successor = successor_of(pruner, node->targets[i].path);
        struct span line = line_span(lines, link->line);

        while (at < blocks.count && blocks.items[at].line < link->line)
            at++;
        if (successor && !node->targets[i].fragment && link->span.start > line.start &&
            link->span.end < line.end && at < blocks.count && blocks.items[at].line == link->line &&
            is_bare_item(node->page, &blocks.items[at], line) && links_to(node, successor))
            PUSH(arena, &splices, (struct splice){line, ""});
    }
    return splice_all(arena, node->page->bytes, &splices);
}

/* Gives the page's new bytes. When a link cannot follow, names the page that must stay for it. */
static const char *redirect(const struct pruner *pruner, const struct node *node,
                            const char *first_gone, struct str *out)
{
    struct arena *arena = pruner->context->draft->arena;
    const struct page *page = page_in_order(
        arena, page_parse(arena, node->page->path, drop_repeated_entries(pruner, node)),
        node->page->label_first);
    struct rewriter rewriter = {arena, pruner->snapshot, page};

    for (size_t i = 0; i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];
        struct target old = snapshot_resolve(arena, pruner->snapshot, page, link);
        const struct page *successor = successor_of(pruner, old.path);

        if (!successor || link_leans_on_definition(arena, pruner->snapshot, page, link))
            continue;

        const char *target = follow(pruner, page, *link, old.page);

        if (name_matters(arena, old.page, successor))
            target = keep_wording(arena, page, link, target);
        if (!rewriter_set(&rewriter, i, target, successor->path))
            return old.path;
    }
    return rewriter_finish(&rewriter, out) ? NULL : first_gone;
}

/* False when it had to keep a page after all, which changes what the others need. */
static bool redirect_all(struct pruner *pruner, struct edits *out)
{
    bool settled = true;

    *out = (struct edits){0};
    EACH (node, &pruner->snapshot->nodes) {
        struct edit edit = {node->page->path, .deleted = successor_of(pruner, node->page->path)};
        const char *gone = NULL;

        for (size_t i = 0; !edit.deleted && !gone && i < node->page->links.count; i++)
            if (successor_of(pruner, node->targets[i].path))
                gone = node->targets[i].path;

        const char *needed = gone && fix_may_edit(pruner->context, node->page)
                                 ? redirect(pruner, node, gone, &edit.bytes)
                                 : gone;

        if (needed) {
            map_put(&pruner->successors, str_of(needed), NULL);
            settled = false;
        } else if (gone || edit.deleted) {
            PUSH(pruner->context->draft->arena, out, edit);
        }
    }
    return settled;
}

/* True when another round may find more. */
static bool prune_once(struct fix_context *context)
{
    struct arena *arena = context->draft->arena;
    struct pruner pruner = {context, draft_snapshot(context->draft), {.arena = arena}};
    struct duplicates duplicates = duplicates_find(arena, pruner.snapshot);
    struct map staying = {.arena = arena};
    struct edits edits;
    bool chained = false;

    EACH (duplicate, &duplicates) {
        if (!may_remove(&pruner, duplicate))
            continue;
        if (map_has(&staying, str_of(duplicate->path)) || successor_of(&pruner, duplicate->other)) {
            chained = true;
            continue;
        }
        map_add(&staying, str_of(duplicate->other));
        map_put(&pruner.successors, str_of(duplicate->path),
                snapshot_page(pruner.snapshot, duplicate->other));
    }
    while (!redirect_all(&pruner, &edits))
        continue;
    EACH (edit, &edits) {
        draft_put(context->draft, edit);
        if (edit->deleted)
            fix_note(context, "%s: removed, as all that it says stands in %s", edit->path,
                     successor_of(&pruner, edit->path)->path);
    }
    return chained && edits.count;
}

void fix_duplicates(struct fix_context *context)
{
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (!prune_once(context))
            return;
}
