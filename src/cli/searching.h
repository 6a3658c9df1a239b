/* What `search`, its dense half, `read` and `brief` share. */
#pragma once

#include "cli/command.h"
#include "read/consult/consult.h"

// clang-format off
#define FILTER_OPTIONS \
    {"tag", 0, "TAG", "Only pages with this tag"}, \
    {"path", 0, "PATH", "Only pages in this folder, or that match this pattern"}
// clang-format on

extern const struct option_spec search_option_specs[];

/* Shows a long build's progress on a terminal. */
struct reader cli_reader(struct cli *cli);

/* The arguments as one query, with the filters. */
struct search_query cli_question(const struct cli *cli);

/* False has reported wrong usage. */
MUST_USE bool cli_search_query(const struct cli *cli, struct search_query *out);

void print_hits(const struct cli *cli, const struct hits *hits, const char *retriever);
