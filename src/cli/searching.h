/* What `search`, its dense half, `read` and `brief` share. */
#pragma once

#include "cli/command.h"
#include "read/consult/consult.h"

// clang-format off
#define FILTER_OPTIONS \
    {"tag", 0, "TAG", "Only pages with this tag"}, \
    {"field", 0, "KEY=VALUE", "Only pages whose frontmatter has this; may be repeated"}, \
    {"path", 0, "PATH", "Only pages in this folder, or that match this pattern"}
// clang-format on

extern const struct option_spec search_option_specs[];

/* Shows a long build's progress on a terminal. */
struct reader cli_reader(struct cli *cli);

/* groom-maintain sets this to the retriever that the user's settings choose. */
extern bool (*cli_chosen_retriever)(struct arena *arena, const struct reader *reader,
                                    const struct search_query *query, struct hits *out);

/* True when the settings choose a retriever that needs the network, and so the other program. */
bool cli_lacks_retriever(const struct cli *cli);

/* The arguments as one query, with the filters. */
struct search_query cli_question(const struct cli *cli);

/* False has reported wrong usage. */
MUST_USE bool cli_search_query(const struct cli *cli, struct search_query *out);

void print_hits(const struct cli *cli, const struct hits *hits, const char *retriever);
