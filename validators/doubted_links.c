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
            trial_report(
                trial,
                (struct finding){
                    .rule = "fact.link",
                    .path = finding->path,
                    .line = finding->line,
                    .subject = finding->subject,
                    .message = text_format(
                        trial->arena,
                        "the link '%s' was changed, but it may work where the wiki is served",
                        finding->subject),
                    .fix = "leave it as it was",
                });
    }
}
