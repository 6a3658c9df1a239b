/* A snapshot written out as files, and what another program then did to them.
 *
 * Only files whose status changed are read back. Symlinks are not written, so
 * that nothing in the copy leads out of it. */
#pragma once

#include "corpus/draft.h"

struct copy;

/* Writes the files under the folder `root`, which exists. They are removed when `arena` is freed.
 */
MUST_USE bool copy_write(struct arena *arena, const struct snapshot *snapshot, const char *root,
                         struct copy **out, struct error *err);

/* Puts every file that was changed, added or removed since into the draft. */
MUST_USE bool copy_read_back(struct copy *copy, struct draft *draft, struct error *err);
