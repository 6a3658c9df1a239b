/* Results as plain text, made for a context window: nothing is said twice. */
#pragma once

#include "read/consult/reading.h"
#include "search/search.h"

/* The parts of a hit, each on one line, for a caller that styles them. Absent ones are "". */
struct hit_parts {
    const char *origin;  /* "ops/deploy.md:41" */
    const char *heading; /* "Deploy > Rollback" */
    const char *trust;   /* " (2026-01-05, established)" */
    const char *stale;   /* "STALE: why" */
    const char *summary;
};

struct hit_parts hit_parts(struct arena *arena, const struct hit *hit);

/* What to say after the hits; "" when they are good. */
const char *hits_remark(const struct hits *hits);

/* Says that the query was corrected; "" when it was not. */
const char *hits_correction(struct arena *arena, const struct hits *hits);

struct str hits_describe(struct arena *arena, const struct hits *hits);
struct str reading_describe(struct arena *arena, const struct reading *reading);
