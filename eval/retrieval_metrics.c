#include "eval/retrieval_metrics.h"

#include <math.h>

void rankings_add(struct arena *arena, struct rankings *rankings, const struct known_query *query,
                  const struct hits *hits)
{
    struct ranking ranking = {.query = query};

    EACH (hit, hits)
        PUSH(arena, &ranking, (struct ranked_page){text_copy(arena, hit->path), hit->score});
    PUSH(arena, rankings, ranking);
}

static int grade_at(const struct ranking *ranking, size_t place)
{
    const struct known_query *query = ranking->query;

    for (size_t i = 0; i < query->pages.count; i++) {
        if (text_equal(query->pages.items[i], ranking->items[place].path))
            return query->grades.items[i];
    }
    return 0;
}

size_t ranking_first_relevant(const struct ranking *ranking)
{
    for (size_t place = 0; place < ranking->count; place++) {
        if (grade_at(ranking, place) > 0)
            return place + 1;
    }
    return 0;
}

static double relevant_within(const struct ranking *ranking, size_t cutoff)
{
    double found = 0;

    for (size_t place = 0; place < size_min(cutoff, ranking->count); place++)
        found += grade_at(ranking, place) > 0;
    return found;
}

static double recall(const struct ranking *ranking, size_t cutoff)
{
    return relevant_within(ranking, cutoff) / (double)ranking->query->pages.count;
}

static double precision(const struct ranking *ranking, size_t cutoff)
{
    return relevant_within(ranking, cutoff) / (double)cutoff;
}

static double reciprocal_rank(const struct ranking *ranking, size_t cutoff)
{
    size_t rank = ranking_first_relevant(ranking);

    (void)cutoff;
    return rank ? 1 / (double)rank : 0;
}

static double discounted(int grade, size_t place)
{
    return grade / log2((double)place + 2);
}

static int by_grade(const void *left, const void *right)
{
    return *(const int *)right - *(const int *)left;
}

static double ndcg(const struct ranking *ranking, size_t cutoff)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t count = ranking->query->grades.count;
    int *ideal =
        memcpy(NEW_ARRAY(scratch, int, count), ranking->query->grades.items, count * sizeof(int));
    double gain = 0;
    double best = 0;

    qsort(ideal, count, sizeof *ideal, by_grade);
    for (size_t place = 0; place < size_min(cutoff, count); place++)
        best += discounted(ideal[place], place);
    for (size_t place = 0; place < size_min(cutoff, ranking->count); place++)
        gain += discounted(grade_at(ranking, place), place);
    return gain / best;
}

static const struct {
    const char *name;
    double (*of)(const struct ranking *ranking, size_t cutoff);
} MEASURES[] = {
    [MEASURE_RECALL] = {"recall", recall},
    [MEASURE_PRECISION] = {"precision", precision},
    [MEASURE_MRR] = {"mrr", reciprocal_rank},
    [MEASURE_NDCG] = {"ndcg", ndcg},
};

const char *metric_name(struct arena *arena, struct metric metric)
{
    const char *name = MEASURES[metric.measure].name;

    return metric.measure == MEASURE_MRR ? name : text_format(arena, "%s@%zu", name, metric.cutoff);
}

double metric_mean(struct metric metric, const struct rankings *rankings)
{
    double sum = 0;

    EACH (ranking, rankings)
        sum += MEASURES[metric.measure].of(ranking, metric.cutoff);
    return rankings->count ? sum / (double)rankings->count : 0;
}

bool retrieval_rank(struct arena *arena, struct search_index *index,
                    const struct known_queries *queries, struct rankings *out, struct error *err)
{
    EACH (known, queries) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct search_query query = {
            .text = known->text, .limit = RETRIEVAL_DEPTH, .forgiving = true};
        struct hits hits;

        if (known->pages.count == 0)
            continue;
        if (!search_run(scratch, index, &query, &hits, err))
            return false;
        rankings_add(arena, out, known, &hits);
    }
    return true;
}
