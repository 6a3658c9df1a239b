#include "validators/canary_check.h"

#include "corpus/canaries.h"

static void check_canary(struct arena *arena, const struct canary *canary, const struct page *page,
                         struct findings *out)
{
    enum regex_result result = canary_find(canary, page);
    struct finding finding = {.severity = SEVERITY_ERROR,
                              .path = CANARIES_FILE,
                              .line = canary->line,
                              .subject = canary->pattern};

    /* A page that was not read has a finding of its own. */
    if (result == REGEX_FOUND || (page && page->past_limit))
        return;
    if (!page) {
        finding.rule = "canary.page";
        finding.message = text_format(arena, "'%s', which should say \"%s\", is not a page",
                                      canary->page, canary->fact);
        finding.fix =
            "restore the page, name the one that holds the fact now, or run `groom canary remove`";
    } else if (result == REGEX_TOO_SLOW) {
        finding.rule = "canary.slow";
        finding.message = text_format(arena, "'%s' takes more than %d steps on '%s'",
                                      canary->pattern, REGEX_MAX_STEPS, canary->page);
        finding.fix = "write the pattern without nested repeats";
    } else {
        finding.rule = "canary.lost";
        finding.path = canary->page;
        finding.line = 1;
        finding.message = text_format(arena, "\"%s\" is gone: nothing here matches '%s'",
                                      canary->fact, canary->pattern);
        finding.fix = "put the fact back, or run `groom canary remove` if it is no longer true";
    }
    findings_add(out, finding);
}

bool check_canaries(struct arena *arena, const struct snapshot *snapshot, struct findings *out,
                    struct error *err)
{
    struct canaries canaries;

    if (!canaries_load(arena, snapshot, &canaries, err))
        return false;
    EACH (canary, &canaries)
        check_canary(arena, canary, snapshot_page(snapshot, canary->page), out);
    return true;
}
