/* What the owner of a published wiki should know when groom adopts it. */
#pragma once

#include "corpus/snapshot.h"

/* Adds sentences on what groom does not model there, and on keeping _meta/ off the site. */
void site_notes_add(struct arena *arena, const struct snapshot *snapshot, struct strings *notes);
