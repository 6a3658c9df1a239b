/* Finds the wiki, its repository and its local state, without libgit2 and without writing. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#define CONFIG_FILE "_meta/config.yaml"
#define CANARIES_FILE "_meta/canaries.json"
#define QUERIES_FILE "_meta/queries.json"
#define CONVENTIONS_FILE "_meta/conventions.md"
#define OPS_FOLDER "_meta/ops"
#define JOURNAL_FOLDER "_meta/journal"

/* All paths but `prefix` are absolute and free of symlinks. State folders may not exist yet. */
struct wiki {
    const char *root;
    const char *repo_root; /* the work tree; NULL outside git */
    const char *prefix;    /* root from repo_root: "docs", or "" when they are the same */
    const char *git_dir;   /* of this work tree; NULL outside git */
    const char *state_dir; /* shared by the clone's work trees: stamp, lock, run log, demand */
    const char *cache_dir; /* of this work tree, and safe to delete: the search index */
    bool initialised;      /* has _meta/config.yaml */
};

/* Describes the folder `dir`, which must exist. */
MUST_USE bool wiki_at(struct arena *arena, const char *dir, struct wiki *out, struct error *err);

/* `dir` if given, else GROOM_CORPUS, else the nearest wiki from the working directory, else
 * `corpus` in the user's settings. */
MUST_USE bool wiki_find(struct arena *arena, const char *dir, struct wiki *out, struct error *err);

/* The nearest wiki from the folder `start`, when there is exactly one. */
MUST_USE bool wiki_near(struct arena *arena, const char *start, struct wiki *out);

/* `name` inside the state folder. */
const char *wiki_state_path(struct arena *arena, const struct wiki *wiki, const char *name);

/* The URLs in the repository's own git config. None outside git. */
struct strings wiki_remotes(struct arena *arena, const struct wiki *wiki);

/* The publisher's intent record, one for each work tree. A live publisher holds an flock on it,
 * so a record that nobody has locked is an orphan. */
const char *wiki_intent_path(struct arena *arena, const struct wiki *wiki);

/* True for `_meta` and what is in it, in any letter case. */
bool path_is_meta(const char *path);
