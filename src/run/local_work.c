#include "run/local_work.h"

#include "base/path.h"
#include "corpus/links/targets.h"
#include "git/mentions.h"
#include "run/team/team.h"
#include "validators/validate.h"

/* An edit of the policy that asks for more care counts before it is committed. */
static enum delivery check_policy(const struct session *session, const struct proposal *proposal,
                                  struct error *err)
{
    const struct policy *committed = &proposal->change->before->policy;
    struct policy policy;

    if (proposal->accepted)
        return DELIVERY_DONE;
    if (!policy_load(session->arena, session->wiki, &policy, err))
        return DELIVERY_BLOCKED;
    if ((policy.review_all || committed->review_all) &&
        !strings_has(&proposal->disabled, "review")) {
        error_set(err, "the wiki's policy holds every change for review");
        return DELIVERY_DOUBTED;
    }
    EACH (file, &proposal->change->files) {
        const char *path = file->edit.path;

        if (policy_read_only(&policy, path) && !policy_read_only(committed, path)) {
            error_set(err, "your uncommitted " CONFIG_FILE " makes '%s' read-only", path);
            error_hint(err, "commit it, and the next run leaves that page alone");
            return DELIVERY_BLOCKED;
        }
    }
    return DELIVERY_DONE;
}

static enum delivery check_mentions(const struct session *session, const struct proposal *proposal,
                                    struct error *err)
{
    struct strings removed = {0};
    struct map named;

    EACH (file, &proposal->change->files)
        if (file->edit.deleted)
            PUSH(session->arena, &removed, file->edit.path);
    if (removed.count == 0)
        return DELIVERY_DONE;
    if (!mentions_find(session->arena, session->repo, &removed, &named, err))
        return DELIVERY_BLOCKED;
    EACH (path, &removed) {
        const struct strings *files = map_get(&named, str_of(*path));

        if (!files)
            continue;
        error_set(err, "it removes '%s', which '%s' still names", *path, files->items[0]);
        error_hint(err, "update that file; or `groom accept --force %s`", proposal->run->id);
        return path_is_page(files->items[0]) && !text_starts(files->items[0], "../")
                   ? DELIVERY_BLOCKED
                   : DELIVERY_MENTIONED;
    }
    return DELIVERY_DONE;
}

static bool only_repoints_links(struct arena *arena, const struct file_change *file)
{
    return file->after && str_equal(page_without_targets(arena, file->before, NULL),
                                    page_without_targets(arena, file->after, NULL));
}

/* The usual change only repoints links, and so needs no look at every page on disk. */
static bool may_remove_text(struct arena *arena, const struct change *change)
{
    EACH (file, &change->files)
        if (file->before && !only_repoints_links(arena, file))
            return true;
    return false;
}

/* The checkpoint with the user's edits to the pages that the change leaves alone. */
static struct draft *users_draft(struct arena *arena, const struct session *session,
                                 const struct change *change, const struct strings *dirty)
{
    struct draft *draft = draft_new(arena, change->before);
    struct map touched = {.arena = arena};

    EACH (file, &change->files)
        map_add(&touched, str_of(file->edit.path));
    EACH (path, dirty) {
        struct error gone;
        struct str bytes;

        if (!path_is_page(*path) || path_is_meta(*path) || map_has(&touched, str_of(*path)))
            continue;
        if (file_read(arena, path_join(arena, session->wiki->root, *path), SIZE_MAX / 2, &bytes,
                      &gone))
            draft_write(draft, *path, bytes);
        else
            draft_delete(draft, *path);
    }
    return draft;
}

/* What the gate finds lost or altered when the change is made to `base`. */
static bool losses(struct arena *arena, const struct session *session, const struct change *change,
                   const struct snapshot *base, struct findings *out, struct error *err)
{
    static const struct op prune = {.name = "", .postconditions = POST_KEEPS_FACTS | POST_SHRINKS};
    struct gate_input input = {.op = &prune, .today = session->today};
    struct strings checks = gate_check_names(arena);
    struct draft *draft = draft_new(arena, base);
    struct judgement judgement;

    EACH (check, &checks)
        if (!text_equal(*check, "facts"))
            PUSH(arena, &input.disabled, *check);
    EACH (file, &change->files)
        draft_put(draft, &file->edit);
    input.change = change_of(arena, draft);
    if (!gate_judge(arena, &input, &judgement, err))
        return false;
    *out = (struct findings){.arena = arena};
    EACH (finding, &judgement.findings)
        if (!text_equal(finding->rule, "fact.link"))
            findings_add(out, *finding);
    return true;
}

/* A change may remove text because another page has it too. If the user is just removing it there,
 * the two together lose it. */
static bool check_facts(const struct session *session, const struct proposal *proposal,
                        struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const struct change *change = proposal->change;
    struct findings judged, combined;
    struct strings dirty;

    if (!may_remove_text(arena, change))
        return true;
    if (!repo_dirty(arena, session->repo, &dirty, err))
        return false;

    struct draft *theirs = users_draft(arena, session, change, &dirty);

    if (theirs->edits.count == 0)
        return true;
    if (!losses(arena, session, change, change->before, &judged, err) ||
        !losses(arena, session, change, draft_snapshot(theirs), &combined, err))
        return false;

    struct findings more = findings_new(arena, &judged, &combined);

    if (more.count == 0)
        return true;
    error_set(err, "together with your uncommitted edits it would lose text: %s: %s",
              more.items[0].path, more.items[0].message);
    error_hint(err, "commit your edits, or set them aside; or `groom accept --force %s`",
               proposal->run->id);
    return false;
}

enum delivery local_work_admits(struct session *session, const struct proposal *proposal,
                                struct error *err)
{
    if (proposal->forced)
        return DELIVERY_DONE;

    /* The user's work tree has no bearing on the upkeep branch, but what it names still must exist.
     */
    if (session->team)
        return session->team->rebuilt ? check_mentions(session, proposal, err) : DELIVERY_DONE;

    enum delivery result = check_policy(session, proposal, err);

    if (result == DELIVERY_DONE)
        result = check_mentions(session, proposal, err);
    return result == DELIVERY_DONE && !check_facts(session, proposal, err) ? DELIVERY_BLOCKED
                                                                           : result;
}
