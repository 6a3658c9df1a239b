/* The fixers: deterministic edits to a draft. Each splices only its own bytes, keeps line ends
 * and BOM, is idempotent, and changes nothing when it is unsure. */
#pragma once

#include "base/date.h"
#include "corpus/draft.h"
#include "corpus/finding.h"
#include "corpus/past.h"

/* What git knows. Each is asked only when needed, as each is slow. */
struct fix_history {
    void *context;
    const struct past *past;
    /* The wiki on disk, which also has untracked and ignored files; NULL if it cannot be read. */
    const struct snapshot *(*work_tree)(void *context);
    /* Path -> the day of its last change (day_t *). */
    struct map (*last_changes)(void *context, const struct strings *paths);
    /* True when a file that groom does not edit, such as a site's navigation, names the page. */
    bool (*named_elsewhere)(void *context, const char *path);
};

struct fix_context {
    struct draft *draft;
    const struct strings *off_limits; /* pages to leave alone, besides read-only ones; or NULL */
    day_t today;
    const struct findings *findings;   /* of the draft's base; only fix_all() needs them */
    const struct fix_history *history; /* or NULL */
    struct strings notes;              /* out: one line for each thing done */
    struct strings left;               /* out: pages whose links fix_move() could not rewrite */
    const struct snapshot *work_tree;  /* read on first use */
    const struct strings *unlistable;  /* pages to keep out of the index; or NULL */
    struct strings listed;             /* out: pages that were added to the index */
};

/* Runs the fixers in `fixers`, a set of enum op_fixer, on a draft that has no edits yet. */
void fix_all(struct fix_context *context, unsigned fixers);

/* Names, in the findings of dead links, the targets that lint finds without git's history. */
void fix_advise(const struct snapshot *snapshot, struct findings *findings);

/* Lists in the index each page that the draft added and that cannot be reached from it. */
void fix_list_new_pages(struct fix_context *context);

/* The pages whose new entries in the index may have drawn the gate's finding: those on its line,
 * else all. None when it is about another page. */
struct strings fix_entries_behind(const struct fix_context *context, const struct finding *finding);

/* Renames a page and rewrites every link to it and from it, each in its own form. */
MUST_USE bool fix_move(struct fix_context *context, const char *from, const char *to,
                       struct error *err);
