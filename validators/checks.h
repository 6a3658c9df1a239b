/* The families of checks that validate() runs on one snapshot.
 *
 * A check leaves a finding's severity unset to take its rule's. */
#pragma once

#include "base/date.h"
#include "corpus/finding.h"
#include "corpus/snapshot.h"

void check_frontmatter(const struct snapshot *snapshot, const struct page *page, day_t today,
                       struct findings *out);
void check_links(const struct snapshot *snapshot, const struct node *node, struct findings *out);
void check_navigation(const struct snapshot *snapshot, struct findings *out);
void check_page(const struct snapshot *snapshot, const struct node *node, struct findings *out);
void check_required_pages(const struct snapshot *snapshot, struct findings *out);
void check_unread(const struct snapshot *snapshot, struct findings *out);
