/* Dense retrieval, which ranks pages by the meaning of their nearest passage, and hybrid
 * retrieval, which fuses that with keyword search. Both need an embeddings endpoint. */
#pragma once

#include "search/dense/embed.h"
#include "search/search.h"

enum retriever {
    RETRIEVER_BM25,
    RETRIEVER_DENSE,
    RETRIEVER_HYBRID,
    RETRIEVER_COUNT,
};

const char *retriever_name(enum retriever retriever);
MUST_USE bool retriever_parse(struct str name, enum retriever *out, struct error *err);

struct dense_options {
    struct embedder embedder;
    const char *cache_dir;    /* for the vectors; or NULL */
    struct strings questions; /* all that will be asked, so that they share requests */
    void (*progress)(const char *label, size_t done, size_t total); /* never NULL */
};

struct dense_index;

/* Embeds the questions, and the passages that are new since the last time. */
MUST_USE bool dense_open(struct arena *arena, struct search_index *keywords,
                         const struct dense_options *options, struct dense_index **out,
                         struct error *err);

/* `retriever` is dense or hybrid, and the query's text is one of the questions. */
MUST_USE bool dense_run(struct arena *arena, const struct dense_index *index,
                        enum retriever retriever, const struct search_query *query,
                        struct hits *out, struct error *err);
