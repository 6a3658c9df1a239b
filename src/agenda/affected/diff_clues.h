/* What a change to the code is about, as weighted search terms. It knows no programming language.
 *
 * A term counts when the changed lines have it, or the lines that enclose them by indentation, or
 * the file's path. It counts less the more the rest of the file has it, which silences a
 * language's own words. */
#pragma once

#include "git/changeset.h"
#include "search/search.h"

/* Strongest first. `code` holds only the files to read. */
struct clues diff_clues(struct arena *arena, const struct changeset *code);
