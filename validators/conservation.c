/* Fact conservation: turns the differences that the audit finds into findings, as far as the
 * op's postconditions forbid them. */
#include "validators/conservation.h"

#include "base/unicode.h"
#include "validators/secrets.h"

enum {
    QUOTED_BYTES = 400,
    MOST_REPORTED = 300,
};

const struct differences *trial_differences(struct trial *trial)
{
    struct arena *arena = trial->arena;

    if (!trial->facts) {
        struct trial_facts *facts = NEW(arena, struct trial_facts);

        facts->options = (struct audit_options){!trial_demands(trial, POST_ADDS_NO_FACTS),
                                                trial_demands(trial, POST_UPDATES_FACTS),
                                                trial->today, trial->past};
        facts->differences = audit_change(arena, trial->change, &facts->options);
        trial->facts = facts;
    }
    return &trial->facts->differences;
}

/* Redacted before it is cut, as half a token would no longer be recognised. */
const char *trial_quote(struct trial *trial, const char *text)
{
    return text_excerpt(trial->arena, str_of(secrets_redact(trial->arena, text)), QUOTED_BYTES);
}

static const char *place_of(struct trial *trial, const struct passage *passage)
{
    return passage->heading ? text_format(trial->arena, "%s:%d, under \"%s\"", passage->path,
                                          passage->line, trial_quote(trial, passage->heading))
                            : text_format(trial->arena, "%s:%d", passage->path, passage->line);
}

static struct finding describe_field(struct arena *arena, const char *old, const char *new)
{
    if (!*old)
        return (struct finding){
            "fact.frontmatter",
            .message = text_format(arena, "\"%s\" is new, and the page does not bear it out", new),
            .fix = "take it out, or use the page's own words"};
    return (struct finding){"fact.frontmatter",
                            .message = *new ? text_format(arena, "\"%s\" became \"%s\"", old, new)
                                            : text_format(arena, "\"%s\" is gone", old),
                            .fix = "restore the value"};
}

static struct finding describe(struct trial *trial, const struct difference *difference)
{
    struct arena *arena = trial->arena;
    const char *old = trial_quote(trial, difference->old.text);
    const char *new = trial_quote(trial, difference->new.text);
    const char *back = difference->old.path ? text_format(arena, "put it back as it was at %s",
                                                          place_of(trial, &difference->old))
                                            : "";

    switch (difference->kind) {
    case DIFFERENCE_LOST:
        return (struct finding){difference->clear ? "fact.lost" : "fact.unproven", .fix = back,
                                .message = text_format(arena, "\"%s\" is gone, and %s", old,
                                                       difference->clear
                                                           ? "stands nowhere else"
                                                           : "may have been more than a repeat")};
    case DIFFERENCE_ALTERED:
        return (struct finding){
            difference->clear ? "fact.altered" : "fact.reworded", .fix = back,
            .message = text_format(arena, "\"%s\" became \"%s\"%s", old, new,
                                   difference->clear ? "" : ", which may not mean the same")};
    case DIFFERENCE_ADDED:
        return (struct finding){
            "fact.added",
            .message = text_format(arena, "\"%s\" says what the wiki did not say", new),
            .fix = *old ? back : "take it out, or use an op that may add facts"};
    case DIFFERENCE_SUBJECT:
        return (struct finding){
            "fact.subject", .fix = text_format(arena, "%s, or leave a link to its new place", back),
            .message = text_format(
                arena, "\"%s\" now stands only at %s, where it may be about something else", old,
                place_of(trial, &difference->new))};
    case DIFFERENCE_ORDER:
        return (struct finding){
            "fact.order", .fix = "restore the order",
            .message =
                text_format(arena, "\"%s\" came before \"%s\", and now comes after it", old, new)};
    case DIFFERENCE_LINK:
        return (struct finding){
            "fact.link", .fix = "link to the same page and section as before",
            .message = text_format(arena, "a link in \"%s\" is gone, or is not as it was", old)};
    case DIFFERENCE_FIELD:
        return describe_field(arena, old, new);
    case DIFFERENCE_UNREAD:
        break;
    }
    return (struct finding){"fact.unchecked",
                            .message = text_format(arena, "its facts cannot be compared: %s", old),
                            .fix = "read the change yourself"};
}

static void report(struct trial *trial, const struct difference *difference)
{
    const struct passage *passage = difference->old.path ? &difference->old : &difference->new;
    struct finding finding = describe(trial, difference);
    /* An op that brings pages up to date may be right to change or drop a fact. */
    bool may_be_right = trial_demands(trial, POST_UPDATES_FACTS);

    finding.severity = difference->clear && !may_be_right ? SEVERITY_ERROR : SEVERITY_HOLD;
    finding.path = passage->path;
    finding.line = passage->line;
    finding.subject = trial_quote(trial, passage->text);
    if (finding.severity == SEVERITY_HOLD && difference->kind != DIFFERENCE_UNREAD)
        PUSH(trial->arena, &trial->doubts,
             (struct doubt){trial->findings.count, difference->old.text,
                            difference->nearest ? difference->nearest : difference->new.text});
    trial_report(trial, finding);
}

static bool is_forbidden(struct trial *trial, const struct difference *difference)
{
    if (difference->kind == DIFFERENCE_ADDED || !difference->old.path)
        return trial_demands(trial, POST_ADDS_NO_FACTS) ||
               (difference->kind == DIFFERENCE_FIELD &&
                trial_demands(trial, POST_KEEPS_FACTS | POST_UPDATES_FACTS));
    if ((difference->kind == DIFFERENCE_ALTERED || difference->kind == DIFFERENCE_FIELD) &&
        is_backed_update(trial, difference))
        return false;
    return trial_demands(trial, POST_KEEPS_FACTS | POST_UPDATES_FACTS) ||
           (difference->kind == DIFFERENCE_ALTERED && trial_demands(trial, POST_ADDS_NO_FACTS));
}

void judge_facts(struct trial *trial)
{
    size_t reported = 0;

    if (!trial_demands(trial, POST_KEEPS_FACTS | POST_ADDS_NO_FACTS | POST_UPDATES_FACTS))
        return;
    /* The clear ones first, so that the cap cannot soften the verdict. */
    for (int clear = 1; clear >= 0; clear--) {
        EACH (difference, trial_differences(trial)) {
            if (difference->clear != clear || reported == MOST_REPORTED ||
                !is_forbidden(trial, difference))
                continue;
            report(trial, difference);
            reported++;
        }
    }
}
