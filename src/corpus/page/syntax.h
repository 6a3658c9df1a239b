/* Readers for single pieces of link syntax. They know nothing of the text around them, and look
 * ahead only a bounded way. `bytes` is followed by a NUL, and `at` is an offset in it. */
#pragma once

#include "corpus/page/page.h"

/* A wikilink or a Hugo reference. */
struct written_link {
    struct span whole;
    struct span target;
    struct span label;
    bool embed;
};

/* The first of the bytes in `stops`, or the end of the line. */
size_t scan_to(struct str bytes, size_t at, const char *stops);

/* The target of the inline link or the definition whose "(" or ":" ends at `at`. Empty when there
 * is none. */
struct span destination_at(struct str bytes, size_t at);
struct span definition_at(struct str bytes, size_t at);

/* The value, if the "=" at `at` belongs to `href`, `src`, `srcset` or `poster`; else empty. */
struct span attribute_at(struct str bytes, size_t at);

/* These start at their "[[" and "{{". */
bool wikilink_at(struct str bytes, size_t at, struct written_link *out);
bool hugo_ref_at(struct str bytes, size_t at, struct written_link *out);

/* True for a citation, a macro or a list in double brackets, which is no link unless a page has
 * that name. */
bool is_other_notation(const char *target);

/* True for a wikilink that looks like a placeholder, or like code outside backticks. */
bool may_be_no_link(struct str bytes, const struct link *link);

/* True when the target at `at` belongs to a link that opens an item of a bullet list. */
bool opens_list_item(struct str bytes, size_t at);

/* True when `at` lies between the tags of a shortcode that shows its text as code, such as Hugo's
 * {{< highlight >}} or Jekyll's {% highlight %}. */
bool in_code_shortcode(struct str bytes, size_t at);

/* The end of the formula whose "$" or "$$" is at `at`, or 0 when that opens none. */
size_t formula_end(struct str bytes, size_t at);
