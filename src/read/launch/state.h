/* The small files of local state that the launcher and the runs share. */
#pragma once

#include "config/wiki.h"

/* Background runs start only in a clone that opted in. `branch` is the one current then. */
MUST_USE bool state_opt_in(const struct wiki *wiki, const char *branch, struct error *err);
bool state_opted_in(const struct wiki *wiki);
const char *state_opt_in_branch(struct arena *arena, const struct wiki *wiki);

/* The debounce stamp: when a background run last started, or 0. */
int64_t state_stamp(const struct wiki *wiki);
MUST_USE bool state_set_stamp(const struct wiki *wiki, int64_t when, struct error *err);

/* No run is launched before this time; 0 clears it. */
int64_t state_back_off(const struct wiki *wiki);
MUST_USE bool state_set_back_off(const struct wiki *wiki, int64_t until, struct error *err);

/* The branch for which a change that passed the gate is waiting; NULL clears it. While that
 * branch is checked out the launcher tries again, whatever the debounce says: once a minute,
 * and whenever HEAD or the index has changed. */
const char *state_waiting(struct arena *arena, const struct wiki *wiki);
MUST_USE bool state_set_waiting(const struct wiki *wiki, const char *branch, struct error *err);
bool state_waiting_due(struct arena *arena, const struct wiki *wiki);
MUST_USE bool state_waiting_tried(const struct wiki *wiki, struct error *err);

/* True when HEAD has moved since the last update of the marks began. */
bool state_marks_behind(struct arena *arena, const struct wiki *wiki);

/* Begins such an update. Gives a descriptor that keeps others from beginning one, or -1. */
int state_begin_marking(struct arena *arena, const struct wiki *wiki);

/* The lock that every run holds from start to end, here until `arena` is freed. When another
 * run has it, this fails with the code EWOULDBLOCK. */
MUST_USE bool state_lock_run(struct arena *arena, const struct wiki *wiki, struct error *err);

bool state_run_locked(const struct wiki *wiki);

/* True while a run holds the lock, or a launched one holds the claim. */
bool state_running(const struct wiki *wiki);
