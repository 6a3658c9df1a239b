#include "validators/gate.h"

#include "validators/doubts.h"

static const struct check {
    const char *name;
    void (*judge)(struct trial *trial);
} checks[] = {
    {"secrets", judge_secrets}, /* first: after a find, any other check might quote it */
    {"fence", judge_fence},        {"structure", judge_structure},
    {"canaries", judge_canaries},  {"size", judge_size},
    {"hidden", judge_hidden},      {"facts", judge_facts},
    {"evidence", judge_citations}, {"evidence", judge_sourcing},
    {"queries", judge_queries}, /* last: it is slow, and cannot change a rejection */
    {"review", judge_review},
};

struct strings gate_check_names(struct arena *arena)
{
    struct strings names = {0};

    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (!strings_has(&names, checks[i].name))
            PUSH(arena, &names, checks[i].name);
    return names;
}

/* A secret that the wiki already held can be quoted by a finding about its sentence. */
static void redact(struct trial *trial)
{
    EACH (finding, &trial->findings) {
        finding->path = secrets_redact(trial->arena, finding->path);
        finding->subject = secrets_redact(trial->arena, finding->subject);
        finding->message = secrets_redact(trial->arena, finding->message);
    }
    EACH (doubt, &trial->doubts) {
        doubt->before = secrets_redact(trial->arena, doubt->before);
        doubt->after = secrets_redact(trial->arena, doubt->after);
    }
}

static enum verdict verdict_of(const struct findings *findings)
{
    if (findings_count(findings, SEVERITY_ERROR))
        return VERDICT_REJECT;
    return findings_count(findings, SEVERITY_HOLD) ? VERDICT_HOLD : VERDICT_PASS;
}

bool gate_judge(struct arena *arena, const struct gate_input *input, struct judgement *out,
                struct error *err)
{
    static const struct evidence no_evidence;
    struct trial trial = {
        .arena = arena,
        .change = input->change,
        .op = input->op,
        .past = input->past,
        .evidence = input->evidence ? input->evidence : &no_evidence,
        .today = input->today,
        .known = input->known,
        .outside = input->outside,
        .findings = {.arena = arena},
        .error = err,
    };

    for (size_t i = 0; i < COUNT_OF(checks) && !trial.has_secret; i++) {
        if (!strings_has(&input->disabled, checks[i].name))
            checks[i].judge(&trial);
        if (trial.failed)
            return false;
    }
    doubts_identify(&trial);
    redact(&trial);
    *out = (struct judgement){verdict_of(&trial.findings), trial.findings, trial.has_secret,
                              trial.doubts, trial.upkeep};
    return true;
}
