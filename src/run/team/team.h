/* Delivery to a team: runs build on the remote's default branch and commit to groom/upkeep, under a
 * lease that the remote grants. No branch, index or file of the user's changes. Internal to run/.
 */
#pragma once

#include "git/remote.h"
#include "git/side_branch.h"
#include "run/session.h"

struct forge;

struct team {
    bool wants_pull;
    bool dry_run;
    bool has_remote;
    bool online; /* the remote was fetched, with the user's consent */
    bool leased;
    bool takes_turn; /* it does the team's upkeep for this interval */
    bool rebuilt;    /* `head` has all the commits that are still wanted */
    bool pinned;     /* the branch has a commit that is not groom's to rewrite */
    struct remote remote;
    struct remote_tips tips;
    const char *local;        /* the tip of this clone's groom/upkeep, or NULL */
    const char *head;         /* the base, and on it the commits that passed the gate */
    struct side_commits held; /* on the remote's branch, waiting for a decision */
    json_t *record;           /* the team's, which the lease ref carries */
    json_t *state;            /* this clone's */
    const struct forge *forge;
    struct error problem; /* the first thing that kept work from the team; or an empty message */
};

/* Sets the session to work on the upkeep branch, rebuilt on today's base. Fails with the code EBUSY
 * while another clone holds the lease, and with EALREADY when one has taken this interval's turn.
 */
MUST_USE bool team_open(struct session *session, const struct policy *policy, const char *mode,
                        bool dry_run, struct error *err);

/* Pushes the branch, keeps its pull request up to date, and gives the lease back. */
void team_close(struct session *session);

/* Writes a commit on the session's head, and moves this clone's upkeep branch to it. */
MUST_USE bool team_commit(struct session *session, const struct edits *edits, const char *message,
                          const char **commit, struct error *err);

/* Fails when the team could be paying for the same work. */
MUST_USE bool team_may_spend(struct session *session, struct error *err);

/* This clone's runs and those of the team, for the caps. */
struct runs team_runs(const struct session *session);

/* The runs whose edits wait for a decision on the branch, or were turned down there. */
struct runs team_offers(const struct session *session, bool declined);

/* Without a lease, clones share nothing but the journal. Fails with the cause when another one
 * committed a run within the interval, on the session's branch or on what was last fetched of it.
 * The stamp then counts from that run. */
MUST_USE bool journal_leaves_turn(const struct session *session, struct error *err);
