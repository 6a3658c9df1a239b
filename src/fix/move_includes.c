/* The part of a move that concerns includes, and the links in the text that they paste. */
#include "corpus/links/address.h"
#include "corpus/links/include_paths.h"
#include "corpus/links/pasted.h"
#include "fix/move.h"

static bool pattern_holds(const struct move *move, const struct page *before,
                          const struct page *after, const struct link *link)
{
    struct arena *arena = move->context->draft->arena;
    struct strings was = include_matches(arena, move->before, before, link);
    struct strings is = include_matches(arena, move->after, after, link);

    EACH (path, &was)
        if (!strings_has(&is, move_path(move, *path)))
            return false;
    return true;
}

bool move_follow_includes(const struct move *move, const struct node *before,
                          struct rewriter *rewriter)
{
    const struct page *page = before->page;
    bool page_moves = text_equal(page->path, move->from);
    bool whole = true;

    for (size_t i = 0; i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];
        const char *was = before->targets[i].path;
        const char *to = move_path(move, was);

        if (!link->include)
            continue;
        if (include_is_example(move->before, link)) {
            whole &= !text_equal(was, move->from);
            continue;
        }

        const char *target = page_moves || text_equal(was, move->from)
                                 ? include_retarget(rewriter->arena, move->before, page, link,
                                                    rewriter->page->path, to)
                                 : link->target;

        whole &= rewriter_set(rewriter, i, target, to);
        if (include_is_pattern(link) && text_equal(target, link->target))
            whole &= pattern_holds(move, page, rewriter->page, link);
    }
    return whole;
}

bool move_link_is_pasted(const struct move *move, const struct page *page, const struct link *link)
{
    struct pastes hosts = pasted_hosts(move->before, page->path);

    if (!hosts.count || !link_gives_url(link) || *link->target == '/')
        return false;
    EACH (paste, &hosts)
        if (paste->whole)
            return true;
    return pasted_reader(move->context->draft->arena, move->before, page, link) != page;
}

/* A page on which a link is read, and the file that it must go on leading to from there. */
struct include_reading {
    const struct page *page; /* after the move */
    const char *to;
};

struct readings {
    VEC(struct include_reading);
};

static void add_reading(const struct move *move, const struct page *page, const struct link *link,
                        struct readings *readings)
{
    struct arena *arena = move->context->draft->arena;
    const char *was = pasted_resolve_on(arena, move->before, page, link).path;

    if (was)
        PUSH(arena, readings,
             (struct include_reading){snapshot_page(move->after, move_path(move, page->path)),
                                      move_path(move, was)});
}

static size_t count_kept(const struct move *move, const struct readings *readings, struct link link,
                         const char *target)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t kept = 0;

    link.target = target;
    EACH (reading, readings)
        kept += text_equal(pasted_resolve_on(scratch, move->after, reading->page, &link).path,
                           reading->to);
    return kept;
}

/* One spelling must serve every page that shows the link. When none does, the link stays as long
 * as it works on any of them. */
bool move_follow_pasted_link(const struct move *move, const struct node *before, size_t index,
                             struct rewriter *rewriter)
{
    struct arena *arena = rewriter->arena;
    struct link link = before->page->links.items[index];
    struct pastes hosts = pasted_hosts(move->before, before->page->path);
    struct readings readings = {0};

    add_reading(move, pasted_reader(arena, move->before, before->page, &link), &link, &readings);
    EACH (paste, &hosts)
        if (paste->whole && !pasted_hosts(move->before, paste->host->path).count)
            add_reading(move, paste->host, &link, &readings);
    add_reading(move, before->page, &link, &readings);

    size_t kept = count_kept(move, &readings, link, link.target);

    if (kept == readings.count)
        return true;
    link.placed = true;
    link.span = (struct span){0};

    const char *target =
        address_for(arena, move->after, readings.items[0].page, &link, readings.items[0].to);
    bool serves_all = target && count_kept(move, &readings, link, target) == readings.count;

    return (serves_all || !kept) && rewriter_set(rewriter, index, target, NULL) && serves_all;
}

static bool breaks(const struct move *move, const struct paste *paste, const struct link *link)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *page = paste->whole && !link->include ? paste->host : paste->text;
    const struct page *moved = snapshot_page(move->after, move_path(move, page->path));
    const char *was = pasted_resolve_on(scratch, move->before, page, link).path;

    return was &&
           !text_equal(pasted_resolve_on(scratch, move->after, moved ? moved : page, link).path,
                       move_path(move, was));
}

void move_leave_outside_texts(const struct move *move)
{
    if (strings_has(&pasted_settings(move->before)->appended, move->from))
        move_leave(move, move->before->site.marker);
    EACH (node, &move->before->nodes) {
        struct pastes texts = pasted_texts(move->before, node->page->path);

        EACH (paste, &texts) {
            if (snapshot_page(move->before, paste->text->path))
                continue;
            EACH (link, &paste->text->links)
                if (breaks(move, paste, link))
                    move_leave(move, paste->text->path);
        }
    }
}
