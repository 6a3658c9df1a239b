/* The one pull request of the upkeep branch, and what it says. */
#include "run/team/parts.h"

#include "base/unicode.h"
#include "web/forge.h"
#include "web/forge_text.h"

#include <string.h>

enum {
    BODY_BYTES = 50000, /* GitHub takes 65,536 characters */
    QUOTED_BYTES = 600,
    MOST_EVIDENCE = 2,
};

static void remember(struct team *team, const struct pull *pull)
{
    bool is_open = pull->state == PULL_OPEN;

    json_object_set_new(team->record, "pull", is_open ? json_integer(pull->number) : json_null());
    json_object_set_new(team->record, "pull_url", json_text(is_open ? pull->url : NULL));
}

bool pull_check(struct session *session, bool *was_closed, struct error *err)
{
    struct team *team = session->team;
    long number = (long)json_get_number(team->record, "pull");
    const struct forge *forge;
    struct pull pull = {0};

    if (!forge_open(session->arena, session->settings, team->remote.url, &forge, err) ||
        (number && !forge_get(forge, number, &pull, err)))
        return false;
    team->forge = forge;
    *was_closed = pull.state == PULL_CLOSED;
    /* A closed one is remembered until the branch no longer has its commits. */
    if (!*was_closed)
        remember(team, &pull);
    return true;
}

static void add_finding(struct buf *out, const struct finding *finding)
{
    struct arena *arena = out->arena;

    buf_format(out, "\n\n%s:%d: %s", finding->path, finding->line, finding->message);
    if (finding->why)
        buf_format(out, "\n  %s: %s", finding->opinion ? "Second opinion" : "Held because",
                   finding->why);
    for (size_t i = 0; i < size_min(finding->evidence.count, MOST_EVIDENCE); i++)
        buf_format(out, "\n  Evidence, %s: %s", finding->evidence.items[i].source,
                   text_excerpt(arena, str_of(finding->evidence.items[i].text), QUOTED_BYTES));
}

static const char *describe(struct arena *arena, const struct run *run)
{
    struct buf out = {.arena = arena};

    buf_format(&out, "%s, run %s\n%s: %s", run->op, run->id,
               run->changed.count ? "Changed" : "Still right",
               strings_join(arena, run->changed.count ? &run->changed : &run->confirmed, ", "));
    EACH (task, &run->tasks)
        buf_format(&out, "\nWhy: %s%s%s", task->path, *task->path ? ": " : "", task->reason);
    buf_format(&out, "\n\n%s", run->summary);
    EACH (finding, &run->findings)
        add_finding(&out, finding);
    return forge_quoted(arena, out.ptr);
}

static void add_runs(struct buf *body, const struct runs *runs, bool held, const char *heading)
{
    size_t left_out = 0;

    EACH (run, runs) {
        if ((run->outcome == OUTCOME_HELD) != held)
            continue;

        const char *text = describe(body->arena, run);

        buf_text(body, heading);
        heading = "";
        if (body->len + strlen(text) < BODY_BYTES)
            buf_format(body, "%s\n", text);
        else
            left_out++;
    }
    if (left_out)
        buf_format(body, "The commits describe %s more.\n\n",
                   text_counted(body->arena, left_out, "run"));
}

static struct pull_text text_of(struct arena *arena, const struct runs *runs)
{
    struct buf body = {.arena = arena};
    size_t held = 0;
    long tokens = 0;
    double usd = 0;
    bool unknown = false;

    EACH (run, runs) {
        held += run->outcome == OUTCOME_HELD;
        tokens += run->tokens;
        usd += run->cost_usd;
        unknown |= run->cost_unknown;
    }
    add_runs(
        &body, runs, true,
        "## Needs a decision\n\ngroom's gate could not prove these right. Each is a commit of its "
        "own. Merging accepts it, and removing the commit turns it down.\n\n");
    add_runs(&body, runs, false, "## Passed the gate\n\n");
    buf_format(
        &body,
        "Cost: %ld tokens, %s$%.2f.\n\n"
        "groom keeps this branch on top of its base until you add a commit. If you close this "
        "pull request, its edits are not made again.\n",
        tokens, unknown ? "at least " : "", usd);
    return (struct pull_text){held ? text_format(arena, "Wiki upkeep, with %s to make",
                                                 text_counted(arena, held, "decision"))
                                   : "Wiki upkeep",
                              body.ptr};
}

bool pull_update(struct session *session, const struct runs *offered, struct error *err)
{
    struct team *team = session->team;
    struct pull_text text = text_of(session->arena, offered);
    struct pull pull = {0};

    remember(team, &pull);
    if (offered->count == 0)
        return true;
    if (!forge_find(team->forge, UPKEEP_BRANCH, &pull, err) ||
        (pull.state != PULL_OPEN &&
         !forge_create(team->forge, UPKEEP_BRANCH, team->tips.base_name, text, &pull, err)))
        return false;
    remember(team, &pull);
    return str_equal(str_trim(str_of(pull.body)), str_trim(str_of(text.body))) ||
           forge_update(team->forge, pull.number, text, err);
}
