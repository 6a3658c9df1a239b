/* The sound part of a held draft: the edits that the gate passes without the others.
 *
 * Findings only suggest which edits to leave out. What lands has always been judged, as it is, by
 * the whole gate. Internal to run/. */
#pragma once

#include "run/edits/lone_edits.h"
#include "run/proposal.h"

struct sound_part {
    struct lone_edits edits; /* of the whole draft */
    bool *chosen;
    struct proposal proposal; /* of the chosen edits, with its judgement */
};

/* False when no edit of the held proposal can land alone. */
bool sound_part_find(struct session *session, const struct proposal *whole, struct sound_part *out);

/* Holds all that is not in the part as a run of its own, which `whole->run` then names as its
 * `rest`. That is stored before the part is published, so a crash loses neither. */
MUST_USE bool sound_part_hold_rest(struct session *session, const struct proposal *whole,
                                   const struct sound_part *part, struct error *err);

/* `disabled`, and the checks that speak of a draft as a whole. The draft has met those, and what a
 * person accepts of it need not meet them again. */
struct strings checks_waived_for_part(struct arena *arena, const struct strings *disabled);
