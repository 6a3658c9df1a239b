/* Findings: one shape for people, models and fixers. */
#pragma once

#include "base/json.h"

enum severity {
    SEVERITY_OFF,
    SEVERITY_WARNING,
    SEVERITY_HOLD, /* from the gate only: not shown to be safe. A warning in JSON, with "hold" */
    SEVERITY_ERROR,
};

/* What a second opinion said of a doubt. A later one in this list outweighs an earlier. */
enum opinion {
    OPINION_NONE,
    OPINION_SOUND,
    OPINION_UNSOUND,
};

/* Lines of a source, or a commit's message, that bear on a finding. */
struct excerpt {
    const char *source;
    const char *text;
};

struct excerpts {
    VEC(struct excerpt);
};

/* A finding's identity is its rule, path and subject. No string is NULL, unless it says so. */
struct finding {
    const char *rule;
    enum severity severity;
    const char *path;
    int line; /* from 1 */
    const char *subject;
    const char *message;
    const char *fix;
    bool suggests; /* `fix` names a likely target for a dead link */

    /* Of a hold from the gate; see validators/doubts.h. */
    struct excerpts evidence;
    const char *doubt; /* the key of its content, if a second opinion may decide it; else NULL */
    enum opinion opinion;
    const char *why;  /* the opinion's reason, or why none was had; NULL if none was sought */
    const char *edit; /* in a held run, the id of the edit that it is about; or NULL */

    /* Of a dead link on a page. None of these is stored; see fix/proof.h. */
    const struct link *link;
    const struct target *target;
    bool doubted; /* it may work where the wiki is served */
    bool folded;  /* a `link.form` finding stands for it, so it is neither shown nor counted */
};

/* struct findings found = {.arena = arena}; */
struct findings {
    struct arena *arena;
    VEC(struct finding);
};

/* The strings must outlive the list. NULL becomes "", and a missing line 1. */
void findings_add(struct findings *findings, struct finding finding);
size_t findings_count(const struct findings *findings, enum severity severity);

/* All but the folded ones. */
struct findings findings_shown(const struct findings *findings);

/* Makes `target`, as the link would write it, the fix of a link's finding. */
void finding_suggest(struct arena *arena, struct finding *finding, const char *target);

/* By path, line, rule and subject. */
void findings_sort(struct findings *findings);

/* "path:line: severity: rule: message\n  fix: ...\n", with any second opinion. */
void finding_describe(struct buf *out, const struct finding *finding);
const char *severity_name(enum severity severity);

json_t *findings_to_json(const struct findings *findings);
struct findings findings_from_json(struct arena *arena, const json_t *array);
