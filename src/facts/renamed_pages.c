#include "facts/renamed_pages.h"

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

struct succession succession_of(struct arena *arena, const struct change *change)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct succession succession = {{.arena = arena}, {.arena = arena}};
    struct newcomers newcomers = {0};

    EACH (file, &change->files)
        if (file->after && !file->before)
            PUSH(scratch, &newcomers,
                 (struct newcomer){file->after, normals_of(scratch, file->after)});
    EACH (file, &change->files) {
        if (!file->before || file->after || !newcomers.count)
            continue;

        struct map normals = normals_of(scratch, file->before);
        const struct page *heir = NULL;
        double best = 0.51;

        EACH (newcomer, &newcomers) {
            double score = likeness(file->before, &normals, newcomer);

            if (score > best && !map_has(&succession.origin, str_of(newcomer->page->path))) {
                best = score;
                heir = newcomer->page;
            }
        }
        if (heir) {
            map_put(&succession.renamed, str_of(file->before->path), heir);
            map_put(&succession.origin, str_of(heir->path), file->before);
        }
    }
    return succession;
}
