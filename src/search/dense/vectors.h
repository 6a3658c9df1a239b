/* Keeps the passages' vectors in SQLite, by a hash of their text, so that a passage is embedded
 * again only when its text changes. A file that cannot be used only costs that time. */
#pragma once

#include "search/dense/embed.h"
#include "search/dense/passages.h"

/* A server may swap its model and keep the name, so a model is known by its vector for this. */
#define PROBE_TEXT "Which model is this?"

struct vector_source {
    struct embedder *embedder;
    const float *probe; /* its vector for PROBE_TEXT */
    const char *file;   /* or NULL */
    void (*progress)(const char *label, size_t done, size_t total);
};

/* Gives each passage its vector, and forgets the vectors of all other texts. What was embedded
 * before a failure is kept. */
MUST_USE bool vectors_fill(struct arena *arena, const struct vector_source *source,
                           struct passages *passages, struct error *err);
