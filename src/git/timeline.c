#include "git/timeline.h"

#include "git/tree.h"

static git_oid to_git(struct object_id id)
{
    git_oid oid;

    git_oid_fromraw(&oid, id.bytes);
    return oid;
}

static struct object_id from_git(const git_oid *oid)
{
    struct object_id id = {0};

    if (oid)
        memcpy(id.bytes, oid->id, sizeof id.bytes);
    return id;
}

struct object_id object_id_of(const char *hex)
{
    git_oid oid;

    return from_git(hex && git_oid_fromstrp(&oid, hex) == 0 ? &oid : NULL);
}

const char *object_id_text(struct arena *arena, struct object_id id)
{
    git_oid oid = to_git(id);

    return id_text(arena, &oid);
}

bool object_id_equal(struct object_id a, struct object_id b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool object_id_is_set(struct object_id id)
{
    return !object_id_equal(id, (struct object_id){0});
}

bool object_is_present(struct repo *repo, struct object_id id)
{
    git_oid oid = to_git(id);

    return git_odb_exists_ext(repo->objects, &oid, GIT_ODB_LOOKUP_NO_REFRESH) == 1;
}

bool timeline_parent(struct repo *repo, struct object_id commit, struct object_id *out)
{
    AUTO(git_commit) opened = NULL;
    git_oid oid = to_git(commit);

    if (git_commit_lookup(&opened, repo->git, &oid) < 0)
        return false;
    *out = from_git(git_commit_parent_id(opened, 0));
    return true;
}

static bool open_root(struct repo *repo, struct object_id commit, git_tree **out, struct error *err)
{
    char hex[GIT_OID_HEXSZ + 1];
    git_oid oid = to_git(commit);

    git_oid_tostr(hex, sizeof hex, &oid);
    return tree_open(repo, object_id_is_set(commit) ? hex : NULL, out, err);
}

bool timeline_compare(struct arena *arena, struct repo *repo, struct object_id from,
                      struct object_id to, struct file_steps *out, struct error *err)
{
    AUTO(git_tree) before = NULL;
    AUTO(git_tree) after = NULL;
    struct differences files = {0};

    *out = (struct file_steps){0};
    if (!open_root(repo, from, &before, err) || !open_root(repo, to, &after, err) ||
        !tree_compare(arena, repo, before, after, "", &files, err))
        return false;
    EACH (file, &files) {
        PUSH(arena, out,
             (struct file_step){file->path, from_git(&file->before.id), from_git(&file->after.id),
                                version_is_file(file->before), version_is_file(file->after)});
    }
    return true;
}

struct object_id timeline_find(struct repo *repo, struct object_id commit, const char *path)
{
    AUTO(git_tree) root = NULL;
    struct error absent;

    if (!open_root(repo, commit, &root, &absent))
        return (struct object_id){0};

    struct version version = tree_find(root, path);

    return from_git(&version.id);
}

static void release_object(void *object)
{
    git_odb_object_free(object);
}

bool timeline_read(struct arena *arena, struct repo *repo, struct object_id file, size_t limit,
                   struct str *out)
{
    git_oid oid = to_git(file);
    git_odb_object *blob;
    git_object_t type;
    size_t size;

    *out = str_of("");
    if (!object_id_is_set(file) || git_odb_read_header(&size, &type, repo->objects, &oid) < 0)
        return false;
    if (size > limit || type != GIT_OBJECT_BLOB)
        return true;
    if (git_odb_read(&blob, repo->objects, &oid) < 0)
        return false;
    arena_defer(arena, release_object, blob);
    *out = (struct str){git_odb_object_data(blob), git_odb_object_size(blob)};
    return true;
}
