/* A session: the time for which one process holds the run lock. Internal to run/. */
#pragma once

#include "agenda/agenda.h"
#include "corpus/past.h"
#include "run/record/journal.h"
#include "run/run.h"

struct checkpoint {
    const char *commit;
    const struct snapshot *snapshot;
    const struct past *past;
    struct findings findings;
    struct ops ops;
    struct journal journal;
    struct leads *leads;
};

struct team;

struct session {
    struct arena *arena;
    struct arena *lock;
    const struct wiki *wiki;
    const struct settings *settings;
    struct repo *repo;
    day_t today;
    bool background;
    struct runs log; /* newest first */
    const char *branch;
    struct team *team;                   /* NULL unless runs go to the upkeep branch */
    const struct checkpoint *checkpoint; /* the tip of that branch, as last seen */
};

/* Takes the lock, and clears up after any run that was killed. */
MUST_USE bool session_open(struct arena *arena, const struct wiki *wiki,
                           const struct settings *settings, struct session *session,
                           struct error *err);
void session_close(struct session *session);

/* AUTO_SESSION struct session session = {0}; */
#define AUTO_SESSION CLEANUP(session_close)

/* Chooses the current branch, once it is sure that something could be published to it. */
MUST_USE bool session_use_current_branch(struct session *session, struct error *err);

/* Chooses where changes go, by `mode` or else by the policy: to the current branch, or to the team.
 */
MUST_USE bool session_choose_delivery(struct session *session, const struct policy *policy,
                                      const char *mode, bool dry_run, struct error *err);

/* The pages with uncommitted edits, which no run may touch. */
MUST_USE bool session_dirty(const struct session *session, struct strings *out, struct error *err);

/* Moves the checkpoint to the tip of the session's branch. */
MUST_USE bool session_advance(struct session *session, struct error *err);

/* For questions to the agenda about the checkpoint. */
struct agenda_input session_agenda_input(const struct session *session);

/* Adds a run, or a later state of one, to the log. */
MUST_USE bool session_log(struct session *session, const struct run *run, struct error *err);

/* The same for what has happened already, and stands even if the log cannot be written. */
void session_log_end(struct session *session, const struct run *run);

/* Gives the run an outcome, with the error as its reason. */
void run_conclude(struct arena *arena, struct run *run, enum outcome outcome,
                  const struct error *cause);

void run_note_health(struct run *run, const struct snapshot *snapshot,
                     const struct findings *findings);
