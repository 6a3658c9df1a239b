/* Moves of more and of less than a page: a folder, and a heading. Every link follows. */
#pragma once

#include "fix/fix.h"

MUST_USE bool fix_move_folder(struct fix_context *context, const char *from, const char *to,
                              struct error *err);

/* `old` is the heading's text or its anchor. */
MUST_USE bool fix_rename_heading(struct fix_context *context, const char *path, const char *old,
                                 const char *new, struct error *err);
