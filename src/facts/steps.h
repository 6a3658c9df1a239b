/* The steps of an audit. Private to facts/. */
#pragma once

#include "facts/sheet.h"

/* pairing.c: pairs each statement with itself, as far as that can be proved. */
void pair_statements(struct auditor *auditor);
void pair_facts(struct fact *old, struct fact *new, enum fate fate);

/* A row's cells with their column names, or a head's names, in no order; else NULL. */
const char *row_shape(const struct fact *fact);

/* copies.c: the statement on the other side that repeats it under the same subject, or NULL. */
struct fact *find_copy(struct fact *fact);

/* The remaining statement that is most like `old`, or NULL; and whether one of its anchors stands
 * in nothing that could have taken its place. */
struct fact *find_nearest(struct fact *old, bool *is_gone);

/* subject_check.c: true when the two stand under the same title and headings. */
bool shares_subject(struct fact *fact, struct fact *other);

/* True for a heading that only repeats its page's title. */
bool heading_is_title(const struct fact *heading);

/* context.c: what a statement leans on, and the order of steps. */
bool keeps_company(struct fact *old, struct fact *new);
bool shares_company(struct fact *fact, struct fact *copy);
void check_order(struct sheet *old);

/* pointers.c: excuses the index entries that came or went, and say only what their page says. */
void excuse_entries(struct sheet *sheet);

/* True when a link's label is just the name of where it leads. */
bool label_names_target(const struct fact *fact, const struct token *label);

/* True when `text` is whole statements of the page, or their start and an ellipsis. */
bool quotes_page(const struct tokens *text, struct sheet *sheet);

/* link_changes.c */
bool keeps_links(struct fact *old, struct fact *new);
bool keeps_target(struct sheet *old, const struct link *was, struct target from, struct sheet *new,
                  struct target to);

/* Such a page says what it said, so only its links are compared, and it needs no sheet. */
bool differs_only_in_targets(const struct page *old, const struct page *new);
void check_targets(struct auditor *auditor, const struct file_change *file);

/* Link titles and the URLs of definitions, which are in no statement. */
void check_link_notes(struct sheet *old);

/* fields.c: frontmatter. Either sheet may be NULL. */
void check_fields(struct sheet *old, struct sheet *new);
