/* Gathers the evidence for a change: groom fetches each newly cited source itself. */
#pragma once

#include "config/ops/op.h"
#include "facts/evidence.h"
#include "web/evidence/services.h"

/* Adds to `evidence` what the op's postconditions need and it does not hold yet, so calling it
 * again for a later draft fetches nothing twice. With no such postcondition it does nothing. */
void evidence_collect(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                      const struct op *op, const struct change *change, struct evidence *evidence);

/* One source, cited by no page. An arXiv address gives the paper's record. */
struct evidence_item evidence_fetch(const struct service_client *lookup, const char *url);
