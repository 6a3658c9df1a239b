/* HTML and XML through libxml2, for the rest of web/. No parser loads anything from outside. */
#pragma once

#include "base/str.h"

#include <libxml/tree.h>

void document_cleanup(xmlDoc **document);

/* AUTO_DOCUMENT xmlDoc *document = xmlReadMemory(...); */
#define AUTO_DOCUMENT CLEANUP(document_cleanup)

/* True for an element of this local name. */
bool element_is(const xmlNode *node, const char *name);

/* The title and the content, a block to a line, without scripts and navigation. A NULL `charset`
 * leaves that to the page. */
struct str html_text(struct arena *arena, struct str html, const char *charset);
