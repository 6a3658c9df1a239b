/* Changes that passed the gate but could not be published at the time. Internal to run/. */
#pragma once

#include "run/proposal.h"

/* Tries again each change that waits for the session's branch, and with `mentioned` also those
 * kept back by a file outside the wiki. One that the gate held is never among them. */
MUST_USE bool waiting_publish(struct session *session, bool mentioned, struct error *err);

/* Publishes the held change of proposal->run, and then clears its ref and logs it. */
MUST_USE enum delivery held_publish(struct session *session, struct proposal *proposal,
                                    struct error *err);
