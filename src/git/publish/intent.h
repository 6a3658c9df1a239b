/* The intent record: what a publish is about to do, on disk before it does any of it.
 *
 * The publisher holds an flock on the record, so one that nobody has locked is an orphan. Beside
 * it is a folder for the next index, the next value of the branch and the slots (see slot.h). */
#pragma once

#include "git/tree.h"

#include <signal.h>

/* One file's part in a publish. */
struct publish_step {
    const char *path;
    struct version before;
    struct version after;
    bool on_disk;  /* false for a file that a sparse checkout leaves out */
    bool in_index; /* false only when recovery finds the user's own version staged */
    const char *file;
    const char *slot;
};

struct intent {
    struct arena *arena;
    struct repo *repo;
    const char *branch;
    const char *commit;
    const char *slots_in_tree; /* their folder when it cannot be in the git directory; else "" */
    struct {
        VEC(struct publish_step);
    } steps;

    int record;       /* locked */
    sigset_t signals; /* the mask from before the record was opened */
    const char *folder;
    const char *slots;
    const char *old_index;
    const char *next_index;
    /* Exists from just before the first file is swapped until it becomes the branch. So while it
     * is there the publish has to be undone, and otherwise there is only clearing up to do. */
    const char *next_ref;
};

/* Closed with the arena, which leaves the record an orphan unless it was cleared. While the record
 * is open, Ctrl-C and other requests to stop wait. */
struct intent *intent_new(struct arena *arena, struct repo *repo);

void intent_add_step(struct intent *intent, const struct difference *file, bool on_disk);

/* Writes and syncs the record, and creates the folders. */
MUST_USE bool intent_write(struct intent *intent, struct error *err);

/* Locks and reads an orphaned record. With none, `record` stays negative. One that was cut off
 * while being written has no branch: its publisher had done nothing else. */
MUST_USE bool intent_adopt(struct intent *intent, struct error *err);

/* Removes the folders, and then the record. */
MUST_USE bool intent_clear(struct intent *intent, struct error *err);
