/* A trial: one change before the checks that judge it. Each check is a pure function that adds
 * findings; an error rejects the change and a hold keeps it for a person. */
#pragma once

#include "base/date.h"
#include "config/ops/op.h"
#include "corpus/finding.h"
#include "facts/evidence.h"

/* A hold that a second opinion may decide. Its finding gives the place of `before`, or of `after`
 * when there is no `before`. */
struct doubt {
    size_t finding;         /* index into the findings */
    const char *before;     /* "" for an added passage */
    const char *after;      /* the nearest text that remains; may be "" */
    const char *after_path; /* where `after` stands, if that is known; else NULL */
    int after_line;
};

struct doubts {
    VEC(struct doubt);
};

struct trial {
    struct arena *arena;
    const struct change *change;
    const struct op *op;
    const struct evidence *evidence; /* never NULL */
    const struct past *past;         /* or NULL */
    day_t today;
    const struct findings *known; /* validate() of the checkpoint, or NULL */
    struct strings outside;       /* what the maintainer wrote beside its scratch copy */

    struct findings findings;
    struct doubts doubts;
    struct edits upkeep;
    bool has_secret;

    struct trial_facts *facts;               /* see conservation.h */
    const struct replacements *replacements; /* in the evidence; worked out on first use */

    bool failed; /* the checkpoint could not be read, and `error` says why */
    struct error *error;
};

/* Adds a finding. Its severity, unless set, is that of its row in gate_rules. */
void trial_report(struct trial *trial, struct finding finding);

/* True when the op declares any of these postconditions. */
bool trial_demands(const struct trial *trial, unsigned postconditions);

/* No new secret. */
void judge_secrets(struct trial *trial);

/* Only pages that an op may edit were touched. */
void judge_fence(struct trial *trial);

/* The ratchet: no validation error that the checkpoint does not have. */
void judge_structure(struct trial *trial);

/* Part of that: links that may work are left as they are. `before` is the checkpoint's findings. */
void judge_doubted_links(struct trial *trial, const struct findings *before);

/* Each canary that lives in the checkpoint still lives, on its page or where its fact moved. */
void judge_canaries(struct trial *trial);

/* The op's limits on files, lines and words. */
void judge_size(struct trial *trial);

/* No new hidden text or active HTML. */
void judge_hidden(struct trial *trial);

/* Nothing lost, altered or invented, as far as the op's postconditions say so. */
void judge_facts(struct trial *trial);

/* New citations exist, and new papers are what they are said to be. */
void judge_citations(struct trial *trial);

/* New claims become doubts, and each doubt that needs evidence gets it. After judge_facts(). */
void judge_sourcing(struct trial *trial);

/* Each known query that found its page still does. */
void judge_queries(struct trial *trial);

/* The policy that holds every change. */
void judge_review(struct trial *trial);
