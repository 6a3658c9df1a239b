#include "run/review/review.h"

#include "base/unicode.h"
#include "git/remote.h"
#include "run/edits/sound_part.h"
#include "run/find_run.h"
#include "run/review/held.h"
#include "run/review/held_edits.h"
#include "run/review/waiting.h"

enum {
    QUOTED_BYTES = 80
};

/* What a decision is about. */
struct subject {
    struct run whole;
    struct held_edits held;
    bool *chosen; /* NULL when it is about the whole */
};

bool review_find(struct arena *arena, const struct wiki *wiki, struct repo *repo, const char *name,
                 struct run *out, struct error *err)
{
    struct runs held;

    if (!run_lookup(arena, wiki, repo, name, out, err) || !held_list(arena, wiki, repo, &held, err))
        return false;
    if (runs_find(&held, out->id))
        return true;
    if (out->standing == STANDING_SUPERSEDED)
        error_set(err, "run %s no longer applies: %s", out->id, out->reason ? out->reason : "");
    else
        error_set(err, "run %s is not held: it was %s", out->id,
                  out->standing == STANDING_DROPPED ? "dropped" : outcome_name(out->outcome));
    error_hint(err, "`groom review` lists the changes that are");
    return false;
}

/* `out` is the held run, or a new one of the edits that the decision names. */
static bool find_subject(struct session *session, const struct decision *decision,
                         struct subject *subject, struct run *out, struct error *err)
{
    struct arena *arena = session->arena;
    struct held_edits *held = &subject->held;
    bool *chosen;

    if (!review_find(arena, session->wiki, session->repo, decision->name, &subject->whole, err))
        return false;
    *out = subject->whole;
    if (decision->edits.count == 0)
        return true;
    if (!held_edits_open(arena, session->repo, &subject->whole, NULL, held, err) ||
        !held_edits_choose(arena, held, &subject->whole, &decision->edits, &chosen, err))
        return false;
    if (choice_count(&held->edits, chosen) == held->edits.count)
        return true;
    subject->chosen = chosen;
    return held_edits_take(arena, session->repo, held, &subject->whole, chosen, out, err);
}

static bool keep_others(struct session *session, struct subject *subject, bool landed,
                        struct error *err)
{
    if (!subject->chosen)
        return true;
    if (!held_edits_remove(session->arena, session->wiki, session->repo, &subject->held,
                           &subject->whole, subject->chosen, landed, err)) {
        error_prefix(err, "that was done, but run %s still lists it", subject->whole.id);
        return false;
    }
    session_log_end(session, &subject->whole);
    return true;
}

/* `words` name the run and its edits, as the person would type them. */
static void explain_refusal(struct arena *arena, enum delivery result, const struct run *run,
                            const char *words, struct error *err)
{
    const char *own_id = strstr(err->hint, run->id);

    if (own_id)
        error_hint(err, "%s",
                   text_format(arena, "%.*s%s%s", (int)(own_id - err->hint), err->hint, words,
                               own_id + strlen(run->id)));
    if (result == DELIVERY_DOUBTED)
        error_hint(err, "`groom accept --force %s` publishes it all the same", words);
    if (result == DELIVERY_REFUSED && run->rest) {
        error_prefix(err, "those edits cannot land alone");
        error_hint(err, "name the edits that they need as well, or `groom drop %s`", words);
    } else if (result == DELIVERY_REFUSED || result == DELIVERY_CONFLICT ||
               result == DELIVERY_NEEDLESS) {
        error_prefix(err, "run %s no longer applies", words);
        error_hint(err, "`groom drop %s`, then `groom run --again %s` to start from today's wiki",
                   words, run->op);
    } else {
        error_prefix(err, "run %s stays held", words);
    }
}

/* A change that was made for the team goes to the team. */
static bool choose_branch(struct session *session, const struct run *run, struct error *err)
{
    struct policy policy;

    if (!text_equal(run->branch, UPKEEP_BRANCH))
        return session_use_current_branch(session, err);
    return policy_load(session->arena, session->wiki, &policy, err) &&
           session_choose_delivery(session, &policy, NULL, false, err);
}

bool review_accept(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                   const struct decision *decision, struct run *out, struct error *err)
{
    AUTO_SESSION struct session session = {0};
    struct proposal proposal = {.run = out, .accepted = true, .forced = decision->force};
    struct subject subject = {0};

    if (!session_open(arena, wiki, settings, &session, err) ||
        !find_subject(&session, decision, &subject, out, err) || !choose_branch(&session, out, err))
        return false;
    proposal.disabled = checks_waived_for_part(arena, &proposal.disabled);

    enum delivery result = held_publish(&session, &proposal, err);

    if (result == DELIVERY_DONE)
        return keep_others(&session, &subject, true, err);
    explain_refusal(arena, result, out,
                    subject.chosen ? text_format(arena, "%s %s", subject.whole.id,
                                                 strings_join(arena, &decision->edits, " "))
                                   : out->id,
                    err);
    return false;
}

/* The run's summary speaks of all its edits, and a later maintainer must know which one went. */
static const char *describe_dropped(struct arena *arena, const struct subject *subject)
{
    const struct lone_edits *edits = &subject->held.edits;
    size_t first = 0;

    while (edits->owners[first] == NO_EDIT || !subject->chosen[edits->owners[first]])
        first++;

    const struct extent *sides = edits->hunks.items[first].sides;
    const char *before = secrets_redact(arena, str_copy(arena, sides[SIDE_BEFORE].text));
    const char *after = secrets_redact(arena, str_copy(arena, sides[SIDE_AFTER].text));

    return text_format(arena, "\"%s\" in place of \"%s\"",
                       text_excerpt(arena, str_of(after), QUOTED_BYTES),
                       text_excerpt(arena, str_of(before), QUOTED_BYTES));
}

bool review_drop(struct arena *arena, const struct wiki *wiki, const struct decision *decision,
                 struct run *out, struct error *err)
{
    AUTO_SESSION struct session session = {0};
    struct str reason = str_trim(str_of(decision->reason));
    struct subject subject = {0};

    if (!session_open(arena, wiki, NULL, &session, err) ||
        !find_subject(&session, decision, &subject, out, err))
        return false;
    if (subject.chosen)
        out->summary = describe_dropped(arena, &subject);
    if (reason.len > 0) {
        reason = str_of(secrets_redact(arena, str_copy(arena, text_printable(arena, reason))));
        out->drop_reason = text_excerpt(arena, reason, reason.len);
    }
    if (!held_drop(arena, wiki, session.repo, out, err))
        return false;
    session_log_end(&session, out);
    return keep_others(&session, &subject, false, err);
}
