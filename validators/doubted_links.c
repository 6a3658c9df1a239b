/* A link that groom cannot resolve may work where the wiki is served, so a change that rewrites or
 * removes one has repaired nothing that code can show. */
#include "corpus/links/address.h"
#include "validators/trial.h"

/* A page that moves takes its anchors along, so for a doubted anchor only the fragment counts. */
static struct str doubted_part(struct arena *arena, const struct link *link,
                               const struct target *target)
{
    return str_of(target->state == TARGET_NO_ANCHOR ? text_format(arena, "#%s", target->fragment)
                                                    : link->target);
}

static struct map links_after(struct arena *arena, const struct change *change)
{
    struct map kept = {.arena = arena};

    EACH (file, &change->files) {
        if (!file->after)
            continue;

        const struct node *node = snapshot_node(change->after, file->after->path);

        for (size_t i = 0; i < node->page->links.count; i++)
            map_add(&kept, doubted_part(arena, &node->page->links.items[i], &node->targets[i]));
    }
    return kept;
}

/* The link on the changed page that has the old one's label, and is new there. */
static const struct link *replacement_of(const struct link *old, const struct page *before,
                                         const struct page *after)
{
    const struct link *found = NULL;

    EACH (link, &after->links) {
        bool is_nearer = !found || abs(link->line - old->line) < abs(found->line - old->line);
        bool is_new = true;

        EACH (earlier, &before->links)
            is_new &= !text_equal(earlier->target, link->target) ||
                      !text_equal(earlier->label, link->label);
        if (is_new && is_nearer && text_equal(link->label, old->label))
            found = link;
    }
    return found;
}

static const char *link_text(struct arena *arena, const struct link *link)
{
    return link ? text_format(arena, "[%s](%s)", link->label, link->target) : "";
}

static void report_change(struct trial *trial, const struct finding *doubted)
{
    struct arena *arena = trial->arena;
    const struct link *new =
        replacement_of(doubted->link, snapshot_page(trial->change->before, doubted->path),
                       snapshot_page(trial->change->after, doubted->path));

    PUSH(arena, &trial->doubts,
         (struct doubt){trial->findings.count, link_text(arena, doubted->link),
                        link_text(arena, new)});
    trial_report(
        trial, (struct finding){
                   .rule = "fact.link",
                   .path = doubted->path,
                   .line = doubted->line,
                   .subject = doubted->subject,
                   .message = text_format(
                       arena, "the link '%s' was changed, but it may work where the wiki is served",
                       doubted->subject),
                   .fix = "leave it as it was",
               });
}

void judge_doubted_links(struct trial *trial, const struct findings *before)
{
    const struct change *change = trial->change;
    struct map kept = {0};

    EACH (finding, before) {
        const struct page *now =
            finding->doubted ? snapshot_page(change->after, finding->path) : NULL;

        if (!now || now == snapshot_page(change->before, finding->path))
            continue;
        if (!kept.arena)
            kept = links_after(trial->arena, change);
        if (!map_has(&kept, doubted_part(trial->arena, finding->link, finding->target)))
            report_change(trial, finding);
    }
}
