/* A proposal: a change on its way through the gate to the branch. Internal to run/. */
#pragma once

#include "git/publish/publish.h"
#include "run/session.h"

struct proposal {
    struct run *run;
    const struct op *op;
    const char *base; /* the commit that change->before holds */
    const struct change *change;
    struct judgement judgement;
    struct evidence evidence;
    struct findings opinions; /* what the second opinion has said; each judgement gets them */
    struct map sourced;       /* the pages whose own sources are among the evidence */
    struct strings outside;   /* as in gate_input */
    struct strings disabled;  /* likewise */
    bool accepted;            /* a person has seen the reasons for which it was held */
    bool forced;              /* and wants it published in spite of any new ones */
};

enum delivery {
    DELIVERY_DONE,
    DELIVERY_BLOCKED,   /* not now */
    DELIVERY_MENTIONED, /* it removes a page that an outside file or unmerged work needs */
    DELIVERY_DOUBTED,   /* the gate holds it on top of today's branch */
    DELIVERY_REFUSED,   /* the gate rejects it on top of today's branch */
    DELIVERY_CONFLICT,  /* the same lines have changed since */
    DELIVERY_NEEDLESS,  /* the branch has all of it already */
};

/* Adds what a page depends on to the evidence, if the op is judged by that. */
void proposal_add_sources(struct session *session, struct proposal *proposal, const char *path);

/* Gathers evidence and asks the gate about a change to the session's checkpoint. */
MUST_USE bool proposal_judge(struct session *session, struct proposal *proposal,
                             const struct change *change, struct judgement *out, struct error *err);

/* The change's edits, with groom's own upkeep of the canaries. */
struct edits proposal_edits(struct arena *arena, const struct proposal *proposal);

/* Publishes a judged proposal, judging it again whenever the branch has moved. Anything but
 * DELIVERY_DONE fills `err`. On success the run is marked as committed. */
MUST_USE enum delivery proposal_deliver(struct session *session, struct proposal *proposal,
                                        struct error *err);

/* The same for the held change of proposal->run; the rest of the proposal is filled in. */
MUST_USE enum delivery proposal_deliver_held(struct session *session, struct proposal *proposal,
                                             struct error *err);

/* Commits `edits` and the run's journal entry on top of `base`, and publishes that commit. */
MUST_USE enum publish_result commit_and_publish(struct session *session, struct run *run,
                                                const char *base, const struct edits *edits,
                                                const struct removals *removed, struct error *err);

/* It ends in trailers. `for_forge` makes the text before them inert. */
const char *commit_message(struct arena *arena, const struct run *run, bool for_forge);
