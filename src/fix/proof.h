/* Which dead links are proven to be dead.
 *
 * "I cannot resolve this" is not "this is broken". groom knows that a link is dead only when it
 * models how the wiki is served, or when git shows that the link once worked. The others are
 * marked as doubted: they are warnings, no fixer rewrites them, and the gate holds a change to one.
 */
#pragma once

#include "corpus/finding.h"
#include "corpus/past.h"

/* True when git's history could change what links_weigh() makes of these findings. */
bool links_need_history(const struct snapshot *snapshot, const struct findings *findings);

/* Takes the findings of validate(). A doubted link that once worked becomes an error. The links of
 * a form that never worked are folded into one `link.form` finding. `past` may be NULL. */
void links_weigh(const struct snapshot *snapshot, const struct past *past,
                 struct findings *findings);
