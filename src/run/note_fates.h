/* What becomes of readers' notes in a run. Internal to run/. */
#pragma once

#include "run/attempt.h"

/* Each note that the run was given is now settled, held, or passed over and still listed. */
void notes_follow_attempt(const struct attempt *attempt);

/* Settles the notes that a held run proposed once it is accepted or dropped, and opens them again
 * when it has ended in another way. */
void notes_follow_decision(const struct wiki *wiki, const struct run *run);
