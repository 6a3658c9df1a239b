/* Ops: markdown files whose frontmatter declares tools, limits and postconditions from a closed
 * vocabulary, and whose body is the prompt. No code branches on an op's name. */
#pragma once

#include "corpus/snapshot.h"

/* `tools:` what a model may call. */
enum op_tool {
    TOOL_LIST = 1 << 0,
    TOOL_SEARCH = 1 << 1,
    TOOL_READ = 1 << 2,
    TOOL_EDIT = 1 << 3,
    TOOL_CREATE = 1 << 4,
    TOOL_MOVE = 1 << 5,
    TOOL_DELETE = 1 << 6,
    TOOL_FETCH = 1 << 7,
    TOOL_PAPERS = 1 << 8,
    TOOL_CHECK = 1 << 9,
    TOOL_WEB_SEARCH = 1 << 10, /* the provider's own, where it has one */
    TOOL_SOURCE = 1 << 11,     /* the tracked files that the run's pages depend on, and raw/ */
    TOOL_FLAG = 1 << 12,
};

/* `postconditions:` what the gate demands, besides what it demands of every op. */
enum op_postcondition {
    POST_KEEPS_FACTS = 1 << 0,     /* nothing is lost or altered */
    POST_ADDS_NO_FACTS = 1 << 1,   /* nothing is invented */
    POST_SHRINKS = 1 << 2,         /* fewer lines and fewer words */
    POST_UPDATES_FACTS = 1 << 3,   /* a fact may be replaced by one that the evidence holds */
    POST_CITES_SOURCES = 1 << 4,   /* new citations exist, and hold each new figure */
    POST_PAPERS_VERIFIED = 1 << 5, /* new papers are on arXiv, and cited often enough */
    POST_FOLLOWS_SOURCES = 1 << 6, /* changed facts stand in the page's own `sources:` */
};

/* `fixers:` what the built-in maintainer does for this op. With none it cannot run it. */
enum op_fixer {
    FIXER_LINKS = 1 << 0,
    FIXER_ORPHANS = 1 << 1,
    FIXER_FRONTMATTER = 1 << 2,
    FIXER_DUPLICATES = 1 << 3,
    FIXER_NOTES = 1 << 4,   /* writes a note down as it stands */
    FIXER_RENAMES = 1 << 5, /* writes the new name of a path that the code has moved */
};

/* `handles:` the kinds of work that the agenda gives this op, and that its prompt lists. */
enum op_work {
    WORK_FINDINGS = 1 << 0,
    WORK_STALE = 1 << 1,
    WORK_FLAGGED = 1 << 2,
    WORK_DUPLICATES = 1 << 3,
    WORK_UNWRITTEN = 1 << 4,
    WORK_MISSED = 1 << 5,
    WORK_AGE = 1 << 6,
    WORK_FOLLOWED = 1 << 7, /* the policy's `follow` */
    WORK_TOPICS = 1 << 8,   /* the policy's `topics` */
    WORK_NOTED = 1 << 9,    /* readers' notes */
    WORK_RENAMED = 1 << 10, /* a path in a page's text, which the code has moved */
    WORK_LOST = 1 << 11,    /* only for a person: no op handles it */
};

/* One of `steps:`, written `lint`, `{op: lint, maintainer: builtin}` or `{from: agenda}`. */
struct op_step {
    const char *op; /* NULL: the op at the top of the agenda */
    bool builtin;   /* run by the built-in maintainer, whichever the user chose */
};

struct op {
    const char *name;
    const char *description;
    const char *prompt;
    long version;
    unsigned tools;
    unsigned postconditions;
    unsigned fixers;
    unsigned handles;
    long min_files; /* a change to fewer is held; for all these limits, 0 is none */
    long max_files; /* a change to more is rejected */
    long max_papers;
    long max_targets; /* agenda items for one run */
    long max_turns;
    bool confirms; /* "still right" is a result, committed as a journal entry */
    struct {
        VEC(struct op_step);
    } steps; /* a composite op has these and nothing else */
};

struct ops {
    VEC(struct op);
    const char *conventions; /* ops/_conventions.md, then the wiki's _meta/conventions.md */
};

/* The bundled ops, and those of the snapshot's _meta/ops/, which override by name. */
MUST_USE bool ops_load(struct arena *arena, const struct snapshot *snapshot, struct ops *out,
                       struct error *err);

/* An unknown name fails with the nearest known one. */
MUST_USE bool ops_find(const struct ops *ops, const char *name, const struct op **out,
                       struct error *err);

/* One piece of work: a line of the agenda, and a target of a run. */
struct task {
    const char *op;
    enum op_work work;
    const char *path;   /* "" when it concerns the whole wiki */
    const char *reason; /* one line */
    const char *detail; /* for the maintainer (a source's diff, a reader's note), or NULL */
    const char *cause;  /* stays the same for as long as the work does */
    const char *waits;  /* why no background run should take it now, or NULL */
    bool answered;      /* a maintainer found nothing to do; only `run --again` takes it */
    bool slight;        /* it ranks below all other kinds of work */
    bool warns;         /* readers are warned of it */
    double score;
};

struct tasks {
    VEC(struct task);
};
