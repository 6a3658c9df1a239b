/* What a change must meet to remove a page, whoever made it. Internal to run/. */
#pragma once

#include "run/proposal.h"

/* Each page that the change removes, with the pages that keep its text. */
struct removals removals_of(struct arena *arena, const struct change *change);

/* Holds a change for a person when a removal ends a published address, loses a title, or keeps the
 * twin that another clone would remove. */
void removals_judge(struct arena *arena, const struct change *change, struct judgement *judgement);

/* Holds it while a fetched commit or a stash touches a removed page or one that keeps its text. */
MUST_USE bool removals_check_unmerged(const struct session *session,
                                      const struct removals *removals, struct judgement *judgement,
                                      struct error *err);

/* The same at the moment of publishing. Anything but DELIVERY_DONE fills `err`. */
MUST_USE enum delivery removals_admit(const struct session *session,
                                      const struct proposal *proposal,
                                      const struct removals *removals, struct error *err);
