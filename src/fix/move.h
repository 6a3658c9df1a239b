/* Moves: of a file that is not a page, and what the parts of fix_move() share. */
#pragma once

#include "fix/fixers.h"
#include "fix/rewriter.h"

struct move {
    struct fix_context *context;
    const char *from;
    const char *to;
    const struct snapshot *before;
    const struct snapshot *after; /* with the file moved, and no ordinary link rewritten yet */
};

/* fix_move() for an image or another file that is not a page. Only the user may ask for it. */
MUST_USE bool fix_move_attachment(struct fix_context *context, const char *from, const char *to,
                                  struct error *err);

/* Where a file is after the move. NULL stays NULL. */
const char *move_path(const struct move *move, const char *path);

/* Lists a file among those that the user has to update. */
void move_leave(const struct move *move, const char *path);

/* Each fills the rewriter of one page, and is false when something that had to change could not. */
bool move_follow_includes(const struct move *move, const struct node *before,
                          struct rewriter *rewriter);
bool move_follow_pasted_link(const struct move *move, const struct node *before, size_t index,
                             struct rewriter *rewriter);

/* True when the link is read on an including page, so that its own page's folder does not decide.
 */
bool move_link_is_pasted(const struct move *move, const struct page *page, const struct link *link);

/* Lists the included files outside the wiki whose links or includes the move breaks. */
void move_leave_outside_texts(const struct move *move);
