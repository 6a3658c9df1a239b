/* Where an include leads: the folders that each generator looks in, as rows of data.
 *
 * An include is called missing only by a rule of the wiki's own generator. Any other is looked for
 * in every likely folder, so that its file is known to be in use, and is silent when none has it.
 */
#pragma once

#include "corpus/page/include.h"
#include "corpus/snapshot.h"

/* snapshot_resolve() for a link of the form LINK_INCLUDE. A pattern leads to no one file. */
struct target include_resolve(struct arena *arena, const struct snapshot *snapshot,
                              const struct page *from, const struct link *link);

/* For a missing file outside the wiki: the outermost folder on the way to it that is missing too,
 * or NULL. */
const char *include_absent_folder(struct arena *arena, const struct snapshot *snapshot,
                                  const struct page *from, const struct link *link);

/* The paths of the pages that a pattern stands for. */
struct strings include_matches(struct arena *arena, const struct snapshot *snapshot,
                               const struct page *from, const struct link *link);

/* True when the page only shows the tag, or may do so: then its text must not be rewritten. */
bool include_is_example(const struct snapshot *snapshot, const struct link *link);

/* True when the wiki's generator is known to paste the whole file as it is, so that the file's
 * relative links count from the including page. */
bool include_pastes_whole(const struct snapshot *snapshot, const struct link *link);

/* The target that `link`, written in `from`, needs once that page is at `from_now` and the file
 * that it leads to at `to`. It counts from the same kind of folder as before. A link that leads
 * nowhere has a NULL `to`, and keeps pointing at the same place. NULL when no spelling will do. */
const char *include_retarget(struct arena *arena, const struct snapshot *before,
                             const struct page *from, const struct link *link, const char *from_now,
                             const char *to);

/* What opens a named section in an included file, as "ANCHOR:"; NULL when that is not known. */
const char *include_section_marker(const struct snapshot *snapshot, const struct link *link);
