/* Excerpts: the few parts of the evidence that bear on one passage, for a reviewer to read.
 *
 * They are chosen by shared words, which finds text and proves nothing. They hold no secret of a
 * known shape. */
#pragma once

#include "corpus/finding.h"
#include "facts/evidence.h"

struct excerpt_index;

struct excerpt_index *excerpt_index_of(struct arena *arena, const struct evidence *evidence);

/* The best hunks of the sources' diffs, the messages of the commits behind them, and the best
 * lines of the sources as they are now. A page's own sources always give some. Those of another
 * page count only where they share a word with the passage: in a changed line, or with
 * `any_line` in any. */
struct excerpts excerpts_for(const struct excerpt_index *index, const char *page,
                             const char *passage, bool any_line);

/* True when some source has this figure, whole: 80 is not in 8080, nor 1.2 in 1.2.3. */
bool excerpts_have_figure(const struct excerpt_index *index, const char *figure);
