/* Turns texts into vectors through an OpenAI-compatible embeddings endpoint. */
#pragma once

#include "base/error.h"
#include "config/settings.h"

struct embedder {
    const char *url;
    const char *model; /* or NULL, for a server that has only one */
    const char *key;   /* or NULL */
    size_t dimensions; /* known after the first reply */
};

/* From the settings; `base_url` and `model` override them unless NULL. A key goes only to the
 * host that it was set up for. */
MUST_USE bool embedder_choose(struct arena *arena, const struct settings *settings,
                              const char *base_url, const char *model, struct embedder *out,
                              struct error *err);

/* Sets `vectors[i]`, of length 1, for each of the texts, none of which may be empty. A text that
 * is too long for the model is embedded in halves. `seconds` limits each request. */
MUST_USE bool embed(struct arena *arena, struct embedder *embedder, const char *const *texts,
                    size_t count, double seconds, float **vectors, struct error *err);

float vector_dot(const float *a, const float *b, size_t dimensions);
