/* Readers' notes as work: where each belongs, and which of the repository's files speak of it. */
#pragma once

#include "agenda/survey.h"

/* Adds a task for each note that no held run proposes. Its `cause` is the note's id, and its
 * `detail` the note's text. Its path is "" when no page is known to fit. */
void find_noted(struct survey *survey);

/* Adds the few tracked files outside the wiki that a task's note names, or shares most of its
 * words with. They are evidence for no page in particular. */
void note_add_evidence(struct arena *arena, const struct agenda_input *input,
                       const struct task *task, struct evidence *out);
