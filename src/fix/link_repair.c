/* Repairs dead links and anchors. */
#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/text/name_match.h"
#include "fix/fixers.h"
#include "fix/headings.h"
#include "fix/link_forms.h"
#include "fix/link_target.h"
#include "fix/rewriter.h"

struct repairer {
    struct fix_context *context;
    const struct snapshot *snapshot;
    struct target_finder *finder;
    struct map reported; /* "path\ntarget"; not the links that are doubted, or dead on purpose */
};

static struct str report_key(struct arena *arena, const char *path, const char *target)
{
    return str_of(text_format(arena, "%s\n%s", path, target));
}

/* A page that git ignores, or that was not added yet, is missing only from the commit. */
static bool is_live_on_disk(struct fix_context *context, const struct page *page,
                            const struct link *link)
{
    const struct snapshot *disk = fix_work_tree(context);

    return snapshot_resolve(context->draft->arena, disk, page, link).path != NULL;
}

/* The new target for a dead link, or NULL. On a site that groom models only in part, it takes a
 * rename in git, and the new link must keep the form of the old one. */
static const char *retarget(const struct repairer *repairer, const struct page *page,
                            const struct link *link, struct found_file file, bool modelled)
{
    struct arena *arena = repairer->context->draft->arena;
    struct link moved = *link;

    if (!file.path || (!modelled && file.rule != FOUND_IN_GIT) ||
        is_live_on_disk(repairer->context, page, link))
        return NULL;
    moved.target = address_for(arena, repairer->snapshot, page, link, file.path);
    if (moved.target && !modelled && link_form_name(arena, &moved) != link_form_name(arena, link))
        return NULL;
    return moved.target;
}

/* On a published site, an anchor that differs only in punctuation is left alone, because the
 * generator may make anchors by another rule than groom expects. */
static bool may_respell_anchor(struct arena *arena, const struct snapshot *snapshot,
                               const struct page *page, const char *old, const char *anchor)
{
    return anchor && !(site_publishes(&snapshot->site, page->path) &&
                       text_equal(name_key(arena, old), name_key(arena, anchor)));
}

struct repair {
    const char *target; /* NULL unless the whole link is then live */
    const char *to;     /* the file that it leads to */
    bool corrects_spelling;
};

static struct repair repair(const struct repairer *repairer, const struct node *node, size_t index)
{
    struct arena *arena = repairer->context->draft->arena;
    const struct snapshot *snapshot = repairer->snapshot;
    struct link link = node->page->links.items[index];
    struct target target = node->targets[index];
    struct repair repair = {0};

    /* The gate refuses an edit to a comment, and with it the page's other repairs. */
    if (target.state == TARGET_LIVE || target.state == TARGET_EXTERNAL || link.unrendered ||
        !map_has(&repairer->reported, report_key(arena, node->page->path, link.target)))
        return repair;
    if (target.state == TARGET_NO_FILE) {
        struct found_file file = link_target_find(repairer->finder, node->page, &link);

        link.target = retarget(repairer, node->page, &link, file, !target.doubt);
        if (!link.target)
            return repair;
        repair.corrects_spelling = file.rule == FOUND_BY_SPELLING;
        target = snapshot_resolve(arena, snapshot, node->page, &link);
    }
    if (target.state == TARGET_NO_ANCHOR && target.page && !target.doubt) {
        const char *anchor =
            heading_meant(arena, snapshot, target.page, link.form, target.fragment);

        if (!may_respell_anchor(arena, snapshot, target.page, target.fragment, anchor))
            return repair;
        repair.corrects_spelling |=
            !text_equal(name_key(arena, target.fragment), name_key(arena, anchor));
        link = link_with_fragment(arena, &link, anchor);
        target = snapshot_resolve(arena, snapshot, node->page, &link);
    }
    repair.to = target.path;
    repair.target = target.state == TARGET_LIVE ? link.target : NULL;
    return repair;
}

/* True when the repair would change the words that a reader sees. A move to another folder does
 * not, and a corrected spelling is meant to. */
static bool changes_wording(const struct link *link, const struct repair *repair)
{
    return !repair->corrects_spelling &&
           !text_equal(path_name(link->target), path_name(repair->target));
}

static void repair_page(const struct repairer *repairer, const struct node *node)
{
    struct fix_context *context = repairer->context;
    const struct page *page = node->page;
    struct rewriter rewriter = {context->draft->arena, repairer->snapshot, page};
    size_t notes_before = context->notes.count;
    struct str bytes;

    for (size_t i = 0; i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];
        struct repair found = repair(repairer, node, i);

        if (!found.target)
            continue;
        if (changes_wording(link, &found))
            found.target = keep_wording(rewriter.arena, page, link, found.target);
        if (rewriter_set(&rewriter, i, found.target, found.to))
            fix_note(context, "%s:%d: link '%s' is now '%s'", page->path, link->line, link->target,
                     found.target);
    }
    if (rewriter.splices.count && rewriter_finish(&rewriter, &bytes))
        draft_write(context->draft, page->path, bytes);
    else
        context->notes.count = notes_before;
}

void fix_links(struct fix_context *context)
{
    struct arena *arena = context->draft->arena;
    struct strings paths = fix_pages_with(context, "link.");

    if (!paths.count)
        return;

    const struct snapshot *snapshot = draft_snapshot(context->draft);
    struct repairer repairer = {
        context,
        snapshot,
        link_target_finder(arena, snapshot, context->history ? context->history->past : NULL),
        {.arena = arena}};

    EACH (finding, context->findings)
        if (finding->link && !finding->doubted)
            map_add(&repairer.reported, report_key(arena, finding->path, finding->subject));
    EACH (path, &paths) {
        const struct node *node = snapshot_node(snapshot, *path);

        if (fix_may_edit(context, node->page))
            repair_page(&repairer, node);
    }
}
