#include "agenda/affected/cochange.h"

#include <math.h>

#define HALF_LIFE 500.0 /* commits */
#define DOUBT 3.0       /* unseen commits in which a file is taken to be like any other */

enum {
    MAX_FILES = 200
};

/* Commits in which something changed: how many, and their sum after weighting by age. */
struct count {
    size_t commits;
    double weight;
};

struct page_counts {
    const char *path;
    double with_any_code;
    struct count *with_file; /* one for each changed file */
};

struct counter {
    struct arena *arena;
    struct map files; /* path -> its struct count in `of_file` */
    struct count *of_file;
    size_t file_count;
    struct map pages; /* path -> struct page_counts */
    double any_code;
};

static struct page_counts *counts_of(struct counter *counter, const char *path)
{
    void **slot = map_slot(&counter->pages, str_of(path));

    if (!*slot) {
        struct page_counts *page = NEW(counter->arena, struct page_counts);

        *page = (struct page_counts){path, 0,
                                     NEW_ARRAY(counter->arena, struct count, counter->file_count)};
        *slot = page;
    }
    return *slot;
}

static void count_commit(struct counter *counter, const struct strings *paths, double weight)
{
    size_t pages = 0;

    EACH (path, paths)
        pages += path_is_page(*path);
    if (pages == paths->count)
        return;
    counter->any_code += weight;
    EACH (path, paths) {
        struct count *file = map_get(&counter->files, str_of(*path));

        if (file)
            *file = (struct count){file->commits + 1, file->weight + weight};
        if (!path_is_page(*path))
            continue;

        struct page_counts *page = counts_of(counter, *path);

        page->with_any_code += weight;
        EACH (other, paths) {
            if (!(file = map_get(&counter->files, str_of(*other))))
                continue;
            page->with_file[file - counter->of_file].commits++;
            page->with_file[file - counter->of_file].weight += weight;
        }
    }
}

static struct cochange sum_up(const struct counter *counter, const struct page_counts *page,
                              const struct changeset *code)
{
    struct cochange out = {page->path};
    double usual = page->with_any_code / (counter->any_code + DOUBT);

    for (size_t i = 0; i < counter->file_count; i++) {
        double chance =
            (page->with_file[i].weight + DOUBT * usual) / (counter->of_file[i].weight + DOUBT);

        if (chance > out.chance)
            out = (struct cochange){page->path, chance,
                                    page->with_file[i].commits ? code->items[i].path : NULL,
                                    page->with_file[i].commits, counter->of_file[i].commits};
    }
    return out;
}

static int by_chance(const void *left, const void *right)
{
    const struct cochange *a = left;
    const struct cochange *b = right;

    if (a->chance != b->chance)
        return a->chance > b->chance ? -1 : 1;
    return strcmp(a->page, b->page);
}

struct cochanges cochanges_of(struct arena *arena, const struct commit_list *history,
                              const struct changeset *code)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t files = size_min(code->count, MAX_FILES);
    struct counter counter = {scratch,
                              {.arena = scratch},
                              NEW_ARRAY(scratch, struct count, files),
                              files,
                              {.arena = scratch}};
    struct cochanges out = {0};
    size_t cursor = 0;

    for (size_t i = 0; i < files; i++)
        map_put(&counter.files, str_of(code->items[i].path), &counter.of_file[i]);
    for (size_t age = 0; age < history->count; age++)
        count_commit(&counter, &history->items[age].paths, exp2(-(double)age / HALF_LIFE));
    for (const struct map_entry *entry; (entry = map_next(&counter.pages, &cursor));)
        PUSH(arena, &out, sum_up(&counter, entry->value, code));
    SORT(&out, by_chance);
    return out;
}
