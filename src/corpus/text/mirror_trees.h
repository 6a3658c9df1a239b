/* Parallel trees: folders that hold the same pages for another version, language or site.
 *
 * Their pages are alike on purpose, so none is a duplicate of, or a stand-in for, its twin. */
#pragma once

#include "corpus/snapshot.h"

struct trees;

struct trees *trees_new(struct arena *arena, const struct snapshot *snapshot);

/* True when the paths lie in different parallel trees. Neither has to exist. */
bool trees_apart(struct trees *trees, const char *a, const char *b);
