/* Checks of what a page takes from elsewhere: included files, references and footnotes. */
#pragma once

#include "corpus/change.h"
#include "corpus/finding.h"

/* Each included file and section exists, and the links in pasted text work on this page. */
void check_includes(const struct snapshot *snapshot, const struct node *node, struct findings *out);

/* One finding for each missing folder outside the wiki, such as a submodule, in place of one for
 * each include from it. */
void check_include_folders(const struct snapshot *snapshot, struct findings *out);

/* Each [text][name] and [^name] has a definition. */
void check_definitions(const struct snapshot *snapshot, const struct page *page,
                       struct findings *out);

/* An include that found its file before the change still does, also where validation would not
 * report one that is missing. */
void check_includes_kept(const struct change *change, struct findings *out);

void check_markup(const struct page *page, struct findings *out);
