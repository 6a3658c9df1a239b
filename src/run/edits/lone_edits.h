/* Lone edits: a change split into the edits that can stand alone.
 *
 * A move is one edit, as is a deletion with the text that replaces it, or a new page with the
 * links to it. The split depends only on the change, and making all the edits gives the change.
 * A choice of edits is an array with one bool for each. */
#pragma once

#include "corpus/finding.h"
#include "run/edits/hunks.h"

#define NO_EDIT SIZE_MAX

struct lone_edit {
    const char *id;   /* from its pages and its text, so it stays when others are decided */
    const char *path; /* where it starts */
    int line;
    struct strings paths;
};

struct lone_edits {
    VEC(struct lone_edit); /* by path, then by line */
    const struct change *change;
    struct hunks hunks;
    size_t *owners; /* for each hunk, the index of its edit; NO_EDIT for a HUNK_DATE */
};

struct lone_edits lone_edits_of(struct arena *arena, const struct change *change);

/* A choice of all the edits, or of none. */
bool *choice_new(struct arena *arena, const struct lone_edits *edits, bool all);
bool *choice_copy(struct arena *arena, const struct lone_edits *edits, const bool *chosen);
bool *choice_inverse(struct arena *arena, const struct lone_edits *edits, const bool *chosen);
size_t choice_count(const struct lone_edits *edits, const bool *chosen);
bool choice_touches(const struct lone_edits *edits, const bool *chosen, const char *path);

/* The chosen edits, made to the wiki before the change. A page gets its new `updated` date only
 * with all its edits. */
struct draft *lone_edits_make(struct arena *arena, const struct lone_edits *edits,
                              const bool *chosen);

/* What remains to do in `wiki`, where some of the edits have been made. */
struct draft *lone_edits_rest(struct arena *arena, const struct lone_edits *edits,
                              const struct snapshot *wiki);

/* Leaves out the edits that speak of others which are not chosen: frontmatter speaks of its whole
 * page, and a log's entry of the whole change. */
void choice_drop_premature(const struct lone_edits *edits, bool *chosen);

/* The edit at the line of a finding that the gate made about the `chosen` ones, or NO_EDIT. */
size_t lone_edit_at(const struct lone_edits *edits, const bool *chosen,
                    const struct finding *finding);

/* By its id, which may be NULL; NO_EDIT when there is none. */
size_t lone_edit_named(const struct lone_edits *edits, const char *id);

/* Gives each finding about the whole change the id of its edit, unless it names one already. */
void lone_edits_label(const struct lone_edits *edits, struct findings *findings);

/* One edit, as a unified diff. */
struct str lone_edit_diff(struct arena *arena, const struct lone_edits *edits, size_t index);
