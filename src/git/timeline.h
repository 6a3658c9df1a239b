/* The timeline: a commit, its first parent, that one's first parent and so on, with what each
 * changed. It is made for walks over a whole history, and keeps git's memory small.
 *
 * Paths here start at the repository's root. Nothing is ever fetched: what a shallow or partial
 * clone lacks is reported as absent. */
#pragma once

#include "git/repo.h"

/* All zero for none. */
struct object_id {
    unsigned char bytes[20];
};

struct object_ids {
    VEC(struct object_id);
};

/* `hex` is a full id, or NULL for none. */
struct object_id object_id_of(const char *hex);
const char *object_id_text(struct arena *arena, struct object_id id);
bool object_id_is_set(struct object_id id);
bool object_id_equal(struct object_id a, struct object_id b);
bool object_is_present(struct repo *repo, struct object_id id);

/* False when the clone lacks the commit. A root has no parent. */
MUST_USE bool timeline_parent(struct repo *repo, struct object_id commit, struct object_id *out);

struct file_step {
    const char *path;
    struct object_id before; /* none on the side that lacks the file */
    struct object_id after;
    bool had_bytes; /* false for a symlink or a submodule */
    bool has_bytes;
};

struct file_steps {
    VEC(struct file_step);
};

/* The files that differ between two commits, in the order of git's trees. With no `from`, all that
 * `to` has. Fails when the clone lacks a commit or a folder. */
MUST_USE bool timeline_compare(struct arena *arena, struct repo *repo, struct object_id from,
                               struct object_id to, struct file_steps *out, struct error *err);

/* The id of the file or folder at `path` in a commit, or none. */
struct object_id timeline_find(struct repo *repo, struct object_id commit, const char *path);

/* A file's bytes, which last as long as the arena and are followed by a NUL. Empty when there are
 * more than `limit`. False when the clone lacks them. */
MUST_USE bool timeline_read(struct arena *arena, struct repo *repo, struct object_id file,
                            size_t limit, struct str *out);
