/* `groom eval retrieval`: how well each retriever ranks the pages that answer known queries. */
#include "base/unicode.h"
#include "eval/experiment.h"
#include "eval/retrieval_sets.h"
#include "eval/retrieval_trec.h"
#include "search/dense/dense.h"

enum {
    DEFAULT_WORST = 5,
    LARGEST_NUMBER = 100000,
    QUERY_SHOWN_BYTES = 60,
};

/* The JSON has these, whatever --k says. */
static const struct metric PROMISED[] = {
    {MEASURE_RECALL, 1}, {MEASURE_RECALL, 5}, {MEASURE_MRR}, {MEASURE_NDCG, 5}, {MEASURE_NDCG, 10},
};

struct contender {
    enum retriever retriever;
    struct rankings rankings;
};

struct contest {
    struct arena *arena;
    const struct eval_request *request;
    VEC(struct contender);
    struct {
        VEC(struct metric);
    } metrics;
    size_t depth;
    size_t worst;
    bool needs_vectors;
    struct embedder embedder;
};

static bool read_number(struct arena *arena, const char *option, struct str text, size_t least,
                        size_t *out, struct error *err)
{
    const char *digits = str_copy(arena, str_trim(text));

    *out = strtoul(digits, NULL, 10);
    if (*digits && !digits[strspn(digits, "0123456789")] && *out >= least && *out <= LARGEST_NUMBER)
        return true;
    return FAIL(err, "--%s takes whole numbers from %zu to %d, not '%s'", option, least,
                LARGEST_NUMBER, digits);
}

static struct str option_or(const struct contest *contest, const char *name, const char *usual)
{
    const char *value = eval_option(contest->request, name);

    return str_of(value && *value ? value : usual);
}

static bool choose_metrics(struct contest *contest, struct error *err)
{
    for (enum measure measure = MEASURE_RECALL; measure <= MEASURE_NDCG; measure++) {
        struct str rest = measure == MEASURE_MRR ? str_of("1") : option_or(contest, "k", "1,5,10");
        struct metric metric = {measure};
        struct str piece;

        while (str_next(&rest, ',', &piece)) {
            if (!read_number(contest->arena, "k", piece, 1, &metric.cutoff, err))
                return false;
            contest->depth = size_max(contest->depth, metric.cutoff);
            PUSH(contest->arena, &contest->metrics, metric);
        }
    }
    return true;
}

static bool choose_contenders(struct contest *contest, struct error *err)
{
    const struct eval_request *request = contest->request;
    struct str rest = option_or(contest, "retriever", "bm25");
    struct str name;

    rest = str_is(rest, "all") ? str_of("bm25,dense,hybrid") : rest;
    while (str_next(&rest, ',', &name)) {
        struct contender contender = {0};

        if (!retriever_parse(str_trim(name), &contender.retriever, err))
            return false;
        contest->needs_vectors |= contender.retriever != RETRIEVER_BM25;
        PUSH(contest->arena, contest, contender);
    }
    return !contest->needs_vectors ||
           embedder_choose(contest->arena, request->settings, eval_option(request, "base-url"),
                           eval_option(request, "model"), &contest->embedder, err);
}

/* Keeps the queries that can be scored, and gives each an id that no other set has. */
static void keep_judged(struct arena *arena, struct retrieval_set *set, struct eval_result *out)
{
    struct known_queries judged = {0};
    struct map pages = {.arena = arena};
    struct strings missing = {0};

    EACH (document, &set->documents)
        map_add(&pages, str_of(document->path));
    EACH (query, &set->queries) {
        EACH (page, &query->pages) {
            if (map_add(&pages, str_of(*page)))
                PUSH(arena, &missing, *page);
        }
        if (*set->name)
            query->id = text_format(arena, "%s/%s", set->name, query->id);
        if (query->pages.count > 0)
            PUSH(arena, &judged, *query);
    }
    if (missing.count > 0)
        eval_note(out,
                  "Counted as not found: %s that the queries name and the set lacks, such as %s.",
                  text_counted(arena, missing.count, "page"), missing.items[0]);
    set->queries = judged;
}

static bool run_set(struct contest *contest, const struct retrieval_set *set, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct dense_options options = {.embedder = contest->embedder,
                                    .cache_dir = set->cache_dir,
                                    .progress = contest->request->progress};
    struct search_index *keywords;
    struct dense_index *dense = NULL;
    size_t done = 0;

    EACH (known, &set->queries)
        PUSH(arena, &options.questions, known->text);
    if (!search_open_documents(arena, &set->documents, &keywords, err) ||
        (contest->needs_vectors && !dense_open(arena, keywords, &options, &dense, err)))
        return false;
    EACH (known, &set->queries) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct search_query query = {
            .text = known->text, .limit = contest->depth, .forgiving = true};
        struct hits hits;

        EACH (contender, contest) {
            if (contender->retriever == RETRIEVER_BM25
                    ? !search_run(scratch, keywords, &query, &hits, err)
                    : !dense_run(scratch, dense, contender->retriever, &query, &hits, err))
                return false;
            rankings_add(contest->arena, &contender->rankings, known, &hits);
        }
        contest->request->progress("Searching", ++done, set->queries.count);
    }
    return true;
}

static json_t *figures_json(const struct contest *contest, const struct rankings *rankings)
{
    json_t *figures = json_pack("{sI}", "queries", (json_int_t)rankings->count);

    for (size_t i = 0; i < contest->metrics.count + COUNT_OF(PROMISED); i++) {
        struct metric metric = i < contest->metrics.count ? contest->metrics.items[i]
                                                          : PROMISED[i - contest->metrics.count];

        json_object_set_new(figures, metric_name(contest->arena, metric),
                            json_real(metric_mean(metric, rankings)));
    }
    return figures;
}

/* The top level of the JSON is about the first retriever. */
static void report_figures(const struct contest *contest, struct eval_result *out)
{
    struct buf headings = {.arena = contest->arena};
    json_t *retrievers = json_object();

    buf_text(&headings, "metric");
    EACH (contender, contest) {
        json_t *figures = figures_json(contest, &contender->rankings);

        json_object_update_missing(out->json, figures);
        json_object_set_new(retrievers, retriever_name(contender->retriever), figures);
        buf_format(&headings, "|%s", retriever_name(contender->retriever));
    }
    json_object_set_new(out->json, "retrievers", retrievers);

    struct eval_table *table = eval_table(out, headings.ptr);

    EACH (metric, &contest->metrics) {
        eval_cell(table, "%s", metric_name(contest->arena, *metric));
        EACH (contender, contest)
            eval_cell(table, "%.3f", metric_mean(*metric, &contender->rankings));
    }
}

static int worst_first(const void *left, const void *right)
{
    /* "Not found" wraps around to the largest. */
    size_t a = ranking_first_relevant(left) - 1;
    size_t b = ranking_first_relevant(right) - 1;

    if (a != b)
        return a > b ? -1 : 1;
    return strcmp(((const struct ranking *)left)->query->id,
                  ((const struct ranking *)right)->query->id);
}

static void report_worst(const struct contest *contest, struct eval_result *out)
{
    struct rankings *rankings = &contest->items[0].rankings;
    struct eval_table *table = NULL;
    json_t *worst = json_array();

    SORT(rankings, worst_first);
    for (size_t i = 0; i < size_min(contest->worst, rankings->count); i++) {
        const struct ranking *ranking = &rankings->items[i];
        const struct known_query *query = ranking->query;
        const char *top = ranking->count ? ranking->items[0].path : NULL;
        size_t rank = ranking_first_relevant(ranking);

        if (rank == 1)
            break;
        table = table ? table : eval_table(out, "worst queries|rank|wanted|found first");
        eval_cell(table, "%s",
                  text_excerpt(contest->arena, str_of(query->text), QUERY_SHOWN_BYTES));
        eval_cell(table, "%s", rank ? text_format(contest->arena, "%zu", rank) : "none");
        eval_cell(table, "%s", query->pages.items[0]);
        eval_cell(table, "%s", top ? top : "nothing");
        json_array_append_new(worst, json_pack("{so so so so so}", "id", json_text(query->id),
                                               "query", json_text(query->text), "rank",
                                               rank ? json_integer((json_int_t)rank) : json_null(),
                                               "relevant_pages", json_strings(&query->pages),
                                               "first", json_text(top)));
    }
    json_object_set_new(out->json, "worst", worst);
}

static bool write_runs(const struct contest *contest, struct eval_result *out, struct error *err)
{
    const char *folder = eval_option(contest->request, "trec");

    if (!folder)
        return true;
    EACH (contender, contest) {
        if (!trec_write(folder, retriever_name(contender->retriever), &contender->rankings, err))
            return false;
    }
    eval_note(out, "The run files and qrels.txt are in %s.", folder);
    return true;
}

bool eval_retrieval(struct arena *arena, const struct eval_request *request,
                    struct eval_result *out, struct error *err)
{
    const char *folder = request->set || !request->wiki ? request->set : request->wiki->root;
    const char *worst = eval_option(request, "worst");
    struct contest contest = {
        .arena = arena, .request = request, .depth = RETRIEVAL_DEPTH, .worst = DEFAULT_WORST};
    struct retrieval_sets sets;
    size_t pages = 0;

    if (!folder)
        return FAIL_HINT(err, "name a set, or run this in a wiki", "there is nothing to measure");
    if ((worst && !read_number(arena, "worst", str_of(worst), 0, &contest.worst, err)) ||
        !choose_metrics(&contest, err) || !choose_contenders(&contest, err) ||
        !retrieval_sets_load(arena, folder, &sets, err))
        return false;
    EACH (set, &sets) {
        keep_judged(arena, set, out);
        pages += set->documents.count;
        if (!run_set(&contest, set, err))
            return false;
    }

    size_t queries = contest.count ? contest.items[0].rankings.count : 0;

    if (queries == 0)
        return FAIL_HINT(err, "name the pages that answer each query",
                         "no query of %s has a relevant page", folder);
    eval_note(out, "Means over %zu %s on %s.", queries, queries == 1 ? "query" : "queries",
              text_counted(arena, pages, "page"));
    if (!write_runs(&contest, out, err))
        return false;
    report_figures(&contest, out);
    report_worst(&contest, out);
    json_object_set_new(out->json, "pages", json_integer((json_int_t)pages));
    return true;
}
