#include "agenda/lineage_memo.h"

#include "config/memo.h"

#include <stdlib.h>

#define MEMO_NAME "lineages"
#define MEMO_KEY "1"

/* The memo starts with its commit. Each page then has a head, and the texts of its revisions. */
enum {
    HEAD_TEXTS = 4,
    REVISION_TEXTS = 5
};

static bool is_worthwhile(const struct survey *survey)
{
    return survey->input->repo && survey->snapshot->nodes.count >= MEMO_PAGES;
}

static unsigned long long version_of(const struct survey *survey, const char *path)
{
    const struct page *page = snapshot_page(survey->snapshot, survey_wiki_path(survey, path));

    return page ? str_hash(page->bytes) : 0;
}

static struct revisions read_revisions(struct arena *arena, const char ***at, size_t count)
{
    struct revisions revisions = {NEW_ARRAY(arena, struct revision, count), count};

    EACH (revision, &revisions) {
        const char **texts = *at;

        *revision =
            (struct revision){texts[0], strtoll(texts[1], NULL, 10), texts[2], texts[3], *texts[4]};
        *at += REVISION_TEXTS;
    }
    return revisions;
}

struct map lineages_recall(struct survey *survey)
{
    struct arena *arena = survey->arena;
    struct map lineages = {.arena = arena};
    struct strings texts;

    if (!is_worthwhile(survey) ||
        !memo_read(arena, survey->input->wiki, MEMO_NAME, MEMO_KEY, &texts) ||
        !repo_contains(survey->input->repo, survey->input->commit, texts.items[0]))
        return lineages;
    for (const char **at = texts.items + 1; at < texts.items + texts.count;) {
        struct lineage *lineage = NEW(arena, struct lineage);
        const char **head = at;

        at += HEAD_TEXTS;
        lineage->origins = read_revisions(arena, &at, strtoul(head[2], NULL, 10));
        lineage->passed = read_revisions(arena, &at, strtoul(head[3], NULL, 10));
        if (strtoull(head[1], NULL, 10) == version_of(survey, head[0]))
            map_put(&lineages, str_of(head[0]), lineage);
    }
    return lineages;
}

static void add_revisions(struct arena *arena, struct strings *texts,
                          const struct revisions *revisions)
{
    EACH (revision, revisions) {
        const char *own[REVISION_TEXTS] = {
            revision->commit, text_format(arena, "%lld", (long long)revision->time), revision->path,
            revision->id, revision->same_content ? "same" : ""};

        for (size_t i = 0; i < REVISION_TEXTS; i++)
            PUSH(arena, texts, own[i]);
    }
}

void lineages_keep(struct survey *survey, const struct map *lineages)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings texts = {0};
    size_t cursor = 0;

    if (!is_worthwhile(survey))
        return;
    PUSH(scratch, &texts, survey->input->commit);
    for (const struct map_entry *entry; (entry = map_next(lineages, &cursor));) {
        const struct lineage *lineage = entry->value;
        const char *path = str_copy(scratch, entry->key);

        /* A shallow clone may be deepened. */
        if (!lineage || lineage->cut_short)
            continue;
        PUSH(scratch, &texts, path);
        PUSH(scratch, &texts, text_format(scratch, "%llu", version_of(survey, path)));
        PUSH(scratch, &texts, text_format(scratch, "%zu", lineage->origins.count));
        PUSH(scratch, &texts, text_format(scratch, "%zu", lineage->passed.count));
        add_revisions(scratch, &texts, &lineage->origins);
        add_revisions(scratch, &texts, &lineage->passed);
    }
    memo_write(survey->input->wiki, MEMO_NAME, MEMO_KEY, &texts);
}
