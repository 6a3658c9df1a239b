/* The gate: pass, hold or reject, as a pure function of its input.
 *
 * Policy and canaries come from the checkpoint, so an op cannot weaken its own
 * judge. Runs, the model's check tool and the experiments all call this one. */
#pragma once

#include "corpus/past.h"
#include "validators/secrets.h"
#include "validators/trial.h"

enum verdict {
    VERDICT_PASS,
    VERDICT_HOLD,
    VERDICT_REJECT,
};

struct gate_input {
    const struct change *change;
    const struct op *op;
    const struct evidence *evidence; /* may be NULL */
    const struct past *past;         /* what git shows of renames; may be NULL */
    day_t today;
    const struct findings *known; /* validate() of the checkpoint, if the caller has it */
    struct strings outside;       /* what the maintainer wrote beside its scratch copy */
    struct strings disabled;      /* checks to leave out */
};

struct judgement {
    enum verdict verdict;
    struct findings findings; /* never quote a secret */
    bool has_secret;          /* keep no copy of this draft, its summary or its trace */
    struct doubts doubts;
    /* groom's own edits, to commit with the change: canaries repointed, and in a held change
     * the canaries that accepting it retires. */
    struct edits upkeep;
};

/* Fails only when the checkpoint's canaries, queries or policy cannot be read. */
MUST_USE bool gate_judge(struct arena *arena, const struct gate_input *input, struct judgement *out,
                         struct error *err);

/* The names that `disabled` takes, among them "structure", "canaries", "facts", "fence", "size",
 * "secrets", "hidden", "queries" and "evidence". */
struct strings gate_check_names(struct arena *arena);
