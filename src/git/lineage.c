#include "git/lineage.h"

#include "corpus/page/page.h"
#include "git/tree.h"

enum {
    MAX_PARENTS = 16
};

static const char *version_id(struct arena *arena, struct version version)
{
    return version_exists(version) && version.mode != GIT_FILEMODE_TREE
               ? id_text(arena, &version.id)
               : NULL;
}

bool lineage_compare(struct arena *arena, struct repo *repo, const char *from, const char *to,
                     const char *path, struct deltas *out, struct error *err)
{
    AUTO(git_tree) before = NULL;
    AUTO(git_tree) after = NULL;
    struct differences found = {0};

    if (!tree_open(repo, from, &before, err) || !tree_open(repo, to, &after, err))
        return false;
    PUSH(arena, &found, (struct difference){path, tree_find(before, path), tree_find(after, path)});
    if (!tree_compare(arena, repo, before, after, path, &found, err))
        return false;

    *out = (struct deltas){0};
    EACH (file, &found) {
        struct delta delta = {file->path, version_id(arena, file->before),
                              version_id(arena, file->after)};
        if (!text_equal(delta.before, delta.after))
            PUSH(arena, out, delta);
    }
    return true;
}

bool lineage_has(struct repo *repo, const char *commit, const char *path)
{
    AUTO(git_tree) tree = NULL;
    struct error absent;

    return tree_open(repo, commit, &tree, &absent) && version_exists(tree_find(tree, path));
}

/* One file that is being followed back. */
struct thread {
    const char *path;
    git_oid id;
    struct lineage *lineage;
};

/* The files that are followed back together from one commit, along first parents. A file leaves
 * for a strand of its own where a merge took it from another parent. */
struct strand {
    git_oid commit;
    struct map threads; /* by path; NULL for one that has left */
    size_t count;
};

struct trace {
    struct arena *arena;
    struct repo *repo;
    const struct lineage_query *query;
    struct error *err;
    VEC(struct strand *); /* still to follow */
    struct map forked;    /* so that criss-cross merges are followed once */
};

/* One commit and those of its parents that this clone has. */
struct walked_commit {
    git_commit *commit;
    git_tree *tree;
    const char *name;
    size_t count;
    git_commit *parents[MAX_PARENTS];
    git_tree *trees[MAX_PARENTS];
    struct strand *forks[MAX_PARENTS];
};

static void step_release(struct walked_commit *step)
{
    git_commit_free(step->commit);
    git_tree_free(step->tree);
    for (size_t i = 0; i < MAX_PARENTS; i++) {
        git_commit_free(step->parents[i]);
        git_tree_free(step->trees[i]);
    }
}

static bool open_parents(struct trace *trace, struct walked_commit *step)
{
    for (size_t i = 0; i < size_min(git_commit_parentcount(step->commit), MAX_PARENTS); i++) {
        if (git_commit_parent(&step->parents[step->count], step->commit, (unsigned)i) < 0)
            continue;
        if (git_commit_tree(&step->trees[step->count], step->parents[step->count]) < 0)
            return FAIL_GIT(trace->err, "cannot read the history of the wiki");
        step->count++;
    }
    return true;
}

static void step_to_parent(struct walked_commit *step)
{
    struct walked_commit next = {.commit = step->parents[0], .tree = step->trees[0]};

    step->parents[0] = NULL;
    step->trees[0] = NULL;
    step_release(step);
    *step = next;
}

static struct strand *new_strand(struct trace *trace, const git_commit *commit)
{
    struct strand *strand = NEW(trace->arena, struct strand);

    *strand = (struct strand){.commit = *git_commit_id(commit), .threads = {.arena = trace->arena}};
    PUSH(trace->arena, trace, strand);
    return strand;
}

static void add_thread(struct trace *trace, struct strand *strand, struct thread thread)
{
    struct thread *kept = NEW(trace->arena, struct thread);

    *kept = thread;
    strand->count += map_get(&strand->threads, str_of(thread.path)) == NULL;
    map_put(&strand->threads, str_of(thread.path), kept);
}

static const char *step_name(struct trace *trace, struct walked_commit *step)
{
    if (!step->name)
        step->name = id_text(trace->arena, git_commit_id(step->commit));
    return step->name;
}

static void note(struct trace *trace, struct walked_commit *step, const struct thread *thread,
                 struct revisions *revisions, bool same_content)
{
    PUSH(trace->arena, revisions,
         (struct revision){step_name(trace, step), git_commit_time(step->commit), thread->path,
                           id_text(trace->arena, &thread->id), same_content});
}

static void fork_thread(struct trace *trace, struct walked_commit *step, size_t parent,
                        struct thread thread)
{
    const char *place = text_format(trace->arena, "%p %s", (void *)thread.lineage,
                                    git_oid_tostr_s(git_commit_id(step->parents[parent])));

    if (!map_add(&trace->forked, str_of(place)))
        return;
    if (!step->forks[parent])
        step->forks[parent] = new_strand(trace, step->parents[parent]);
    add_thread(trace, step->forks[parent], thread);
}

/* Follows a file into the side that a merge took it from, or into each side whose edits the merge
 * joined. False when the merge made an edit of its own. */
static bool cross_merge(struct trace *trace, struct walked_commit *step,
                        const struct thread *thread)
{
    struct version versions[MAX_PARENTS] = {0};
    bool joined = false;

    for (size_t i = 0; i < step->count; i++) {
        versions[i] = tree_find(step->trees[i], thread->path);
        if (git_oid_equal(&versions[i].id, &thread->id)) {
            fork_thread(trace, step, i, *thread);
            return true;
        }
        joined |= version_exists(versions[0]) && version_exists(versions[i]) &&
                  !git_oid_equal(&versions[0].id, &versions[i].id);
    }
    for (size_t i = 0; joined && i < step->count; i++) {
        if (version_exists(versions[i]))
            fork_thread(trace, step, i,
                        (struct thread){thread->path, versions[i].id, thread->lineage});
    }
    return joined;
}

static struct str id_bytes(const git_oid *id)
{
    return (struct str){(const char *)id->id, sizeof id->id};
}

static bool passes(struct trace *trace, struct walked_commit *step, const char *path)
{
    const struct lineage_query *query = trace->query;

    return query->passes &&
           query->passes(query->context, step_name(trace, step),
                         id_text(trace->arena, git_commit_id(step->parents[0])), path);
}

/* What a version has in common with those that count as the same: its content hash, or else its id.
 */
static struct str likeness(struct trace *trace, struct arena *arena, const char *path,
                           const struct version *version)
{
    const struct lineage_query *query = trace->query;
    AUTO_ARENA struct arena *scratch = arena_new();
    struct error unreadable;
    struct str text;

    if (!query->content_hash || !path_is_page(path_name(path)) ||
        !version_read(scratch, trace->repo, path, *version, &text, &unreadable) || !text.ptr ||
        text.len > PAGE_MAX_BYTES)
        return id_bytes(&version->id);

    uint64_t *hash = NEW(arena, uint64_t);

    *hash = query->content_hash(query->context, path, text);
    return (struct str){(const char *)hash, sizeof *hash};
}

/* The files that one commit deleted, of which each may be one that it added. */
struct deletions {
    VEC(const struct difference *);
    struct map by_id; /* both give a place in the list, which is NULL once it is taken */
    struct map by_likeness;
};

static const struct difference *take_former(struct trace *trace, struct deletions *deletions,
                                            const struct difference *added)
{
    struct arena *arena = deletions->by_id.arena;
    const struct difference **slot = map_get(&deletions->by_id, id_bytes(&added->after.id));

    if (!slot && deletions->count > 0) {
        if (deletions->by_likeness.count == 0) {
            EACH (file, deletions) {
                if (*file)
                    map_put(&deletions->by_likeness,
                            likeness(trace, arena, (*file)->path, &(*file)->before), file);
            }
        }
        slot = map_get(&deletions->by_likeness, likeness(trace, arena, added->path, &added->after));
    }

    const struct difference *former = slot ? *slot : NULL;

    if (slot)
        *slot = NULL;
    return former;
}

/* The file as the parent had it, when this commit's change to it does not count; else NULL. */
static const struct difference *look_behind(struct trace *trace, struct walked_commit *step,
                                            const struct thread *thread,
                                            const struct difference *file,
                                            struct deletions *deletions)
{
    struct arena *arena = deletions->by_id.arena;

    if (!version_exists(file->before)) {
        file = take_former(trace, deletions, file);
    } else if (passes(trace, step, thread->path)) {
        note(trace, step, thread, &thread->lineage->passed, false);
        return file;
    } else if (!str_equal(likeness(trace, arena, file->path, &file->before),
                          likeness(trace, arena, file->path, &file->after))) {
        return NULL;
    }
    if (file && !git_oid_equal(&file->before.id, &thread->id))
        note(trace, step, thread, &thread->lineage->passed, true);
    return file;
}

/* Decides where each file that this commit changed goes on, if anywhere. */
static void route(struct trace *trace, struct walked_commit *step, struct strand *strand,
                  const struct differences *changes, struct arena *scratch)
{
    struct deletions deletions = {.by_id = {.arena = scratch}, .by_likeness = {.arena = scratch}};

    EACH (file, changes) {
        if (!version_exists(file->after))
            PUSH(scratch, &deletions, file);
    }
    EACH (file, &deletions)
        map_put(&deletions.by_id, id_bytes(&(*file)->before.id), file);
    EACH (file, changes) {
        const struct thread *thread =
            version_exists(file->after) ? map_get(&strand->threads, str_of(file->path)) : NULL;
        if (!thread || git_oid_equal(&file->before.id, &file->after.id))
            continue;
        map_put(&strand->threads, str_of(thread->path), NULL);
        strand->count--;
        if (step->count > 1 && cross_merge(trace, step, thread))
            continue;

        const struct difference *former = look_behind(trace, step, thread, file, &deletions);
        if (former)
            add_thread(trace, strand,
                       (struct thread){text_copy(trace->arena, former->path), former->before.id,
                                       thread->lineage});
        else
            note(trace, step, thread, &thread->lineage->origins, false);
    }
}

static bool follow(struct trace *trace, struct strand *strand)
{
    CLEANUP(step_release) struct walked_commit step = {0};

    if (git_commit_lookup(&step.commit, trace->repo->git, &strand->commit) < 0 ||
        git_commit_tree(&step.tree, step.commit) < 0)
        return FAIL_GIT(trace->err, "cannot read the history of the wiki");
    for (; strand->count > 0; step_to_parent(&step)) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct differences changes = {0};

        if (!open_parents(trace, &step))
            return false;
        if (step.count == 0)
            break;
        if (!tree_compare(scratch, trace->repo, step.trees[0], step.tree, trace->query->folder,
                          &changes, trace->err))
            return false;
        route(trace, &step, strand, &changes, scratch);
    }
    size_t cursor = 0;
    for (const struct map_entry *entry; (entry = map_next(&strand->threads, &cursor));) {
        const struct thread *thread = entry->value;
        if (!thread)
            continue;
        note(trace, &step, thread, &thread->lineage->origins, false);
        thread->lineage->cut_short |= git_commit_parentcount(step.commit) > 0;
    }
    return true;
}

bool lineage_trace(struct arena *arena, struct repo *repo, const struct lineage_query *query,
                   struct map *out, struct error *err)
{
    struct trace trace = {arena, repo, query, err, .forked = {.arena = arena}};
    struct map wanted = {.arena = arena};
    struct differences files;
    AUTO(git_commit) tip = NULL;

    if (!commit_open(repo, query->tip, &tip, err) ||
        !commits_compare(arena, repo, NULL, query->tip, query->folder, &files, err))
        return false;
    EACH (path, &query->paths)
        map_add(&wanted, str_of(*path));

    struct strand *first = new_strand(&trace, tip);
    EACH (file, &files) {
        if (map_has(&wanted, str_of(file->path))) {
            struct thread thread = {file->path, file->after.id, NEW(arena, struct lineage)};

            map_put(out, str_of(file->path), thread.lineage);
            add_thread(&trace, first, thread);
        }
    }
    while (trace.count > 0) {
        if (!follow(&trace, trace.items[--trace.count]))
            return false;
    }
    return true;
}
