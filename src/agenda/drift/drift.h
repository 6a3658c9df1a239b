/* Drift: paths, names, flags and keys that a page still teaches and that the code has lost.
 *
 * It needs no model and nothing declared. A name is lost when the code once had it, outside
 * comments, and has it no more. It is reported only if the page had it at that time, and does not
 * speak of it as a thing of the past. A shallow or partial clone gives fewer findings, and notes
 * that say so. */
#pragma once

#include "agenda/drift/census.h"
#include "corpus/finding.h"

/* Paths are from the wiki's root. */
struct drift {
    const char *page;
    const char *subject; /* as the page has it */
    const int *lines;    /* each that teaches it, in order; at least one */
    size_t line_count;
    bool certain; /* sure enough to warn readers */
    bool is_path;
    const char *removed_by;  /* the commit; NULL for a change that is not committed */
    const char *summary;     /* the first line of its message */
    const char *file;        /* one that had the name until then, or was at the path */
    const char *replacement; /* what to write in place of the subject, or NULL */
};

/* By page and line, one for each page and subject. */
struct drifts {
    VEC(struct drift);
    struct strings notes; /* what narrowed the search */
};

struct drift_input {
    const struct wiki *wiki;
    struct repo *repo;
    const char *commit;              /* the code; NULL before the first commit */
    const struct snapshot *snapshot; /* the pages and the dismissals, from git or from the disk */
    census_progress *progress;       /* may be NULL */
};

/* The first call in a clone walks its history. Later ones read only the new commits. */
MUST_USE bool drift_find(struct arena *arena, const struct drift_input *input, struct drifts *out,
                         struct error *err);

/* What a change removes from the code while a page still teaches it. The snapshot is the wiki
 * after the change, and `input->commit` is not used. No history is walked. */
MUST_USE bool drift_of_change(struct arena *arena, const struct drift_input *input,
                              const struct changeset *change, struct drifts *out,
                              struct error *err);

/* With the rule code.gone. */
struct finding drift_finding(struct arena *arena, const struct drift *drift);

/* An array of findings, each with `certain`, `removed_by` and `replacement` too. */
json_t *drifts_to_json(struct arena *arena, const struct drifts *drifts);
