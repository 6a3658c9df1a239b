/* The lease, and whose turn it is.
 *
 * Clocks differ between machines. So a time that another clone wrote counts only with a wide
 * margin, and otherwise this clone goes by how long it has itself seen the record unchanged. */
#include "run/team/parts.h"
#include "run/team/team_state.h"

enum {
    CLOCK_MARGIN = 90 * 60,
    SPARE_SECONDS = 10 * 60, /* beyond the time limits of the maintainer and the opinion */
};

/* The id of a run is unique across clones, so one serves. */
static const char *own_token(const struct session *session)
{
    json_t *state = session->team->state;

    if (!json_get_text(state, "token"))
        json_object_set_new(state, "token", json_text(run_new(session->arena, "").id));
    return json_get_text(state, "token");
}

static int64_t seconds_watched(const struct session *session)
{
    const struct team *team = session->team;
    int64_t since = (int64_t)json_get_number(team->state, "watched_since");

    if (text_equal(json_get_text(team->state, "watched"), team->tips.lease) && since <= time_now())
        return time_now() - since;
    json_object_set_new(team->state, "watched", json_text(team->tips.lease));
    json_object_set_new(team->state, "watched_since", json_integer(time_now()));
    return 0;
}

bool lease_is_taken(const struct session *session)
{
    const json_t *lease = json_object_get(session->team->record, "lease");

    /* This clone holds its run lock, so a lease of its own is that of a dead run. */
    return lease && !text_equal(json_get_text(lease, "token"), own_token(session)) &&
           seconds_watched(session) < (int64_t)json_get_number(lease, "seconds") &&
           time_now() < (int64_t)json_get_number(lease, "until") + CLOCK_MARGIN;
}

bool turn_is_due(const struct session *session, int64_t interval)
{
    const json_t *turn = json_object_get(record_of_wiki(session), "turn");
    int64_t age = time_now() - (int64_t)json_get_number(turn, "time");

    return !turn || text_equal(json_get_text(turn, "token"), own_token(session)) ||
           seconds_watched(session) >= interval || (age >= interval && age >= CLOCK_MARGIN);
}

bool lease_take(struct session *session, struct error *err)
{
    struct team *team = session->team;
    int64_t seconds = 2 * (session->settings->timeout ? session->settings->timeout : CLOCK_MARGIN) +
                      SPARE_SECONDS;

    json_object_set_new(team->record, "lease",
                        json_pack("{ss sI sI}", "token", own_token(session), "until",
                                  (json_int_t)time_now() + seconds, "seconds",
                                  (json_int_t)seconds));
    /* The token is saved first, so that this clone knows its own lease after a crash. */
    team->leased = team_state_save(session->wiki, team->state, err) && record_push(session, err);
    return team->leased;
}

bool lease_release(struct session *session, struct error *err)
{
    struct team *team = session->team;

    json_object_del(team->record, "lease");
    if (team->takes_turn)
        json_object_set_new(
            record_of_wiki(session), "turn",
            json_pack("{ss sI}", "token", own_token(session), "time", (json_int_t)time_now()));
    team->leased = false;
    return record_push(session, err);
}
