#include "run/review/review.h"

#include "run/find_run.h"
#include "run/review/held.h"
#include "run/review/waiting.h"

static bool find_held(struct session *session, const char *name, struct run *out, struct error *err)
{
    struct runs held;

    if (!run_lookup(session->arena, session->wiki, session->repo, name, out, err) ||
        !held_list(session->arena, session->wiki, session->repo, &held, err))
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

bool review_accept(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                   const char *name, bool force, struct run *out, struct error *err)
{
    AUTO_SESSION struct session session = {0};
    struct proposal proposal = {.run = out, .accepted = true, .forced = force};

    if (!session_open(arena, wiki, settings, &session, err) ||
        !find_held(&session, name, out, err) || !session_use_current_branch(&session, err))
        return false;
    switch (held_publish(&session, &proposal, err)) {
    case DELIVERY_DONE:
        return true;
    case DELIVERY_DOUBTED:
        error_hint(err, "`groom accept --force %s` publishes it all the same", out->id);
        break;
    case DELIVERY_BLOCKED:
    case DELIVERY_MENTIONED:
        break;
    case DELIVERY_REFUSED:
    case DELIVERY_CONFLICT:
    case DELIVERY_NEEDLESS:
        error_prefix(err, "run %s no longer applies", out->id);
        error_hint(err, "`groom drop %s`, then `groom run --again %s` to start from today's wiki",
                   out->id, out->op);
        return false;
    }
    error_prefix(err, "run %s stays held", out->id);
    return false;
}

bool review_drop(struct arena *arena, const struct wiki *wiki, const char *name, struct run *out,
                 struct error *err)
{
    AUTO_SESSION struct session session = {0};

    if (!session_open(arena, wiki, NULL, &session, err) || !find_held(&session, name, out, err) ||
        !held_drop(arena, wiki, session.repo, out, err))
        return false;
    session_log_end(&session, out);
    return true;
}
