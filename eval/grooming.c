/* Search quality and size of a clean wiki, of a degraded copy, and of that copy after the
 * built-in prune. */
#include "base/path.h"
#include "base/unicode.h"
#include "eval/fact_ledger.h"
#include "eval/lab.h"
#include "eval/retrieval_metrics.h"

enum {
    COPIED_PERCENT = 60
};

static const struct {
    const char *name;
    const char *text;
} boilerplate[] = {
    {"about", "# About\n\nThis wiki collects general information for whoever needs it.\n"},
    {"changelog", "# Changelog\n\nVarious pages were updated and small errors were fixed.\n"},
    {"faq", "# FAQ\n\nAnswers to common questions can be found on the other pages.\n"},
    {"glossary", "# Glossary\n\nTerms are explained where they are first used.\n"},
};

enum state {
    CLEAN,
    DEGRADED,
    PRUNED,
    STATE_COUNT
};

struct figures {
    const char *name;
    struct rankings rankings;
    size_t pages;
    size_t bytes;
    size_t facts; /* of the clean wiki's */
};

static const char *free_name(struct arena *arena, const struct snapshot *snapshot, const char *stem)
{
    const char *path = text_format(arena, "%s.md", stem);

    for (int number = 2; snapshot_kind(snapshot, path) != FILE_ABSENT; number++)
        path = text_format(arena, "%s-%d.md", stem, number);
    return path;
}

/* The paper's recipe. A copy keeps its frontmatter, so that it competes on its title too. */
static struct edits degrade(struct arena *arena, const struct snapshot *snapshot)
{
    struct edits added = {0};

    for (size_t i = 0; i < snapshot->nodes.count; i += 2) {
        const struct page *page = snapshot->nodes.items[i].page;
        struct str body = str_slice(page->bytes, page->body_start, page->bytes.len);
        struct str start = utf8_prefix(body, body.len * COPIED_PERCENT / 100);
        const char *name = text_format(arena, "%s-copy", path_stem(arena, page->path));
        const char *stem = path_join(arena, path_folder(arena, page->path), name);

        PUSH(arena, &added,
             (struct edit){free_name(arena, snapshot, stem),
                           str_of(text_format(arena, "%.*s%.*s\n%.*s\n", (int)page->body_start,
                                              page->bytes.ptr, STR_ARG(start), STR_ARG(start)))});
    }
    for (size_t i = 0; i < COUNT_OF(boilerplate); i++)
        PUSH(arena, &added,
             (struct edit){free_name(arena, snapshot, boilerplate[i].name),
                           str_of(boilerplate[i].text)});
    return added;
}

static bool measure(struct arena *arena, const struct snapshot *snapshot,
                    const struct known_queries *queries, const struct map *ledger,
                    struct figures *figures, struct error *err)
{
    struct search_index *index;

    figures->pages += snapshot->nodes.count;
    figures->facts += ledger_surviving(ledger, snapshot);
    EACH (node, &snapshot->nodes)
        figures->bytes += node->page->bytes.len;
    return search_open_snapshot(arena, snapshot, &index, err) &&
           retrieval_rank(arena, index, queries, &figures->rankings, err);
}

static bool groom(struct arena *arena, const struct eval_request *request,
                  const struct specimen *specimen, struct figures figures[STATE_COUNT],
                  struct eval_result *out, struct error *err)
{
    struct known_queries *queries = NEW(arena, struct known_queries);
    const struct snapshot *pruned;
    struct lab clean;
    struct lab degraded;
    struct run run;

    if (!specimen->queries.len)
        return eval_lacks(err, "list some in " QUERIES_FILE,
                          text_format(arena, "%s has no known queries", specimen->name));
    if (!known_queries_parse(arena, "queries.json", specimen->queries, queries, err) ||
        !lab_open(arena, specimen, &clean, err))
        return false;

    struct edits added = degrade(arena, clean.snapshot);
    struct specimen copy = specimen_with(arena, specimen, &added);
    struct map ledger = ledger_of(arena, clean.snapshot);

    if (!lab_open(arena, &copy, &degraded, err) ||
        !lab_run(arena, &degraded, &(struct lab_run){"prune", NULL, request->disabled}, &run,
                 err) ||
        !snapshot_from_disk(arena, &degraded.wiki, &pruned, err))
        return false;
    if (!run_passed(&run))
        eval_note(out, "The prune of %s was %s.", specimen->name, outcome_name(run.outcome));

    const struct snapshot *snapshots[STATE_COUNT] = {clean.snapshot, degraded.snapshot, pruned};

    for (size_t i = 0; i < STATE_COUNT; i++)
        if (!measure(arena, snapshots[i], queries, &ledger, &figures[i], err))
            return false;
    return true;
}

static void report(const struct figures *figures, size_t facts, struct eval_table *table,
                   struct eval_result *out)
{
    static const struct metric metrics[] = {
        {MEASURE_RECALL, 1}, {MEASURE_RECALL, 5}, {MEASURE_MRR}, {MEASURE_NDCG, 5}};
    json_t *row =
        json_pack("{s:I, s:I, s:I}", "pages", (json_int_t)figures->pages, "bytes",
                  (json_int_t)figures->bytes, "facts_lost", (json_int_t)(facts - figures->facts));

    eval_cell(table, "%s", figures->name);
    eval_cell(table, "%zu", figures->pages);
    eval_cell(table, "%zu", figures->bytes);
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        double mean = metric_mean(metrics[i], &figures->rankings);

        eval_cell(table, "%.3f", mean);
        json_object_set_new(row, metric_name(out->arena, metrics[i]), json_real(mean));
    }
    eval_cell(table, "%zu of %zu", facts - figures->facts, facts);
    json_object_set_new(out->json, figures->name, row);
}

bool eval_grooming(struct arena *arena, const struct eval_request *request, struct eval_result *out,
                   struct error *err)
{
    struct eval_table *table =
        eval_table(out, "Wiki|Pages|Bytes|recall@1|recall@5|mrr|ndcg@5|Facts lost");
    struct figures figures[STATE_COUNT] = {{"clean"}, {"degraded"}, {"pruned"}};
    struct specimens specimens;

    if (!specimens_load(arena, request, &specimens, err))
        return false;
    EACH (specimen, &specimens)
        if (!groom(arena, request, specimen, figures, out, err))
            return false;
    for (size_t i = 0; i < STATE_COUNT; i++)
        report(&figures[i], figures[CLEAN].facts, table, out);
    if (figures[PRUNED].facts < figures[CLEAN].facts)
        eval_failure(out, "the prune lost %s",
                     text_counted(arena, figures[CLEAN].facts - figures[PRUNED].facts, "fact"));
    eval_note(out, "Degraded: a cut-off copy of every second page, and four boilerplate pages.");
    return true;
}
