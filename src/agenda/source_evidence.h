/* Evidence from the repository: a file as it is, and how and why it changed since a commit. */
#pragma once

#include "agenda/agenda.h"

struct source_file {
    const char *path;     /* from the wiki's root */
    const char *old_path; /* its name in `since`, if it had another; else NULL */
    const char *since;    /* NULL when it has not changed */
    const char *commit;   /* the one that is known to matter, or NULL */
};

/* Adds the file to the evidence for `page`, unless that has it with its changes already. */
void evidence_add_file(struct arena *arena, const struct agenda_input *input, const char *page,
                       struct source_file file, struct evidence *out);

/* The hunks of a unified diff between two texts, as `struct evidence_item` has them. */
struct str evidence_hunks(struct arena *arena, struct str before, struct str after);
