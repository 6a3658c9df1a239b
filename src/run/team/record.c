/* The team's record: the lease, the pull request and, for each wiki, its runs, flags and notes. */
#include "run/team/parts.h"

#include "agenda/agenda.h"

#include <string.h>

enum {
    RECORD_VERSION = 1,
    REMEMBERED_SECONDS = 7 * SECONDS_PER_DAY, /* for a run that only cost something */
    MOST_RUNS = 300,
    MOST_FINDINGS = 20, /* of one run */
};

static json_t *member(json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

bool record_read(struct session *session, struct error *err)
{
    struct team *team = session->team;
    struct commit_info info;

    team->record = json_keep(session->arena, json_pack("{si}", "version", RECORD_VERSION));
    if (!team->tips.lease)
        return true;
    if (!repo_commit_info(session->arena, session->repo, team->tips.lease, &info, err))
        return false;
    if (json_parse(session->arena, LEASE_REF, str_of(strstr(info.message, "\n\n")), &team->record,
                   err) &&
        json_get_number(team->record, "version") == RECORD_VERSION)
        return true;
    return FAIL_HINT(err, "upgrade groom; or, if it is damaged, delete that ref on the remote",
                     "this groom cannot read the team's record in " LEASE_REF);
}

bool record_push(struct session *session, struct error *err)
{
    struct arena *arena = session->arena;
    struct team *team = session->team;
    const char *message =
        text_format(arena, "groom: the team's lease\n\n%s", json_document(arena, team->record).ptr);
    const char *commit;

    if (!repo_commit(arena, session->repo, NULL, &(struct edits){0}, message, &commit, err) ||
        !remote_push(arena, session->repo, &team->remote, LEASE_REF, team->tips.lease, commit, err))
        return false;
    team->tips.lease = commit;
    return true;
}

json_t *record_of_wiki(const struct session *session)
{
    return member(member(session->team->record, "wikis"), session->wiki->prefix);
}

static json_t *runs_of(const struct session *session)
{
    return member(record_of_wiki(session), "runs");
}

json_t *record_of_run(const struct session *session, const char *id)
{
    return json_object_get(runs_of(session), id);
}

void record_put_run(const struct session *session, const struct run *run, const char *offer)
{
    struct run shared = *run;

    shared.proposal = NULL;
    shared.findings.count = offer ? size_min(run->findings.count, MOST_FINDINGS) : 0;

    json_t *record = run_to_record(&shared);

    json_object_set_new(record, "offer", json_text(offer));
    json_object_set_new(runs_of(session), run->id, record);
}

static struct runs recorded_runs(const struct session *session, const char *offer)
{
    struct runs runs = {0};
    const char *id;
    json_t *record;

    json_object_foreach (runs_of(session), id, record) {
        struct run run;

        if ((!offer || text_equal(json_get_text(record, "offer"), offer)) &&
            run_from_record(session->arena, record, &run))
            PUSH(session->arena, &runs, run);
    }
    return runs;
}

struct runs team_offers(const struct session *session, bool declined)
{
    return recorded_runs(session, declined ? OFFER_DECLINED : OFFER_OPEN);
}

struct runs team_runs(const struct session *session)
{
    struct runs recorded = recorded_runs(session, NULL);
    struct runs all = {0};

    EACH (run, &session->log)
        PUSH(session->arena, &all, *run);
    EACH (run, &recorded)
        if (!runs_find(&session->log, run->id))
            PUSH(session->arena, &all, *run);
    return all;
}

void record_update_runs(const struct session *session)
{
    int64_t oldest = time_now() - REMEMBERED_SECONDS;
    struct runs recorded = recorded_runs(session, NULL);

    EACH (run, &recorded) {
        const char *offer = json_get_text(record_of_run(session, run->id), "offer");
        bool is_crowded = json_object_size(runs_of(session)) > MOST_RUNS;

        if (run->started < oldest && (!offer || (is_crowded && text_equal(offer, OFFER_DECLINED))))
            json_object_del(runs_of(session), run->id);
    }
    EACH (run, &session->log)
        if ((run->spends || run->tokens) && run->started >= oldest &&
            !record_of_run(session, run->id))
            record_put_run(session, run, NULL);
}

void record_take_in_runs(const struct session *session)
{
    struct runs recorded = recorded_runs(session, NULL);
    json_t *known = json_object();

    EACH (run, &recorded) {
        bool worked =
            run->outcome != OUTCOME_FAILED && run->outcome != OUTCOME_DEFERRED && !run->dry_run;

        if (worked && !runs_find(&session->log, run->id) &&
            !json_object_get(json_object_get(session->team->state, "known_runs"), run->id))
            agenda_settle(session->wiki, &run->tasks, false);
        json_object_set_new(known, run->id, json_true());
    }
    json_object_set_new(session->team->state, "known_runs", known);
}
