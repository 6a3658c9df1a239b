#include "run/review/held_edits.h"

#include "run/review/declined.h"
#include "run/review/held.h"

bool held_edits_open(struct arena *arena, struct repo *repo, struct run *run,
                     const struct snapshot *reuse, struct held_edits *out, struct error *err)
{
    const struct snapshot *before;
    struct strings conflicts;
    struct commit_info info;
    struct edits files;

    if (!repo_commit_info(arena, repo, run->proposal, &info, err) ||
        !repo_snapshot(arena, repo, info.parent, reuse, &before, err) ||
        !repo_replay(arena, repo, info.parent, run->proposal, info.parent, &files, &conflicts, err))
        return false;

    struct draft *draft = draft_new(arena, before);

    /* What groom itself changes in _meta/ is worked out anew for whichever edits land. */
    EACH (file, &files)
        if (!path_is_meta(file->path))
            draft_put(draft, file);
    *out = (struct held_edits){info.parent, lone_edits_of(arena, change_of(arena, draft))};
    lone_edits_label(&out->edits, &run->findings);
    return true;
}

bool held_edits_choose(struct arena *arena, const struct held_edits *held, const struct run *run,
                       const struct strings *ids, bool **out, struct error *err)
{
    *out = choice_new(arena, &held->edits, false);
    EACH (id, ids) {
        size_t index = lone_edit_named(&held->edits, *id);

        if (index == NO_EDIT) {
            error_set(err, "run %s holds no edit '%s'", run->id, *id);
            error_hint(err, "`groom review --list %s` shows its edits", run->id);
            return false;
        }
        (*out)[index] = true;
    }
    return true;
}

struct findings held_edit_findings(struct arena *arena, const struct run *run, const char *id)
{
    struct findings findings = {.arena = arena};

    EACH (finding, &run->findings)
        if (text_equal(finding->edit, id))
            findings_add(&findings, *finding);
    return findings;
}

/* Makes the run one of `change`, which has the `kept` edits. */
static void narrow_run(struct arena *arena, const struct lone_edits *edits, const bool *kept,
                       const struct change *change, struct run *run)
{
    struct findings findings = {.arena = arena};

    EACH (finding, &run->findings) {
        size_t index = lone_edit_named(edits, finding->edit);

        if (index == NO_EDIT || kept[index])
            findings_add(&findings, *finding);
    }
    run->findings = findings;
    run->changed = change_paths(arena, change);
    run->fingerprints = fingerprints_of(arena, change);
}

bool held_edits_take(struct arena *arena, struct repo *repo, const struct held_edits *held,
                     const struct run *run, const bool *chosen, struct run *out, struct error *err)
{
    const struct lone_edits *edits = &held->edits;
    struct draft *draft = lone_edits_make(arena, edits, chosen);
    const bool *others = choice_inverse(arena, edits, chosen);
    const char *base;

    *out = run_offshoot(arena, run);
    out->outcome = OUTCOME_HELD;
    out->findings = run->findings;
    out->rest = run->id;
    narrow_run(arena, edits, chosen, change_of(arena, draft), out);
    out->summary = text_format(arena, "%s\n(%zu of the %zu edits that run %s held.)", run->summary,
                               choice_count(edits, chosen), edits->count, run->id);
    EACH (path, &run->confirmed)
        if (choice_touches(edits, chosen, *path) && !choice_touches(edits, others, *path))
            PUSH(arena, &out->confirmed, *path);
    return held_base(arena, repo, held->base, &(struct edits){0}, &base, err) &&
           repo_commit(arena, repo, base, &draft->edits, "groom\n", &out->proposal, err);
}

bool held_edits_remove(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                       const struct held_edits *held, struct run *run, const bool *chosen,
                       bool landed, struct error *err)
{
    const struct lone_edits *edits = &held->edits;
    const bool *kept = choice_inverse(arena, edits, chosen);
    struct draft *made =
        lone_edits_make(arena, edits, landed ? chosen : choice_new(arena, edits, false));
    struct draft *rest = landed ? lone_edits_rest(arena, edits, draft_snapshot(made))
                                : lone_edits_make(arena, edits, kept);
    struct strings confirmed = {0};
    const char *base;

    EACH (path, &run->confirmed)
        if (!choice_touches(edits, chosen, *path) || (landed && choice_touches(edits, kept, *path)))
            PUSH(arena, &confirmed, *path);
    run->confirmed = confirmed;
    narrow_run(arena, edits, kept, change_of(arena, rest), run);
    return held_base(arena, repo, held->base, &made->edits, &base, err) &&
           held_store(arena, wiki, repo, run, base, &rest->edits, err);
}
