#include "validators/doubts.h"

#include <inttypes.h>

void doubts_identify(struct trial *trial)
{
    EACH (doubt, &trial->doubts) {
        struct finding *finding = &trial->findings.items[doubt->finding];
        const char *content =
            text_format(trial->arena, "%s\n%s\n%zu\n%s%s", finding->rule, finding->path,
                        strlen(doubt->before), doubt->before, doubt->after);

        if (finding->severity == SEVERITY_HOLD)
            finding->doubt = text_format(trial->arena, "%016" PRIx64, str_hash(str_of(content)));
    }
}

void opinions_remember(struct findings *memory, const struct findings *findings)
{
    EACH (finding, findings)
        if (finding->doubt && finding->why)
            findings_add(memory, *finding);
}

static const struct finding *recall(const struct findings *memory, const char *doubt)
{
    const struct finding *found = NULL;

    EACH (earlier, memory)
        if (text_equal(earlier->doubt, doubt) && (!found || earlier->opinion > found->opinion))
            found = earlier;
    return found;
}

void opinions_apply(const struct findings *memory, struct judgement *judgement)
{
    EACH (finding, &judgement->findings) {
        const struct finding *earlier = finding->doubt ? recall(memory, finding->doubt) : NULL;

        if (!earlier)
            continue;
        finding->opinion = earlier->opinion;
        finding->why = earlier->why;
        if (finding->opinion == OPINION_SOUND) {
            finding->severity = SEVERITY_WARNING;
            finding->fix = "";
            finding->evidence = (struct excerpts){0};
        }
    }
    if (judgement->verdict == VERDICT_HOLD && !findings_count(&judgement->findings, SEVERITY_HOLD))
        judgement->verdict = VERDICT_PASS;
}
