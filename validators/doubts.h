/* Doubts: the holds that a second opinion may decide, and the memory of what it said.
 *
 * An opinion belongs to a doubt's content (its rule, page and passages), so it still counts when
 * the same edit is judged again, alone or on a moved branch. It never touches an error, nor a hold
 * that is for a person. */
#pragma once

#include "validators/gate.h"

/* Gives the finding of each doubt its `doubt` key. For the gate, after the last check. */
void doubts_identify(struct trial *trial);

/* Adds the findings that carry an opinion to `memory`, which needs an arena. */
void opinions_remember(struct findings *memory, const struct findings *findings);

/* Gives each doubt what `memory` says of it, and works the verdict out again: a doubt that was
 * found sound becomes a warning. Of two opinions that disagree, the objection stands. */
void opinions_apply(const struct findings *memory, struct judgement *judgement);
