/* Validation: every check of one snapshot. Pure, so that the gate can run it on a draft. */
#pragma once

#include "base/date.h"
#include "corpus/finding.h"
#include "corpus/snapshot.h"

/* Sorted findings, with the severities that the wiki's policy gives them. Fails when the
 * canaries file is broken or the policy names a rule that does not exist. */
MUST_USE bool validate(struct arena *arena, const struct snapshot *snapshot, day_t today,
                       struct findings *out, struct error *err);

/* The ratchet: the findings of `after` that `before` does not have, by identity and count. */
struct findings findings_new(struct arena *arena, const struct findings *before,
                             const struct findings *after);

/* An old finding follows its page through a rename, and is still old there. `renamed` maps an old
 * path to the page that it became. */
struct findings findings_renamed(struct arena *arena, const struct findings *old,
                                 const struct map *renamed);

/* What the policy sets for a rule, or else for its family; NULL when it says nothing. */
const char *severity_setting(const struct policy *policy, const char *rule);

/* The severity that a rule has under this policy. */
enum severity rule_severity(const struct policy *policy, const char *rule);

/* True for a link that is not meant to work, or that no reader sees. It is a warning at most. */
bool link_is_excused(const struct snapshot *snapshot, const char *path, const struct link *link);
