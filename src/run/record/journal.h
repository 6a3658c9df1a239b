/* The journal: one small file in _meta/journal/ for each committed run, shared by every clone. */
#pragma once

#include "corpus/snapshot.h"
#include "run/record/run_record.h"

/* A page that a run removed, and the pages that held its text afterwards. */
struct removal {
    const char *path;
    struct strings kept_in;
};

struct removals {
    VEC(struct removal);
};

struct journal_entry {
    const char *path;
    const char *id;
    const char *op;
    int64_t time;
    const char *checkpoint;
    const char *summary;
    struct strings changed;
    struct strings confirmed; /* pages checked against their sources as of `checkpoint` */
    const char *maintainer;
    const char *model; /* or NULL */
    double cost_usd;
    const char *undoes;      /* the id of the run that this one reverted, or NULL */
    struct strings declined; /* the fingerprints of the edits that it reverted */
    struct removals removed;
    json_t *edits; /* as git/own_edits.h records them; NULL in the entries of the first release */
};

struct journal {
    VEC(struct journal_entry);
};

/* Newest first. An entry that cannot be read is skipped. */
struct journal journal_read(struct arena *arena, const struct snapshot *snapshot);

MUST_USE bool journal_parse(struct arena *arena, const char *path, struct str bytes,
                            struct journal_entry *out);

const char *journal_path(struct arena *arena, const char *id);

/* The file that records `run`, to be committed with it. */
struct edit journal_write(struct arena *arena, const struct run *run,
                          const struct removals *removed, json_t *edits);

/* What an entry tells of its run, which lacks its commit. */
struct run journal_run(struct arena *arena, const struct journal_entry *entry);
