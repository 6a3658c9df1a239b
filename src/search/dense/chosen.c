#include "search/dense/chosen.h"

#include "search/dense/dense.h"

static void show_nothing(const char *what, size_t done, size_t total)
{
    (void)what, (void)done, (void)total;
}

bool dense_retrieve_chosen(struct arena *arena, const struct wiki *wiki,
                           struct search_index *keywords, const struct search_query *query,
                           struct hits *out)
{
    struct dense_options options = {.cache_dir = wiki->cache_dir, .progress = show_nothing};
    struct dense_index *index;
    struct settings settings;
    enum retriever retriever;
    struct error err;

    PUSH(arena, &options.questions, query->text);
    return settings_load(arena, &settings, &err) && settings.retriever &&
           retriever_parse(str_of(settings.retriever), &retriever, &err) &&
           retriever != RETRIEVER_BM25 &&
           embedder_choose(arena, &settings, NULL, NULL, &options.embedder, &err) &&
           dense_open(arena, keywords, &options, &index, &err) &&
           dense_run(arena, index, retriever, query, out, &err);
}
