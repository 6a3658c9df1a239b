/* The parts of delivery to a team. Private to run/team/. */
#pragma once

#include "run/team/team.h"

/* How the record says where a run's edits stand. */
#define OFFER_OPEN "open"
#define OFFER_DECLINED "declined"

/* team.c: remembers the session's first problem, for `groom status`. */
void team_note_problem(struct team *team, const struct error *problem);

/* record.c: the team's record is the message of the commit that the lease ref names. */
MUST_USE bool record_read(struct session *session, struct error *err);
MUST_USE bool record_push(struct session *session, struct error *err);

/* This wiki's part of it, and in that the object for one run; NULL when it has none. */
json_t *record_of_wiki(const struct session *session);
json_t *record_of_run(const struct session *session, const char *id);

/* Adds or replaces a run. `offer` may be NULL. */
void record_put_run(const struct session *session, const struct run *run, const char *offer);

/* Adds this clone's paid runs, and forgets what no longer bears on a cap or an offer. */
void record_update_runs(const struct session *session);

/* Lets the work rest here that a teammate's run has tried. */
void record_take_in_runs(const struct session *session);

/* lease.c */
bool lease_is_taken(const struct session *session);
bool turn_is_due(const struct session *session, int64_t interval);
MUST_USE bool lease_take(struct session *session, struct error *err);
MUST_USE bool lease_release(struct session *session, struct error *err);

/* shared_ledgers.c: merges the record's flags and notes with this clone's. True when this clone has
 * some that the record lacked. */
bool ledgers_merge(const struct session *session);

/* Notes that the remote now has the merged flags. */
void ledgers_pushed(const struct session *session);

/* rebuild.c: sets the head, from the commits that are still wanted and still pass the gate. */
MUST_USE bool branch_rebuild(struct session *session, bool pull_was_closed, struct error *err);

/* True when this clone has commits on the branch that the team has never been offered. */
bool branch_has_news(const struct session *session);

/* The run that a commit of the branch records, if it is groom's own and of this wiki. */
bool run_of_commit(const struct session *session, const struct side_commit *commit,
                   struct run *out);

bool commit_has_run(const struct session *session, const char *commit, const char *id);

/* held_commits.c: gives the head with a commit on it for each held run. */
MUST_USE bool held_stack(struct session *session, const char **tip, struct error *err);

/* Ends this clone's held runs that the team has merged or turned down. */
void held_follow_team(struct session *session);

/* pull_request.c */
MUST_USE bool pull_check(struct session *session, bool *was_closed, struct error *err);
MUST_USE bool pull_update(struct session *session, const struct runs *offered, struct error *err);
