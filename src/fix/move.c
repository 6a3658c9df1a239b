/* Renames a page or another file, and keeps every link leading where it led. */
#include "fix/move.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "fix/unread_links.h"

const char *move_path(const struct move *move, const char *path)
{
    return text_equal(path, move->from) ? move->to : path;
}

void move_leave(const struct move *move, const char *path)
{
    if (!strings_has(&move->context->left, path))
        PUSH(move->context->draft->arena, &move->context->left, path);
}

static bool has_wikilinks_to(const struct snapshot *snapshot, const char *path)
{
    EACH (node, &snapshot->nodes)
        for (size_t i = 0; !text_equal(node->page->path, path) && i < node->page->links.count; i++)
            if (text_equal(node->targets[i].path, path) &&
                node->page->links.items[i].form == LINK_WIKI)
                return true;
    return false;
}

static bool check_destination(struct arena *arena, const struct snapshot *snapshot,
                              const char *from, const char *to, struct error *err)
{
    for (const char *at = path_folder(arena, to); *at; at = path_folder(arena, at))
        if (snapshot_kind(snapshot, at) != FILE_ABSENT &&
            snapshot_kind(snapshot, at) != FILE_FOLDER)
            return FAIL(err, "'%s' is not a folder", at);
    if (snapshot_kind(snapshot, to) != FILE_ABSENT)
        return FAIL_HINT(err, "choose another name, or merge the two pages first",
                         "'%s' already exists", to);
    if (strpbrk(to, "#|[]") && has_wikilinks_to(snapshot, from))
        return FAIL_HINT(err, "choose a name without #, |, [ or ]",
                         "the wikilinks to it could not name '%s'", to);
    return true;
}

static bool check_move(const struct fix_context *context, const struct snapshot *snapshot,
                       const char *from, const char *to, struct error *err)
{
    struct arena *arena = context->draft->arena;
    const struct page *page = snapshot_page(snapshot, from);

    if (!page)
        return FAIL(err, "there is no page '%s'", from);
    if (*to == '/' || text_starts(to, "../") || !path_is_page(to))
        return FAIL_HINT(err, "give a path inside the wiki and outside _meta/ that ends in .md",
                         "'%s' cannot be a page of this wiki", to);
    if (!check_destination(arena, snapshot, from, to, err))
        return false;
    if (globs_cover(&snapshot->policy.ignore, to))
        return FAIL_HINT(err, "choose another path, or change `ignore` in " CONFIG_FILE,
                         "the wiki ignores '%s'", to);
    if (page->past_limit)
        return FAIL(err, "the links in '%s' cannot be read: %s", from, page->past_limit);
    if (fix_off_limits(context, from))
        return FAIL(err, "'%s' has uncommitted edits", from);
    if (!fix_may_edit(context, page))
        return FAIL_HINT(err, "remove its `locked: true`, or change the policy in " CONFIG_FILE,
                         "'%s' is read-only or append-only", from);
    return true;
}

/* The folder from which a relative path counts in the page at `path`. */
static const char *base_folder(struct arena *arena, const struct snapshot *snapshot,
                               const char *path, const char *relative)
{
    const struct profile *profile = snapshot->profile;
    const char *folder =
        profile->url_folder && !path_is_page(path_name(relative))
            ? profile->url_folder(arena, &snapshot->site, snapshot_page(snapshot, path))
            : NULL;

    return folder ? folder : path_folder(arena, path);
}

/* A relative link that groom cannot follow should still point at the same place. */
static const char *rebase_dead_link(const struct move *move, const struct link *link,
                                    const struct target *target)
{
    struct arena *arena = move->context->draft->arena;
    struct address address = address_of(arena, link);

    if (address.external || *address.path == '/' || target->doubt == DOUBT_BUILT_NAME ||
        (!address_is_relative(address.path) &&
         (target->state != TARGET_NO_FILE || link->form == LINK_WIKI || link->form == LINK_HUGO)))
        return link->target;

    const char *old = base_folder(arena, move->before, move->from, address.path);
    const char *new = base_folder(arena, move->after, move->to, address.path);

    if (text_equal(old, new))
        return link->target;

    const char *way =
        path_relative(arena, new, path_clean(arena, path_join(arena, old, address.path)));

    return text_format(arena, "%s%s%s%s", *address.path == '.' && *way != '.' ? "./" : "",
                       address_encode(arena, link->form, way, link->target),
                       text_ends(address.path, "/") ? "/" : "", address.tail);
}

/* Some wikis' tools let a markdown link count from the root without a slash. */
static const char *retarget(const struct move *move, const struct page *page,
                            const struct link *link, const char *was, const char *to)
{
    struct arena *arena = move->context->draft->arena;
    struct address old = address_of(arena, link);
    struct link rooted = *link;

    if (text_equal(old.path, was) && strchr(was, '/') && move->after->profile->links_by_name) {
        rooted.target = text_format(arena, "%s%s",
                                    address_encode(arena, link->form, to, link->target), old.tail);
        if (text_equal(snapshot_resolve(arena, move->after, page, &rooted).path, to))
            return rooted.target;
    }
    return address_for(arena, move->after, page, link, to);
}

/* False when a link that had to change could not. */
static bool follow_links(const struct move *move, const struct node *before,
                         struct rewriter *rewriter)
{
    const struct node *after = snapshot_node(move->after, rewriter->page->path);
    struct arena *arena = rewriter->arena;
    bool changed_folder = text_equal(before->page->path, move->from) &&
                          !text_equal(path_folder(arena, move->from), path_folder(arena, move->to));
    bool whole = true;

    for (size_t i = 0; i < before->page->links.count; i++) {
        const struct link *link = &before->page->links.items[i];
        const char *was = before->targets[i].path;
        bool inbound = text_equal(was, move->from);
        const char *to = inbound ? move->to : was;

        if (link->include || link_leans_on_definition(arena, move->before, before->page, link))
            continue;
        if (move_link_is_pasted(move, before->page, link)) {
            whole &= move_follow_pasted_link(move, before, i, rewriter);
            continue;
        }
        if (!was) {
            if (text_equal(before->page->path, move->from))
                rewriter_set(rewriter, i, rebase_dead_link(move, link, &before->targets[i]), NULL);
            continue;
        }

        /* A link may be captured by the new name without ever naming the page. One that holds
         * only through a lenient lookup is rewritten too, unless it is a bare name by design. */
        bool holds =
            text_equal(after->targets[i].path, to) && (after->targets[i].state != TARGET_NO_FILE ||
                                                       before->targets[i].state == TARGET_NO_FILE);
        bool by_name = (link->form == LINK_WIKI || link->form == LINK_HUGO) &&
                       !strchr(link->target, '/') &&
                       (!inbound || text_equal(path_name(move->from), path_name(move->to)));
        bool names_file =
            inbound || (changed_folder && *link->target != '/' &&
                        (link->form != LINK_WIKI || address_is_relative(link->target)));

        if (holds && (by_name || !names_file))
            continue;
        whole &= rewriter_set(rewriter, i, retarget(move, after->page, link, was, to), to) || holds;
    }
    return whole;
}

typedef bool follower(const struct move *move, const struct node *before,
                      struct rewriter *rewriter);

static void follow_page(const struct move *move, const struct node *before, follower *follow,
                        const char *noun)
{
    struct fix_context *context = move->context;
    struct arena *arena = context->draft->arena;
    const char *path = move_path(move, before->page->path);
    struct rewriter rewriter = {arena, move->after, snapshot_page(move->after, path)};
    bool whole = follow(move, before, &rewriter);
    size_t count = rewriter.splices.count;
    struct str bytes;

    if (count && fix_may_edit(context, before->page) && rewriter_finish(&rewriter, &bytes)) {
        draft_write(context->draft, path, bytes);
        fix_note(context, "%s: rewrote %s", path, text_counted(arena, count, noun));
    } else if (count) {
        whole = false;
    }
    if (!whole)
        move_leave(move, path);
}

/* Includes come first, since they decide where the links of a snippet count from. */
static void follow_all(struct move *move)
{
    struct draft *draft = move->context->draft;

    move->after = draft_snapshot(draft);
    EACH (node, &move->before->nodes)
        follow_page(move, node, move_follow_includes, "include");
    move->after = draft_snapshot(draft);
    EACH (node, &move->before->nodes) {
        const struct page *page = node->page;

        follow_page(move, node, follow_links, "link");
        if (page->past_limit ? unread_may_name(draft->arena, page->bytes, move->from)
                             : unread_tags_name(move->before, page, move->from))
            move_leave(move, move_path(move, page->path));
    }
    move_leave_outside_texts(move);
}

bool fix_move(struct fix_context *context, const char *from, const char *to, struct error *err)
{
    struct draft *draft = context->draft;
    const struct snapshot *before = draft_snapshot(draft);
    struct move move = {context, path_clean(draft->arena, from), path_clean(draft->arena, to),
                        before};

    if (!check_move(context, before, move.from, move.to, err))
        return false;
    draft_write(draft, move.to, snapshot_page(before, move.from)->bytes);
    draft_delete(draft, move.from);
    if (!snapshot_page(draft_snapshot(draft), move.to)) {
        draft_write(draft, move.from, snapshot_page(before, move.from)->bytes);
        draft_delete(draft, move.to);
        return FAIL(err, "the wiki would not count '%s' as a page", move.to);
    }
    follow_all(&move);
    return true;
}

bool fix_move_attachment(struct fix_context *context, const char *from, const char *to,
                         struct error *err)
{
    struct draft *draft = context->draft;
    struct move move = {context, from, to, draft_snapshot(draft)};
    struct str bytes;

    if (*to == '/' || path_inside("..", to) || path_is_meta(to) || path_is_page(path_name(to)))
        return FAIL_HINT(err, "give a path inside the wiki and outside _meta/ that is not a page's",
                         "'%s' cannot be moved to '%s'", from, to);
    if (!check_destination(draft->arena, move.before, from, to, err))
        return false;
    if (policy_read_only(&move.before->policy, from))
        return FAIL_HINT(err, "change the policy in " CONFIG_FILE, "'%s' is read-only", from);
    if (!snapshot_read(draft->arena, move.before, from, &bytes))
        return FAIL(err, "'%s' cannot be read, or is larger than 256 MB", from);
    draft_write(draft, to, bytes);
    draft_delete(draft, from);
    follow_all(&move);
    return true;
}
