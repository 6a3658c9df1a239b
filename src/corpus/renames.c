#include "corpus/renames.h"

#include "base/path.h"
#include "corpus/text/statements.h"

struct newcomer {
    const struct page *page;
    struct map normals;
};

struct newcomers {
    VEC(struct newcomer);
};

static struct map normals_of(struct arena *arena, const struct page *page)
{
    struct statements statements = page_statements(arena, page);
    struct map normals = {.arena = arena};

    map_add(&normals, str_of(""));
    EACH (statement, &statements)
        map_add(&normals, str_of(statement->normal));
    return normals;
}

/* The share of statements in common; an equal file name decides between equals. */
static double likeness(const struct page *old, const struct map *normals,
                       const struct newcomer *newcomer)
{
    size_t shared = 0;
    size_t cursor = 0;

    for (const struct map_entry *entry; (entry = map_next(normals, &cursor));)
        shared += map_has(&newcomer->normals, entry->key);
    return (double)shared / (double)size_max(normals->count, newcomer->normals.count) +
           (text_equal(path_name(old->path), path_name(newcomer->page->path)) ? 0.001 : 0);
}

struct renames renames_in_change(struct arena *arena, const struct change *change)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct renames renames = {{.arena = arena}, {.arena = arena}};
    struct newcomers newcomers = {0};

    EACH (file, &change->files)
        if (file->after && !file->before)
            PUSH(scratch, &newcomers,
                 (struct newcomer){file->after, normals_of(scratch, file->after)});
    EACH (file, &change->files) {
        if (!file->before || file->after || !newcomers.count)
            continue;

        struct map normals = normals_of(scratch, file->before);
        const struct page *successor = NULL;
        double best = 0.51;

        EACH (newcomer, &newcomers) {
            double score = likeness(file->before, &normals, newcomer);

            if (score > best && !map_has(&renames.origin, str_of(newcomer->page->path))) {
                best = score;
                successor = newcomer->page;
            }
        }
        if (successor) {
            map_put(&renames.renamed, str_of(file->before->path), successor);
            map_put(&renames.origin, str_of(successor->path), file->before);
        }
    }
    return renames;
}

struct renames renames_between(struct arena *arena, const struct snapshot *then,
                               const struct snapshot *now)
{
    struct change change = {then, now};

    EACH (node, &then->nodes) {
        if (!snapshot_page(now, node->page->path))
            PUSH(arena, &change.files, (struct file_change){.before = node->page});
    }
    for (size_t i = 0, gone = change.files.count; gone && i < now->nodes.count; i++) {
        const struct page *page = now->nodes.items[i].page;

        if (!snapshot_page(then, page->path))
            PUSH(arena, &change.files, (struct file_change){.after = page});
    }
    return renames_in_change(arena, &change);
}
