#include "base/json.h"
#include "cli/output.h"
#include "cli/searching.h"

static json_t *brief_json(const struct brief *brief)
{
    json_t *sources = json_array();

    EACH (hit, &brief->sources) {
        json_array_append_new(sources, json_pack("{so so si sb}", "path", json_text(hit->path),
                                                 "section", json_text(hit->section), "line",
                                                 hit->line, "stale", hit->stale != NULL));
    }
    return json_pack("{so sI so so}", "text", json_str(brief->text), "tokens",
                     (json_int_t)brief->tokens, "sources", sources, "notes",
                     notes_to_json(&brief->notes));
}

static int brief(struct cli *cli)
{
    struct search_query question = cli_question(cli);
    struct reader reader = cli_reader(cli);
    size_t budget = BRIEF_DEFAULT_BUDGET;
    struct brief packed;
    struct error err;

    if (cli_lacks_retriever(cli))
        return cli_hand_over(cli, "brief");
    if (!cli_count(cli, "budget", &budget))
        return EXIT_USAGE;
    if (!consult_brief(cli->arena, &reader, &question, budget, &packed, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(brief_json(&packed));
    else
        print_str(packed.text);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"budget", 0, "TOKENS", "The most tokens to print (default 1500)"},
    FILTER_OPTIONS,
    {0},
};

const struct command cmd_brief = {
    .arguments = "QUESTION...",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description = "Prints the sections that best answer QUESTION, from any pages, each under its\n"
                   "path and line. It saves a search and several reads. No model is used.\n",
    .options = options,
    .examples = "groom brief how do we rotate the signing key\n"
                "groom brief 'What are the rate limits?' --budget 500\n",
    .needs = NEEDS_WIKI | TAKES_JSON | TAKES_TEXT,
    .run = brief,
};
