/* Pages with different titles are different, however alike their text: the title may be the fact.
 */
#pragma once

#include "corpus/page/page.h"

/* True when the titles are the same to the letter, but for a mark such as "(copy)" on that of
 * `page`. A page without a title goes by its file's name. */
bool title_repeats(const struct page *page, const struct page *other);

/* True also when the title stands as a heading of `other`, as after a merge. */
bool title_stands_in(const struct page *page, const struct page *other);
