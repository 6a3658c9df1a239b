/* The walks here go from parent to parent, because libgit2's own fail in a shallow clone. */
#include "git/history.h"

#include "git/past_memo.h"

#include "base/path.h"
#include "git/tree.h"

#include <errno.h>

enum {
    MAX_RENAME_COMMITS = 5000,
    MAX_SIMILAR_FILES = 400, /* in one commit; past it only identical files count as renamed */
};

bool history_read(struct arena *arena, struct repo *repo, const char *commit, const char *path,
                  struct str *out, struct error *err)
{
    AUTO(git_tree) tree = NULL;

    if (!tree_open(repo, commit, &tree, err))
        return false;

    struct version version = tree_find(tree, path_in_repo(arena, repo, path));

    if (version_is_file(version))
        return version_read(arena, repo, path, version, out, err);
    errno = ENOENT;
    return FAIL_ERRNO(err, "cannot read %s in the commit %.12s", path, commit);
}

bool repo_contains(struct repo *repo, const char *tip, const char *commit)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct map seen = {.arena = arena};
    struct strings queue = {0};
    struct error ignored;

    PUSH(arena, &queue, tip);
    for (size_t next = 0; next < queue.count; next++) {
        AUTO(git_commit) opened = NULL;

        if (text_equal(queue.items[next], commit))
            return true;
        if (!commit_open(repo, queue.items[next], &opened, &ignored))
            continue;
        for (unsigned i = 0; i < git_commit_parentcount(opened); i++) {
            const char *parent = id_text(arena, git_commit_parent_id(opened, i));

            if (map_add(&seen, str_of(parent)))
                PUSH(arena, &queue, parent);
        }
    }
    return false;
}

/* The files that one commit added or removed; none unless it did both. */
static struct strings rename_candidates(struct arena *arena, const struct differences *files)
{
    struct strings paths = {0};
    size_t removed = 0;

    EACH (file, files) {
        if (version_exists(file->before) != version_exists(file->after))
            PUSH(arena, &paths, file->path);
        removed += !version_exists(file->after);
    }
    return removed > 0 && removed < paths.count ? paths : (struct strings){0};
}

/* NULL when blobs that the comparison needs were never fetched. */
static git_diff *find_renames(struct repo *repo, git_tree *before, git_tree *after,
                              const struct strings *paths)
{
    git_diff_options options = {
        .version = GIT_DIFF_OPTIONS_VERSION,
        .flags = GIT_DIFF_DISABLE_PATHSPEC_MATCH,
        .pathspec = {(char **)paths->items, paths->count},
    };
    git_diff_find_options find = {
        .version = GIT_DIFF_FIND_OPTIONS_VERSION,
        .flags = GIT_DIFF_FIND_RENAMES,
        .rename_limit = paths->count,
    };
    git_diff *diff = NULL;

    if (paths->count > MAX_SIMILAR_FILES)
        find.flags |= GIT_DIFF_FIND_EXACT_MATCH_ONLY;
    if (git_diff_tree_to_tree(&diff, repo->git, before, after, &options) == 0 &&
        git_diff_find_similar(diff, &find) == 0)
        return diff;
    git_diff_free(diff);
    return NULL;
}

/* Later commits were seen first, so `out` already knows where each new name went. */
static void record_renames(struct arena *arena, struct repo *repo, git_diff *diff, struct map *out)
{
    for (size_t i = 0; diff && i < git_diff_num_deltas(diff); i++) {
        const git_diff_delta *delta = git_diff_get_delta(diff, i);

        if (delta->status != GIT_DELTA_RENAMED)
            continue;

        const char *from = path_in_wiki(arena, repo, delta->old_file.path);
        const char *to = path_in_wiki(arena, repo, delta->new_file.path);
        const char *later = map_get(out, str_of(to));

        if (!map_has(out, str_of(from)))
            map_put(out, str_of(from), later ? later : to);
    }
}

struct map history_renames(struct arena *arena, struct repo *repo, const char *commit)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    AUTO(git_tree) before = NULL;
    AUTO(git_tree) after = NULL;
    struct map renames = {.arena = arena};
    struct differences files = {0};
    struct commit_info info;
    struct error unfetched;

    if (!repo_commit_info(scratch, repo, commit, &info, &unfetched) ||
        !tree_open(repo, commit, &after, &unfetched) ||
        !tree_open(repo, info.parent, &before, &unfetched) ||
        !tree_compare(scratch, repo, before, after, "", &files, &unfetched))
        return renames;

    struct strings paths = rename_candidates(scratch, &files);
    AUTO(git_diff) diff = paths.count ? find_renames(repo, before, after, &paths) : NULL;

    for (size_t i = 0; diff && i < git_diff_num_deltas(diff); i++) {
        const git_diff_delta *delta = git_diff_get_delta(diff, i);

        if (delta->status == GIT_DELTA_RENAMED)
            map_put(&renames, str_of(text_copy(arena, delta->old_file.path)),
                    text_copy(arena, delta->new_file.path));
    }
    return renames;
}

struct history {
    struct arena *arena;
    struct repo *repo;
    const struct snapshot *now;
    struct past past;
    struct past_changes changes;
};

static void record_files(struct history *history, const struct differences *files,
                         const char *parent)
{
    struct past_changes *changes = &history->changes;
    const char *prefix = history->repo->wiki.prefix;

    EACH (file, files) {
        bool went = !version_exists(file->after);

        if (!version_exists(file->before) ||
            !(went || path_inside(prefix, file->path) || path_is_page(path_name(file->path))))
            continue;

        const char *path = path_in_wiki(history->arena, history->repo, file->path);

        if (!went)
            strings_map_add(&changes->edited, path, parent);
        else if (!map_has(&changes->removed, str_of(path)))
            map_put(&changes->removed, str_of(path), parent);
    }
}

static void record_uncommitted_removals(struct history *history)
{
    const char *prefix = history->repo->wiki.prefix;
    struct differences listed = {0};
    struct error ignored;

    if (!commits_compare(history->arena, history->repo, NULL, history->past.commit, prefix, &listed,
                         &ignored))
        return;
    EACH (file, &listed) {
        const char *path = path_inside(prefix, file->path);

        if (snapshot_kind(history->now, path) == FILE_ABSENT)
            map_put(&history->changes.removed, str_of(path), history->past.commit);
    }
}

/* Records what one commit did. Returns its parent, or NULL where the history ends. */
static const char *record_commit(struct history *history, const char *commit)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    AUTO(git_tree) before = NULL;
    AUTO(git_tree) after = NULL;
    struct repo *repo = history->repo;
    struct differences files = {0};
    struct commit_info info;
    struct error unfetched;

    if (!repo_commit_info(scratch, repo, commit, &info, &unfetched) || !info.parent)
        return NULL;
    if (!tree_open(repo, commit, &after, &unfetched) ||
        !tree_open(repo, info.parent, &before, &unfetched) ||
        !tree_compare(scratch, repo, before, after, "", &files, &unfetched))
        return NULL;

    struct strings paths = rename_candidates(scratch, &files);
    AUTO(git_diff) diff = paths.count ? find_renames(repo, before, after, &paths) : NULL;
    const char *parent = text_copy(history->arena, info.parent);

    record_renames(history->arena, repo, diff, &history->changes.renamed);
    record_files(history, &files, parent);
    return parent;
}

static const struct past_changes *past_changes(void *context)
{
    struct history *history = context;
    struct arena *arena = history->arena;
    const char *commit = history->past.commit;

    if (history->changes.renamed.arena)
        return &history->changes;
    history->changes = (struct past_changes){{arena}, {arena}, {arena}};
    if (past_recall(arena, history->now, commit, &history->changes))
        return &history->changes;
    record_uncommitted_removals(history);
    for (int depth = 0; commit && depth < MAX_RENAME_COMMITS; depth++)
        commit = record_commit(history, commit);
    past_keep(history->now, history->past.commit, &history->changes);
    return &history->changes;
}

static bool past_read(void *context, const char *commit, const char *path, struct str *out)
{
    const struct history *history = context;
    struct error absent;

    return history_read(history->arena, history->repo, commit, path, out, &absent);
}

const struct past *history_past(struct arena *arena, struct repo *repo, const char *commit,
                                const struct snapshot *now)
{
    struct history *history = NEW(arena, struct history);

    *history = (struct history){arena, repo, now, {history, commit, past_changes, past_read}};
    return &history->past;
}

const struct past *history_of_wiki(struct arena *arena, const struct wiki *wiki,
                                   const struct snapshot *now)
{
    struct repo *repo;
    const char *head;
    struct error unreadable;

    if (!repo_open(arena, wiki, &repo, &unreadable) ||
        !repo_head(arena, repo, &head, &unreadable) || !head)
        return NULL;
    return history_past(arena, repo, head, now);
}
