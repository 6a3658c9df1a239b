/* What git remembers about files. A shallow clone answers from the history that it has. */
#pragma once

#include "corpus/past.h"
#include "git/repo.h"

/* What became of the files before `commit`. It follows the first parent of a merge, and looks back
 * over a few thousand commits. `now` is the wiki today, and may lack files that the commit has. */
const struct past *history_past(struct arena *arena, struct repo *repo, const char *commit,
                                const struct snapshot *now);

/* The same from HEAD; NULL outside git, before the first commit, and where git cannot be read. */
const struct past *history_of_wiki(struct arena *arena, const struct wiki *wiki,
                                   const struct snapshot *now);

/* Old path -> new path, both from the repository's root, for each file that one commit renamed. */
struct map history_renames(struct arena *arena, struct repo *repo, const char *commit);

/* One file in a commit. An absent one fails with the code ENOENT. */
MUST_USE bool history_read(struct arena *arena, struct repo *repo, const char *commit,
                           const char *path, struct str *out, struct error *err);
