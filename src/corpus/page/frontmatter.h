/* The block of YAML, or Hugo's TOML, at the top of a page. */
#pragma once

#include "corpus/page/page.h"

/* Fills the page's frontmatter members, and says where its body starts. */
void frontmatter_read(struct arena *arena, struct page *page);

/* True for a template's, which is not meant to be YAML until it is filled in. */
bool frontmatter_has_placeholders(const struct page *page);

/* The `key: value` or `key = value` lines of text that is not valid YAML, as a map of scalars. */
const struct yaml *simple_fields(struct arena *arena, struct str text, char separator);
