/* Answers: work that a maintainer looked at, and found that there is nothing to do.
 *
 * A dead link with no target, or two pages that are no duplicates, are not paid for again for a
 * year. Local state, bounded in size. */
#pragma once

#include "corpus/finding.h"
#include "corpus/snapshot.h"

/* Short names for what was answered. A pair has one name, in either order. */
const char *answer_for_link(struct arena *arena, const struct finding *finding);
const char *answer_for_pair(struct arena *arena, const char *path, const char *other);

/* The set of names that still hold. Unreadable state has none. */
struct map answers_load(struct arena *arena, const struct wiki *wiki);

/* True when the finding is about a link for which a maintainer found no target. */
bool answers_cover(const struct map *answers, const struct finding *finding);

MUST_USE bool answers_keep(const struct wiki *wiki, const struct strings *names, struct error *err);
