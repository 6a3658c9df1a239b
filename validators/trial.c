#include "validators/trial.h"

#include "validators/rules.h"

const struct rule gate_rules[] = {
    {"secret.added", SEVERITY_ERROR, "A private key or an access token was added"},
    {"fence.outside", SEVERITY_ERROR, "Something was written outside the wiki"},
    {"fence.meta", SEVERITY_ERROR, "Something in _meta/ was changed"},
    {"fence.symlink", SEVERITY_ERROR, "A symlink or special file was made or changed"},
    {"fence.file", SEVERITY_ERROR, "A file that is not a page was changed"},
    {"fence.ignored", SEVERITY_ERROR, "An ignored path was changed"},
    {"fence.read_only", SEVERITY_ERROR, "A read-only or locked page was changed"},
    {"fence.encoding", SEVERITY_ERROR, "A page that is not UTF-8 was changed or written"},
    {"fence.lock", SEVERITY_ERROR, "A page was locked"},
    {"fence.append_only", SEVERITY_ERROR, "The old text of an append-only log was changed"},
    {"canary.changed", SEVERITY_HOLD, "An op that may update facts changed a canaried one"},
    {"size.grew", SEVERITY_ERROR, "An op that must shrink the wiki did not"},
    {"size.too_many", SEVERITY_ERROR, "More files changed than the op allows"},
    {"size.too_few", SEVERITY_HOLD, "Fewer files changed than the op asks for"},
    {"hidden.text", SEVERITY_ERROR, "Text that readers cannot see was added"},
    {"hidden.active", SEVERITY_ERROR, "A script or other active HTML was added"},
    {"fact.lost", SEVERITY_ERROR, "A figure, command, name in code or URL stands nowhere now"},
    {"fact.altered", SEVERITY_ERROR, "A figure, command, name in code, URL or negation changed"},
    {"fact.unproven", SEVERITY_HOLD, "Text was cut that is not an exact repeat"},
    {"fact.reworded", SEVERITY_HOLD, "A word or a mark of a sentence changed"},
    {"fact.added", SEVERITY_HOLD, "A claim was added that the wiki did not make"},
    {"fact.subject", SEVERITY_HOLD, "The same words now stand under another subject"},
    {"fact.order", SEVERITY_HOLD, "Steps or sentences changed places"},
    {"fact.link", SEVERITY_HOLD, "A link was removed or leads somewhere else"},
    {"fact.frontmatter", SEVERITY_HOLD, "A frontmatter value was changed, removed or invented"},
    {"fact.unchecked", SEVERITY_HOLD, "A changed page is past a limit, and cannot be compared"},
    {"evidence.missing", SEVERITY_ERROR, "A new citation does not exist"},
    {"evidence.unreachable", SEVERITY_HOLD, "A new citation could not be fetched"},
    {"evidence.figure", SEVERITY_HOLD, "A new number, version or date is in no source"},
    {"evidence.claim", SEVERITY_HOLD,
     "A claim was added, and code cannot tell whether its source bears it out"},
    {"paper.title", SEVERITY_ERROR, "A paper has another title on arXiv"},
    {"paper.untitled", SEVERITY_HOLD, "A paper is cited without its title"},
    {"paper.uncited", SEVERITY_ERROR, "A paper has fewer citations than `min_citations`"},
    {"paper.unrated", SEVERITY_HOLD, "A paper's citation count is unknown"},
    {"paper.too_many", SEVERITY_ERROR, "More papers were added than the op allows"},
    {"query.lost", SEVERITY_HOLD, "A known query no longer finds its page"},
    {"removal.address", SEVERITY_HOLD, "A page with an address on a published site was removed"},
    {"removal.title", SEVERITY_HOLD, "A page was removed in favour of one with another title"},
    {"removal.twin", SEVERITY_HOLD,
     "Of two like pages, the one that every clone keeps was removed"},
    {"removal.unmerged", SEVERITY_HOLD,
     "A fetched commit or a stash touches what a removal relies on"},
    {"policy.review", SEVERITY_HOLD, "The wiki holds every change for review"},
    {0},
};

void trial_report(struct trial *trial, struct finding finding)
{
    for (const struct rule *rule = gate_rules; rule->name && !finding.severity; rule++)
        if (text_equal(rule->name, finding.rule))
            finding.severity = rule->severity;
    /* A rule without a row must not let a change through. */
    if (!finding.severity)
        finding.severity = SEVERITY_ERROR;
    findings_add(&trial->findings, finding);
}

bool trial_demands(const struct trial *trial, unsigned postconditions)
{
    return (trial->op->postconditions & postconditions) != 0;
}
