/* The tags of MDX that a CommonMark parser cannot read.
 *
 * It takes a tag with an expression in braces for text, and the ">" that closes a tag of several
 * lines for a quotation. The links in the tag's attributes would be lost. */
#pragma once

#include "base/str.h"

/* The length of such a tag at the start of `text`, if nothing follows it on its line; else 0. */
size_t jsx_tag_length(struct str text);

/* The same lines, with each such tag that starts a line made a block of HTML that ends with the
 * tag. Fenced code stays as it is. */
struct str jsx_isolate_tags(struct arena *arena, struct str text);
