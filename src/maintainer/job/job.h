/* Maintainers: what edits the draft. None of them decides what is committed. */
#pragma once

#include "config/settings.h"
#include "corpus/past.h"
#include "git/repo.h"
#include "validators/gate.h"

struct usage {
    long input_tokens; /* cached ones included */
    long output_tokens;
    double cost_usd;
    bool cost_unknown; /* tokens were spent at a price that groom does not know */
};

/* A maintainer's report that a page is wrong. */
struct page_flag {
    const char *path;
    const char *note;
};

struct page_flags {
    VEC(struct page_flag);
};

/* One op for one maintainer. */
struct job {
    struct arena *arena;
    const struct wiki *wiki;
    const struct settings *settings;
    struct repo *repo;
    const char *checkpoint;  /* the commit that draft->base holds */
    const struct past *past; /* of that commit */
    const struct op *op;
    const char *conventions;
    struct draft *draft;
    day_t today;
    const struct findings *findings; /* of the checkpoint */
    struct tasks tasks;              /* what to work on; may be empty */
    struct strings off_limits;       /* pages with uncommitted edits */
    struct strings source_files;     /* all that the `source` tool may read */
    struct strings journal;          /* the last entries, a line each, newest first */
    long token_budget;               /* what this run may spend; 0 for no cap */
    double usd_budget;
    const char *trace_path;
    /* The real gate, evidence included, on the draft as it stands. */
    bool (*check)(struct job *job, struct judgement *out, struct error *err);
    /* Records `usage`, so that it counts even if this process is killed. May be NULL. */
    void (*spent)(struct job *job);
    void *context; /* the caller's */

    /* Filled by the maintainer, also when it fails. */
    const char *summary;
    const char *model;
    struct usage usage;
    struct page_flags flags; /* from the `flag` tool; see remarks.h */
    struct strings outside;  /* paths written beside the scratch copy */
    struct strings denied;   /* files that its own program kept it from; "" for an unnamed one */
    bool postponed;          /* it failed because a service asked to be left alone for now */
};

struct maintainer {
    const char *name;
    bool spends; /* the budget and the back-off apply */
    /* Fails with the cause when it cannot run this op with these settings. Costs nothing. */
    bool (*ready)(const struct settings *settings, const struct op *op, struct error *err);
    /* True reports success; the gate has the last word. */
    bool (*run)(struct job *job, struct error *err);
    /* One question to its model, in a fresh call with no tools. NULL when it has no model. */
    bool (*ask)(struct job *job, const char *system, struct str question, const char **answer,
                struct error *err);
};

extern const struct maintainer builtin_maintainer, command_maintainer, anthropic_maintainer,
    openai_maintainer, claude_maintainer, codex_maintainer;

/* An unknown name fails with the known ones. */
MUST_USE bool maintainer_find(const char *name, const struct maintainer **out, struct error *err);
