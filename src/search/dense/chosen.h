/* The retriever that the user's settings choose for `brief` and MCP. */
#pragma once

#include "config/wiki.h"
#include "search/search.h"

/* False when that is BM25, or when the embeddings cannot be had. */
bool dense_retrieve_chosen(struct arena *arena, const struct wiki *wiki,
                           struct search_index *keywords, const struct search_query *query,
                           struct hits *out);
