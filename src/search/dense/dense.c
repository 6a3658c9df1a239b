#include "search/dense/dense.h"

#include "base/path.h"
#include "base/unicode.h"
#include "search/dense/vectors.h"
#include "search/rank.h"
#include "search/snippet.h"

#include <math.h>

#define VECTORS_FILE "vectors.db"
#define KEYWORD_SHARE 0.5
#define QUESTION_SECONDS 20.0

enum {
    QUESTION_BYTES = 4000,
    QUESTIONS_AT_ONCE = 16,
    FUSED_HITS = 100, /* of keyword search */
};

struct dense_index {
    struct search_index *keywords;
    struct embedder embedder;
    struct entries entries;
    struct passages passages;
    struct map questions; /* text to vector */
};

struct match {
    const struct entry *entry;
    const struct passage *passage; /* the nearest */
    const struct hit *keyword_hit; /* or NULL */
    double score;
};

struct matches {
    VEC(struct match);
};

static const char *const NAMES[RETRIEVER_COUNT] = {"bm25", "dense", "hybrid"};

const char *retriever_name(enum retriever retriever)
{
    return NAMES[retriever];
}

bool retriever_parse(struct str name, enum retriever *out, struct error *err)
{
    for (*out = RETRIEVER_BM25; *out < RETRIEVER_COUNT; (*out)++) {
        if (str_is(name, NAMES[*out]))
            return true;
    }
    return FAIL(err, "--retriever takes bm25, dense or hybrid, not '%.*s'", STR_ARG(name));
}

static bool embed_questions(struct arena *arena, struct dense_index *index,
                            const struct strings *questions, struct error *err)
{
    struct strings asked = {0};
    struct strings texts = {0};

    PUSH(arena, &asked, PROBE_TEXT);
    PUSH(arena, &texts, PROBE_TEXT);
    EACH (question, questions) {
        const char *text = text_excerpt(arena, str_trim(str_of(*question)), QUESTION_BYTES);

        if (*text) {
            PUSH(arena, &asked, *question);
            PUSH(arena, &texts, text);
        }
    }
    for (size_t done = 0; done < texts.count; done += QUESTIONS_AT_ONCE) {
        size_t count = size_min(texts.count - done, QUESTIONS_AT_ONCE);
        float *vectors[QUESTIONS_AT_ONCE];

        if (!embed(arena, &index->embedder, texts.items + done, count, QUESTION_SECONDS, vectors,
                   err))
            return false;
        for (size_t i = 0; i < count; i++)
            map_put(&index->questions, str_of(asked.items[done + i]), vectors[i]);
    }
    return true;
}

bool dense_open(struct arena *arena, struct search_index *keywords,
                const struct dense_options *options, struct dense_index **out, struct error *err)
{
    struct dense_index *index = NEW(arena, struct dense_index);

    *index = (struct dense_index){
        .keywords = keywords, .embedder = options->embedder, .questions.arena = arena};
    *out = index;
    if (!embed_questions(arena, index, &options->questions, err) ||
        !search_entries(arena, keywords, true, &index->entries, err))
        return false;

    struct vector_source source = {
        .embedder = &index->embedder,
        .probe = map_get(&index->questions, str_of(PROBE_TEXT)),
        .file = options->cache_dir ? path_join(arena, options->cache_dir, VECTORS_FILE) : NULL,
        .progress = options->progress,
    };

    index->passages = passages_of(arena, &index->entries);
    return vectors_fill(arena, &source, &index->passages, err);
}

static struct matches match_pages(struct arena *arena, const struct dense_index *index,
                                  const struct search_query *query)
{
    const float *question = map_get(&index->questions, str_of(query->text));
    struct matches matches = {0};

    for (size_t i = 0; question && i < index->passages.count; i++) {
        const struct passage *passage = &index->passages.items[i];
        const struct entry *entry = &index->entries.items[passage->entry];
        struct match *last = matches.count ? &matches.items[matches.count - 1] : NULL;
        struct match match = {
            .entry = entry,
            .passage = passage,
            .score = vector_dot(question, passage->vector, index->embedder.dimensions),
        };

        if (last && last->entry == entry)
            *last = match.score > last->score ? match : *last;
        else if (query_admits(arena, query, entry))
            PUSH(arena, &matches, match);
    }
    return matches;
}

static int by_score(const void *left, const void *right)
{
    const struct match *a = left;
    const struct match *b = right;

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return strcmp(a->entry->path, b->entry->path);
}

/* Each side is scaled so that its best page has 1. Models differ in how near unrelated texts are,
 * so for meaning the farthest page has 0. Scores, unlike ranks, let a side that is sure prevail. */
static void fuse(struct arena *arena, struct matches *matches, const struct hits *keyword_hits)
{
    struct map by_path = {.arena = arena};
    double nearest = -1;
    double farthest = 1;

    EACH (hit, keyword_hits)
        map_put(&by_path, str_of(hit->path), hit);
    EACH (match, matches) {
        nearest = fmax(nearest, match->score);
        farthest = fmin(farthest, match->score);
    }
    EACH (match, matches) {
        match->keyword_hit = map_get(&by_path, str_of(match->entry->path));
        match->score =
            (1 - KEYWORD_SHARE) * (match->score - farthest) / fmax(nearest - farthest, 1e-9);
        if (match->keyword_hit)
            match->score +=
                KEYWORD_SHARE * match->keyword_hit->score / keyword_hits->items[0].score;
    }
}

bool dense_run(struct arena *arena, const struct dense_index *index, enum retriever retriever,
               const struct search_query *query, struct hits *out, struct error *err)
{
    struct search_query deep = *query;
    struct hits keyword_hits = {0};

    deep.limit = size_max(query->limit, FUSED_HITS);
    if (retriever == RETRIEVER_HYBRID &&
        !search_run(arena, index->keywords, &deep, &keyword_hits, err))
        return false;
    if (keyword_hits.exact) {
        *out = keyword_hits;
        out->count = size_min(out->count, query->limit);
        return true;
    }

    struct matches matches = match_pages(arena, index, query);

    if (retriever == RETRIEVER_HYBRID)
        fuse(arena, &matches, &keyword_hits);
    SORT(&matches, by_score);
    *out = (struct hits){.weak = matches.count == 0};
    for (size_t i = 0; i < matches.count && i < query->limit; i++) {
        const struct match *match = &matches.items[i];
        struct hit hit =
            match->keyword_hit && !keyword_hits.weak
                ? *match->keyword_hit
                : hit_at(arena, match->entry, match->passage->section, match->passage->start);

        hit.score = match->score;
        PUSH(arena, out, hit);
    }
    return true;
}
