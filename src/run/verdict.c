#include "run/verdict.h"

void verdict_explain(struct arena *arena, const struct judgement *judgement, struct error *out)
{
    enum severity cause = judgement->verdict == VERDICT_REJECT ? SEVERITY_ERROR : SEVERITY_HOLD;
    struct strings rules = {0};

    EACH (finding, &judgement->findings)
        if (finding->severity == cause && !strings_has(&rules, finding->rule))
            PUSH(arena, &rules, finding->rule);
    if (judgement->verdict == VERDICT_PASS)
        error_set(out, "the gate passes it");
    else if (rules.count == 0)
        error_set(out, "the wiki's policy holds every change for review");
    else
        error_set(out, "the gate %s it for %s", cause == SEVERITY_ERROR ? "rejected" : "held",
                  strings_join(arena, &rules, ", "));
}
