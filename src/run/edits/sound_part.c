#include "run/edits/sound_part.h"

#include "facts/citations.h"
#include "fix/proof.h"
#include "run/redact.h"
#include "run/review/declined.h"
#include "run/review/held.h"
#include "run/verdict.h"
#include "validators/validate.h"

/* Each judgement validates the whole wiki. Past these, what is left stays held. */
enum {
    MOST_ROUNDS = 8,
    MOST_SECOND_TRIES = 12,
};

struct sifting {
    struct session *session;
    const struct proposal *whole;
    const struct lone_edits *edits;
    bool *suspected; /* left out for a finding that lies at no edit */
};

static bool is_cited(struct arena *arena, const struct change *change,
                     const struct evidence_item *item)
{
    EACH (file, &change->files) {
        if (!file->after || !text_equal(file->edit.path, item->page))
            continue;

        struct citations citations = page_citations(arena, file->after);

        EACH (citation, &citations)
            if (text_equal(citation->url, item->origin))
                return true;
    }
    return false;
}

/* A source that only a held edit cites must not vouch for the others. */
static struct evidence evidence_for(struct arena *arena, const struct proposal *whole,
                                    const struct change *change)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct evidence evidence = {0};

    EACH (item, &whole->evidence)
        if (!*item->page || map_has(&whole->sourced, str_of(item->page)) ||
            is_cited(scratch, change, item))
            PUSH(arena, &evidence, *item);
    return evidence;
}

static bool judge(const struct sifting *sifting, const bool *chosen, struct proposal *out)
{
    struct arena *arena = sifting->session->arena;
    struct error ignored; /* it has judged the whole, and without a part the whole stays held */

    *out = *sifting->whole;
    out->change = change_of(arena, lone_edits_make(arena, sifting->edits, chosen));
    out->evidence = evidence_for(arena, sifting->whole, out->change);
    return out->change->files.count > 0 &&
           proposal_judge(sifting->session, out, out->change, &out->judgement, &ignored);
}

/* The edits to the finding's page, or all if that has none. */
static void suspect(const struct sifting *sifting, const bool *judged,
                    const struct finding *finding, bool *chosen)
{
    const struct lone_edits *edits = sifting->edits;
    bool on_page = choice_touches(edits, judged, finding->path);

    for (size_t i = 0; i < edits->count; i++) {
        if (chosen[i] && (!on_page || strings_has(&edits->items[i].paths, finding->path))) {
            chosen[i] = false;
            sifting->suspected[i] = true;
        }
    }
}

/* Takes out of `chosen`, which the gate has just judged, the edits that it objects to. */
static void leave_out_doubted(const struct sifting *sifting, const struct findings *findings,
                              bool *chosen)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const bool *judged = choice_copy(scratch, sifting->edits, chosen);
    struct findings unplaced = {.arena = scratch};

    EACH (finding, findings) {
        if (finding->severity < SEVERITY_HOLD)
            continue;

        size_t index = lone_edit_at(sifting->edits, judged, finding);

        if (index == NO_EDIT)
            findings_add(&unplaced, *finding);
        else
            chosen[index] = false;
    }
    /* One that lies at no edit may well be the doing of an edit that has just gone. */
    if (choice_count(sifting->edits, chosen) == choice_count(sifting->edits, judged)) {
        EACH (finding, &unplaced)
            suspect(sifting, judged, finding, chosen);
    }
    choice_drop_premature(sifting->edits, chosen);
}

static bool narrow_down(const struct sifting *sifting, struct sound_part *part)
{
    const struct findings *findings = &sifting->whole->judgement.findings;

    for (int round = 0; round < MOST_ROUNDS; round++) {
        leave_out_doubted(sifting, findings, part->chosen);
        if (!judge(sifting, part->chosen, &part->proposal))
            break;
        if (part->proposal.judgement.verdict == VERDICT_PASS)
            return true;
        findings = &part->proposal.judgement.findings;
    }
    part->chosen = choice_new(sifting->session->arena, sifting->edits, false);
    return false;
}

static bool try_adding(const struct sifting *sifting, struct sound_part *part, size_t index)
{
    bool *wider = choice_copy(sifting->session->arena, sifting->edits, part->chosen);
    struct proposal proposal;

    wider[index] = true;
    choice_drop_premature(sifting->edits, wider);
    if (!wider[index] || !judge(sifting, wider, &proposal) ||
        proposal.judgement.verdict != VERDICT_PASS)
        return false;
    part->chosen = wider;
    part->proposal = proposal;
    return true;
}

bool sound_part_find(struct session *session, const struct proposal *whole, struct sound_part *out)
{
    struct arena *arena = session->arena;

    if (whole->change->before->policy.review_all)
        return false;
    out->edits = lone_edits_of(arena, whole->change);
    out->chosen = choice_new(arena, &out->edits, true);
    if (out->edits.count < 2)
        return false;

    struct sifting sifting = {session, whole, &out->edits, choice_new(arena, &out->edits, false)};
    bool found = narrow_down(&sifting, out);
    int tries = 0;

    for (size_t i = 0; i < out->edits.count; i++)
        if (sifting.suspected[i] && tries++ < MOST_SECOND_TRIES)
            found |= try_adding(&sifting, out, i);
    return found;
}

struct strings checks_waived_for_part(struct arena *arena, const struct strings *disabled)
{
    struct strings waived = {0};

    EACH (check, disabled)
        PUSH(arena, &waived, *check);
    PUSH(arena, &waived, "size");
    return waived;
}

/* The reasons are those that `groom accept` will meet, once the part has landed. */
static bool judge_rest(const struct session *session, const struct sound_part *part,
                       struct proposal *rest, struct error *err)
{
    struct arena *arena = session->arena;
    struct checkpoint landed = *session->checkpoint;
    struct session later = *session;

    later.checkpoint = &landed;
    landed.snapshot =
        snapshot_apply(arena, part->proposal.change->after, &part->proposal.judgement.upkeep);
    if (!validate(arena, landed.snapshot, session->today, &landed.findings, err))
        return false;
    links_weigh(landed.snapshot, landed.past, &landed.findings);
    rest->change = change_of(arena, lone_edits_rest(arena, &part->edits, landed.snapshot));
    rest->disabled = checks_waived_for_part(arena, &rest->disabled);
    return proposal_judge(&later, rest, rest->change, &rest->judgement, err);
}

/* A page with a held edit is confirmed when that edit is accepted, and not before. */
static void share_confirmed(struct arena *arena, const struct run *whole, struct run *rest,
                            struct strings *landing)
{
    EACH (path, &whole->confirmed) {
        struct strings *share = strings_has(&rest->changed, *path) ? &rest->confirmed : landing;

        PUSH(arena, share, *path);
    }
}

bool sound_part_hold_rest(struct session *session, const struct proposal *whole,
                          const struct sound_part *part, struct error *err)
{
    struct arena *arena = session->arena;
    struct run rest = run_offshoot(arena, whole->run);
    struct proposal proposal = *whole;
    struct edits landing = proposal_edits(arena, &part->proposal);
    struct strings confirmed = {0};
    struct error cause = {0};
    const char *base;

    proposal.run = &rest;
    if (!judge_rest(session, part, &proposal, err) ||
        !held_base(arena, session->repo, whole->base, &landing, &base, err))
        return false;
    if (proposal.judgement.verdict == VERDICT_PASS)
        proposal.judgement.findings = whole->judgement.findings;
    proposal.judgement.verdict = VERDICT_HOLD;
    verdict_explain(arena, &proposal.judgement, &cause);
    rest.changed = change_paths(arena, proposal.change);
    rest.findings = proposal.judgement.findings;
    rest.fingerprints = fingerprints_of(arena, proposal.change);
    share_confirmed(arena, whole->run, &rest, &confirmed);
    run_conclude(arena, &rest, OUTCOME_HELD, &cause);
    rest.standing = STANDING_REVIEW;
    run_redact(arena, session->settings, &rest);

    struct edits held = proposal_edits(arena, &proposal);

    if (!held_store(arena, session->wiki, session->repo, &rest, base, &held, err))
        return false;
    session_log_end(session, &rest);
    whole->run->rest = rest.id;
    whole->run->confirmed = confirmed;
    return true;
}
