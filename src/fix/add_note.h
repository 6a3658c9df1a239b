/* Writes a reader's note into the wiki as it stands, for a person to accept or drop. */
#pragma once

#include "fix/fix.h"

/* At the end of the page at `path`; with "", of the wiki's page of notes, which is made if need
 * be. The note stays text: only its code spans are markup. */
void fix_add_note(struct fix_context *context, const char *path, const char *text);

/* Writes `to` wherever the page has the whole path `from`. */
void fix_renamed_path(struct fix_context *context, const char *path, const char *from,
                      const char *to);
