#include "agenda/drift/census.h"

#include "agenda/drift/census_cache.h"
#include "agenda/drift/old_files.h"
#include "base/parallel.h"
#include "base/path.h"

enum {
    FIRST_CAPACITY = 1 << 12,
    MAX_HISTORY_NAMES = 3 << 20, /* a table of 64 MB */
    MAX_COMMITS = 50000,
    MAX_FILE_BYTES = 4 << 20,
    MAX_WANTED = 200,
    BATCH_COMMITS = 64,
};

static uint64_t key_of(enum place place, struct str name)
{
    return (str_hash(name) + place * UINT64_C(0x9e3779b97f4a7c15)) | UINT64_C(1) << 63;
}

static struct name_tally *probe(const struct census *census, uint64_t key)
{
    for (size_t at = key;; at++) {
        struct name_tally *tally = &census->tallies[at & (census->capacity - 1)];

        if (!tally->key || tally->key == key)
            return tally;
    }
}

static void enlarge(struct census *census)
{
    const struct name_tally *old = census->tallies;
    size_t old_capacity = census->capacity;

    census->capacity = size_max(FIRST_CAPACITY, old_capacity * 2);
    census->tallies = NEW_ARRAY(census->arena, struct name_tally, census->capacity);
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].key)
            *probe(census, old[i].key) = old[i];
    }
}

static struct name_tally *tally_of(struct census *census, enum place place, struct str name)
{
    if (census->used * 5 >= census->capacity * 4)
        enlarge(census);

    uint64_t key = key_of(place, name);
    struct name_tally *tally = probe(census, key);

    census->used += !tally->key;
    tally->key = key;
    return tally;
}

struct fate census_fate(const struct census *census, enum place place, struct str name)
{
    const struct name_tally *tally = census->capacity ? probe(census, key_of(place, name)) : NULL;

    if (!tally || !tally->key || tally->count > 0)
        return (struct fate){.alive = tally && tally->count > 0};
    if (!tally->loss)
        return (struct fate){.forgotten = census->rewound};
    return (struct fate){.loss = &census->losses.items[tally->loss - 1], .role = tally->role};
}

/* One side of one file, as it is counted or searched for losses. */
struct visit {
    struct census *census;
    const char *path;
    enum file_part part;
    int sign;        /* when counting */
    size_t position; /* when searching */
    size_t loss;     /* this file's, once it has one */
};

static enum place place_of(const struct visit *visit, const struct code_name *name)
{
    if (visit->part == PART_FOREIGN)
        return PLACE_FOREIGN;
    if (name->in_prose)
        return PLACE_PROSE;
    if (name->is_chain)
        return PLACE_CHAIN;
    return visit->part == PART_PRODUCT ? PLACE_PRODUCT : PLACE_SUPPORT;
}

static void count(struct visit *visit, enum place place, struct str name)
{
    struct name_tally *tally = tally_of(visit->census, place, name);

    if (visit->sign > 0)
        tally->count++;
    else if (tally->count > 0)
        tally->count--;
}

static void count_name(void *context, const struct code_name *name)
{
    enum place place = place_of(context, name);

    count(context, place, name->text);
    if (place != PLACE_SUPPORT || !name_is_exercised(name))
        return;
    count(context, name_is_function(name) ? PLACE_REDEFINED : PLACE_EXERCISED, name->text);
}

/* The latest commit whose old side had the name removed it. Of that commit's files, the one that
 * defined the name is kept. `name` is NULL for a path. */
static void note_loss(struct visit *visit, struct name_tally *tally, const struct code_name *name)
{
    struct census *census = visit->census;

    if (tally->count > 0)
        return;

    const struct loss *known = tally->loss ? &census->losses.items[tally->loss - 1] : NULL;

    if (known && known->position > visit->position)
        return;

    enum name_role role = name ? name_role(name) : ROLE_USED;

    if (known && known->position == visit->position && role <= tally->role)
        return;
    if (!visit->loss) {
        PUSH(census->arena, &census->losses,
             (struct loss){visit->position, text_copy(census->arena, visit->path)});
        visit->loss = census->losses.count;
    }
    tally->loss = visit->loss & 0xfffffff;
    tally->role = role & 0xf;
}

static void note_name(void *context, const struct code_name *name)
{
    struct visit *visit = context;

    if (!name->in_prose && !name->is_chain)
        note_loss(visit, tally_of(visit->census, place_of(visit, name), name->text), name);
}

static void visit_path_part(struct visit *visit, enum place place, struct str part)
{
    if (visit->sign)
        count(visit, place, part);
    else
        note_loss(visit, tally_of(visit->census, place, part), NULL);
}

/* "a/b/c" stands for a, a/b, a/b/c, b, b/c and c. */
static void visit_path(struct visit *visit)
{
    struct str command = visit->part == PART_PRODUCT ? command_of_file(visit->path) : str_of("");

    if (command.len > 0)
        visit_path_part(visit, PLACE_COMMAND, command);
    for (const char *from = visit->path; from; from = strchr(from, '/')) {
        from += *from == '/';
        for (const char *to = from; *to;) {
            to += 1 + strcspn(to + 1, "/");

            visit_path_part(visit, PLACE_PATH, (struct str){from, (size_t)(to - from)});
        }
    }
}

static void want(struct census *census, struct object_id id)
{
    if (census->wanted.count < MAX_WANTED)
        PUSH(census->arena, &census->wanted, id);
}

static bool forget_unread(struct census *census, const char *path)
{
    EACH (file, &census->unread) {
        if (text_equal(file->path, path)) {
            *file = census->unread.items[--census->unread.count];
            return true;
        }
    }
    return false;
}

static void count_file(struct visit visit, struct object_id id, bool has_bytes)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct census *census = visit.census;
    struct str text;

    if (!object_id_is_set(id))
        return;
    visit_path(&visit);
    if (path_is_manifest(visit.path))
        count(&visit, PLACE_MANIFEST, str_of(""));
    if (!has_bytes || visit.part == PART_NONE ||
        (visit.sign < 0 && forget_unread(census, visit.path)))
        return;
    if (timeline_read(scratch, census->repo, id, MAX_FILE_BYTES, &text))
        code_names_scan(visit.path, text, count_name, &visit);
    else if (visit.sign > 0)
        PUSH(census->arena, &census->unread,
             (struct unread_file){text_copy(census->arena, visit.path), id});
}

static struct object_id counted_commit(const struct census *census)
{
    const struct object_ids *commits = &census->commits;

    return commits->count ? commits->items[commits->count - 1] : (struct object_id){0};
}

static bool recount(struct census *census, struct object_id commit, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct file_steps files;

    if (!timeline_compare(scratch, census->repo, counted_commit(census), commit, &files, err))
        return false;
    EACH (file, &files) {
        enum file_part part = file_part_of(file->path);

        count_file((struct visit){census, file->path, part, -1}, file->before, file->had_bytes);
        count_file((struct visit){census, file->path, part, 1}, file->after, file->has_bytes);
    }
    return true;
}

static void search_file(struct census *census, size_t position, const struct old_file *file)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct visit visit = {census, file->step.path, file->part, .position = position};
    struct str text;

    if (!object_id_is_set(file->step.after))
        visit_path(&visit);
    if (old_file_text(scratch, census->repo, file, &text)) {
        code_names_scan(visit.path, text, note_name, &visit);
    } else {
        census->gaps++;
        want(census, file->step.before);
    }
}

/* Commits from the one at `latest` back. */
struct batch {
    struct arena *arena;
    size_t latest;
    VEC(struct old_files);
};

struct walk {
    struct census *census;
    size_t oldest;
    struct batch searched;
    struct batch read;
};

static void read_batch(void *context)
{
    struct walk *walk = context;
    struct batch *batch = &walk->read;
    const struct object_id *commits = walk->census->commits.items;

    for (size_t at = batch->latest; at >= walk->oldest && batch->count < BATCH_COMMITS; at--)
        PUSH(batch->arena, batch,
             old_files_of(batch->arena, walk->census->repo, commits[at - 1], commits[at]));
}

static void search_batch(void *context)
{
    const struct walk *walk = context;

    for (size_t i = 0; i < walk->searched.count; i++) {
        walk->census->gaps += walk->searched.items[i].absent;
        EACH (file, &walk->searched.items[i])
            search_file(walk->census, walk->searched.latest - i, file);
    }
}

/* Forgets what the commits from `position` on removed. */
static void rewind_to(struct census *census, size_t position)
{
    for (size_t i = 0; i < census->capacity; i++) {
        struct name_tally *tally = &census->tallies[i];

        if (tally->loss && census->losses.items[tally->loss - 1].position >= position)
            tally->loss = 0;
    }
    census->commits.count = position;
    census->rewound = true;
}

static struct str id_key(const struct object_id *id)
{
    return (struct str){(const char *)id->bytes, sizeof id->bytes};
}

/* Makes `commits` end at `commit`, and returns how many of them stayed. */
static size_t extend_commits(struct census *census, struct object_id commit)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map walked = {.arena = scratch};
    struct object_ids added = {0};
    const struct object_id *shared;
    bool shallow = false;

    EACH (known, &census->commits)
        map_put(&walked, id_key(known), known);
    while (!(shared = map_get(&walked, id_key(&commit))) && object_id_is_set(commit) &&
           added.count < MAX_COMMITS) {
        struct object_id parent;

        if ((shallow = !timeline_parent(census->repo, commit, &parent)))
            break;
        PUSH(scratch, &added, commit);
        commit = parent;
    }

    size_t kept = shared ? (size_t)(shared - census->commits.items) + 1 : 0;

    if (!shared) {
        census->shallow = shallow;
        census->cut = added.count == MAX_COMMITS;
    }
    if (shallow)
        want(census, commit);
    if (kept < census->commits.count)
        rewind_to(census, kept);
    while (added.count > 0)
        PUSH(census->arena, &census->commits, added.items[--added.count]);
    return kept;
}

static void search_history(struct census *census, struct object_id commit,
                           census_progress *progress)
{
    size_t oldest = size_max(extend_commits(census, commit), 1);
    size_t total = census->commits.count - size_min(oldest, census->commits.count);

    if (total == 0)
        return;

    struct walk walk = {census, oldest, .read = {arena_new(), census->commits.count - 1}};

    read_batch(&walk);
    for (size_t done = 0; done < total; done += BATCH_COMMITS) {
        if (census->used > MAX_HISTORY_NAMES && done > 0) {
            census->cut = true;
            break;
        }
        if (progress)
            progress("Reading commits", done, total);
        walk.searched = walk.read;
        walk.read = (struct batch){arena_new(), walk.searched.latest - walk.searched.count};
        parallel_pair(search_batch, read_batch, &walk);
        arena_free(walk.searched.arena);
    }
    arena_free(walk.read.arena);
    if (progress)
        progress("Reading commits", total, total);
}

static bool clone_has_grown(const struct census *census)
{
    EACH (id, &census->wanted) {
        if (object_is_present(census->repo, *id))
            return true;
    }
    for (size_t i = 0; i < size_min(census->unread.count, MAX_WANTED); i++) {
        if (object_is_present(census->repo, census->unread.items[i].id))
            return true;
    }
    return false;
}

/* Counts the names at `commit`, and leaves `commits` as the cache had them. */
static bool count_at(struct census *census, const struct wiki *cached, struct object_id commit,
                     struct error *err)
{
    const struct census empty = *census;

    if (cached && census_load(census, cached) && !clone_has_grown(census) &&
        recount(census, commit, err))
        return true;
    *census = empty;
    return recount(census, commit, err);
}

bool census_take(struct arena *arena, struct repo *repo, const struct wiki *wiki,
                 const char *commit, bool afresh, census_progress *progress, struct census **out,
                 struct error *err)
{
    struct census *census = *out = NEW(arena, struct census);
    struct object_id id = object_id_of(commit);

    *census = (struct census){arena, repo};
    if (!count_at(census, afresh ? NULL : wiki, id, err))
        return false;
    if (!object_id_equal(id, counted_commit(census))) {
        search_history(census, id, progress);
        census_save(census, wiki);
    }
    return true;
}

static void visit_text(struct visit visit, struct str text, bool with_path)
{
    if (text.ptr && with_path)
        visit_path(&visit);
    if (text.ptr && text.len <= MAX_FILE_BYTES && visit.part != PART_NONE)
        code_names_scan(visit.path, text, visit.sign ? count_name : note_name, &visit);
}

static struct visit visit_of(struct census *census, const struct wiki *wiki,
                             const struct changed_file *file, int sign)
{
    const char *path =
        path_clean(census->arena, path_join(census->arena, wiki->prefix, file->path));

    return (struct visit){census, path, file_part_of(path), sign, census->commits.count};
}

bool census_after(struct arena *arena, struct repo *repo, const struct wiki *wiki,
                  const struct changeset *change, struct census **out, struct error *err)
{
    struct census *census = *out = NEW(arena, struct census);

    *census = (struct census){arena, repo};
    if (!count_at(census, wiki, object_id_of(change->base), err))
        return false;
    rewind_to(census, 0);
    census->gaps = 0;
    census->rewound = census->shallow = census->cut = false;
    PUSH(arena, &census->commits, object_id_of(change->base));
    EACH (file, change) {
        visit_text(visit_of(census, wiki, file, -1), file->before, true);
        visit_text(visit_of(census, wiki, file, 1), file->after, true);
    }
    EACH (file, change) {
        struct visit visit = visit_of(census, wiki, file, 0);

        if (visit.part != PART_FOREIGN)
            visit_text(visit, file->before, !file->after.ptr);
    }
    return true;
}

void census_notes(const struct census *census, struct strings *out)
{
    struct arena *arena = census->arena;

    if (census->shallow)
        PUSH(arena, out,
             text_format(arena,
                         "this clone is shallow, so what the code lost before its %s is not "
                         "known; `git fetch --unshallow` brings the rest",
                         text_counted(arena, census->commits.count, "commit")));
    if (census->cut)
        PUSH(arena, out,
             "the history is too long to search whole, so its oldest part was left out");
    if (census->gaps > 0)
        PUSH(arena, out,
             text_format(arena,
                         "this clone lacks %s from its history, as a partial clone does, so "
                         "names that only they held are not found",
                         text_counted(arena, census->gaps, "object")));
    if (census->unread.count > 0)
        PUSH(arena, out,
             text_format(arena,
                         "this clone lacks the contents of %s, such as %s, so a name that "
                         "may live on there is not certain to be gone",
                         text_counted(arena, census->unread.count, "current file"),
                         census->unread.items[0].path));
}
