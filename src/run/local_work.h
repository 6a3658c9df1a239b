/* What keeps a change back that the gate cannot see, as it knows only commits. Internal to run/. */
#pragma once

#include "run/proposal.h"

/* DELIVERY_DONE when the change agrees with the work tree's policy, removes no page that is still
 * named, and loses no fact beside the user's uncommitted edits. Anything else fills `err`. */
MUST_USE enum delivery local_work_admits(struct session *session, const struct proposal *proposal,
                                         struct error *err);
