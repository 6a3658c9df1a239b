#include "run/removals.h"

#include "corpus/renames.h"
#include "corpus/text/mirror_trees.h"
#include "corpus/text/statements.h"
#include "corpus/text/titles.h"
#include "fix/duplicates.h"
#include "fix/redundancy.h"
#include "fix/survivors.h"
#include "git/unmerged.h"

static bool title_survives(const struct snapshot *after, const struct survivors *survivors)
{
    EACH (path, &survivors->paths)
        if (title_stands_in(survivors->removed, snapshot_page(after, *path)))
            return true;
    return survivors->paths.count == 0;
}

/* Another clone, left to itself, would keep this page and remove the other. */
static bool is_wrong_twin(const struct change *change, const struct page *removed,
                          const struct page *survivor)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct snapshot *wiki = change->before;
    const struct node *twin = survivor ? snapshot_node(wiki, survivor->path) : NULL;

    return twin && twin_stays(wiki, removed, twin->page) &&
           page_is_redundant(wiki, twin, snapshot_node(wiki, removed->path)) &&
           page_contained_in(removed, twin->page) &&
           !trees_apart(trees_new(scratch, wiki), removed->path, survivor->path);
}

static struct survivors_list survivors_of(struct arena *arena, const struct change *change)
{
    struct survivors_list list = {0};

    EACH (file, &change->files)
        if (file->before && file->edit.deleted)
            PUSH(arena, &list, (struct survivors){file->before});
    survivors_find(arena, change->after, &list);
    return list;
}

struct removals removals_of(struct arena *arena, const struct change *change)
{
    struct survivors_list list = survivors_of(arena, change);
    struct removals removals = {0};

    EACH (survivors, &list)
        PUSH(arena, &removals, (struct removal){survivors->removed->path, survivors->paths});
    return removals;
}

static void hold(struct judgement *judgement, const char *rule, const char *path,
                 const char *message, const char *fix)
{
    findings_add(&judgement->findings, (struct finding){.rule = rule,
                                                        .severity = SEVERITY_HOLD,
                                                        .path = path,
                                                        .subject = path,
                                                        .message = message,
                                                        .fix = fix});
    judgement->verdict = VERDICT_HOLD;
}

/* Two titles may name one subject, which an opinion can tell. */
static void doubt_title(struct arena *arena, struct judgement *judgement, const struct page *page,
                        const struct page *survivor)
{
    PUSH(
        arena, &judgement->doubts,
        (struct doubt){judgement->findings.count, page->title, survivor->title, survivor->path, 1});
    hold(judgement, "removal.title", page->path,
         text_format(arena, "its text stands in '%s', but under another title", survivor->path),
         "keep the page, or give its text a heading with its title there");
}

void removals_judge(struct arena *arena, const struct change *change, struct judgement *judgement)
{
    if (judgement->verdict == VERDICT_REJECT)
        return;

    struct survivors_list list = survivors_of(arena, change);
    struct renames renames = list.count ? renames_in_change(arena, change) : (struct renames){0};

    EACH (survivors, &list) {
        const struct page *page = survivors->removed;
        const char *first = survivors->paths.count ? survivors->paths.items[0] : NULL;
        const struct page *survivor = first ? snapshot_page(change->after, first) : NULL;

        if (removal_ends_address(change->before, page, survivor))
            hold(judgement, "removal.address", page->path,
                 "this page has an address on the published site, which outsiders may use",
                 "keep the page, if only as a link to its successor");
        else if (map_has(&renames.renamed, str_of(page->path)))
            continue;
        else if (survivor && !title_survives(change->after, survivors))
            doubt_title(arena, judgement, page, survivor);
        else if (is_wrong_twin(change, page, survivor))
            hold(judgement, "removal.twin", page->path,
                 text_format(arena, "another clone would keep this page, and remove '%s'", first),
                 "keep this page, and remove the other");
    }
}

bool removals_check_unmerged(const struct session *session, const struct removals *removals,
                             struct judgement *judgement, struct error *err)
{
    struct arena *arena = session->arena;
    struct map unmerged;

    if (removals->count == 0 || judgement->verdict == VERDICT_REJECT)
        return true;
    if (!unmerged_find(arena, session->repo, session->branch, session->checkpoint->commit,
                       &unmerged, err))
        return false;
    EACH (removal, removals) {
        const char *path = removal->path;

        for (size_t i = 0; i < removal->kept_in.count && !map_has(&unmerged, str_of(path)); i++)
            path = removal->kept_in.items[i];

        const char *work = map_get(&unmerged, str_of(path));

        if (work)
            hold(judgement, "removal.unmerged", removal->path,
                 text_format(arena, "%s changes '%s', and is not merged yet", work, path),
                 "keep the page for now");
    }
    return true;
}

enum delivery removals_admit(const struct session *session, const struct proposal *proposal,
                             const struct removals *removals, struct error *err)
{
    struct judgement judgement = {.findings = {.arena = session->arena}};

    if (proposal->forced)
        return DELIVERY_DONE;
    if (!removals_check_unmerged(session, removals, &judgement, err))
        return DELIVERY_BLOCKED;
    if (judgement.findings.count == 0)
        return DELIVERY_DONE;
    error_set(err, "it removes '%s', while %s", judgement.findings.items[0].path,
              judgement.findings.items[0].message);
    error_hint(err, "pull, or pop or drop the stash; or `groom accept --force %s`",
               proposal->run->id);
    /* A stash may lie for months, and DELIVERY_BLOCKED would stop all upkeep until then. */
    return DELIVERY_MENTIONED;
}
