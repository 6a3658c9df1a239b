/* The ratchet: an error that the checkpoint did not have rejects a change; an old one does not. */
#include "corpus/renames.h"
#include "validators/include_check.h"
#include "validators/trial.h"
#include "validators/validate.h"

void judge_structure(struct trial *trial)
{
    struct arena *arena = trial->arena;
    struct findings before = {.arena = arena};
    struct findings after = {.arena = arena};
    struct error broken;

    if (!trial->known &&
        !validate(arena, trial->change->before, trial->today, &before, trial->error)) {
        trial->failed = true;
        return;
    }
    if (!validate(arena, trial->change->after, trial->today, &after, &broken)) {
        trial_report(trial, (struct finding){.rule = "fence.meta",
                                             .path = CANARIES_FILE,
                                             .message = text_copy(arena, broken.message),
                                             .fix = "leave _meta/ as it was"});
        return;
    }

    judge_doubted_links(trial, trial->known ? trial->known : &before);

    struct renames renames = renames_in_change(arena, trial->change);

    before = findings_renamed(arena, trial->known ? trial->known : &before, &renames.renamed);

    struct findings added = findings_new(arena, &before, &after);

    check_includes_kept(trial->change, &added);
    EACH (finding, &added) {
        bool is_link =
            text_starts(finding->rule, "link.") || text_starts(finding->rule, "include.");

        /* A dead link may be excused where it was found, but not where a change makes it. */
        if (is_link && !severity_setting(&trial->change->before->policy, finding->rule))
            finding->severity = SEVERITY_ERROR;

        /* Canaries have a judge of their own, which knows that a fact may move. */
        if (!text_starts(finding->rule, "canary."))
            findings_add(&trial->findings, *finding);
    }
}
