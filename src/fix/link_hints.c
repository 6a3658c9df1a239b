/* Tells a person the repair that lint would make, where the validator's quick guess found none. */
#include "corpus/links/address.h"
#include "fix/fix.h"
#include "fix/link_target.h"

enum {
    MOST_SEARCHES = 200, /* each may compare a name with a good part of the wiki's */
};

static void advise(struct arena *arena, const struct snapshot *snapshot,
                   struct target_finder *finder, struct finding *finding)
{
    const struct page *page = snapshot_page(snapshot, finding->path);
    const struct link *link = finding->link;

    if (!page || !link || finding->doubted)
        return;

    const char *repair = link_target_find(finder, page, link).path;
    const char *file = repair ? repair : link_target_by_alias(finder, link);
    const char *target = file ? address_for(arena, snapshot, page, link, file) : NULL;

    if (target && repair)
        finding_suggest(arena, finding, target);
    else if (target)
        finding->fix = text_format(arena, "an alias is no link target; write [[%s|%s]]", target,
                                   *link->label ? link->label : address_of(arena, link).path);
}

void fix_advise(const struct snapshot *snapshot, struct findings *findings)
{
    struct target_finder *finder = link_target_finder(findings->arena, snapshot, NULL);
    size_t searches = 0;

    EACH (finding, findings)
        if (!finding->suggests && text_equal(finding->rule, "link.dead") &&
            !snapshot_read_only(snapshot, finding->path) && searches++ < MOST_SEARCHES)
            advise(findings->arena, snapshot, finder, finding);
}
