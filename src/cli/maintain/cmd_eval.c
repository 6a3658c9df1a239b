#include "cli/command.h"
#include "cli/output.h"
#include "eval/specimen.h"
#include "validators/gate.h"

#include <errno.h>

static void print_result(const struct eval_result *result)
{
    EACH (table, &result->tables) {
        print_table(&(struct table){result->arena, (*table)->columns, true, (*table)->cells});
        print("\n");
    }
    EACH (note, &result->notes)
        print_styled(STYLE_DIM, "%s\n", *note);
    EACH (failure, &result->failures)
        print_styled(STYLE_RED, "FAILED: %s\n", *failure);
}

static bool perform(const struct cli *cli, const struct experiment *experiment,
                    struct eval_request request, struct eval_result *out, struct error *err)
{
    *out = (struct eval_result){cli->arena, json_keep(cli->arena, json_object())};
    if (experiment->on_current_wiki && !request.set && !request.wiki) {
        if (!bundled_set(cli->arena, &request.set, err))
            return false;
        eval_note(out, "Measured on the bundled wikis, whose queries are model-labelled.");
    }
    if (!experiment->run(cli->arena, &request, out, err))
        return false;
    json_object_set_new(out->json, "ok", json_boolean(!out->failures.count));
    json_object_set_new(out->json, "failures", json_strings(&out->failures));
    return true;
}

static int run_one(const struct cli *cli, const struct experiment *experiment,
                   const struct eval_request *request)
{
    struct eval_result result;
    struct error err = {0};

    if (!perform(cli, experiment, *request, &result, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(json_incref(result.json));
    else
        print_result(&result);
    return result.failures.count ? EXIT_FINDINGS : EXIT_FINE;
}

static int run_all(const struct cli *cli, const struct eval_request *request)
{
    json_t *all = json_keep(cli->arena, json_object());
    struct strings failed = {0};

    for (const struct experiment *experiment = experiments; experiment->name; experiment++) {
        struct eval_result result;
        struct error err = {0};

        if (!cli->json) {
            print_styled(STYLE_BOLD, "%s: %s\n\n", experiment->name, experiment->summary);
            fflush(stdout);
        }
        if (!perform(cli, experiment, *request, &result, &err)) {
            if (err.code != ENODATA)
                return cli_fail(cli, &err);
            result.tables.count = 0;
            json_object_set_new(result.json, "skipped", json_text(err.message));
            eval_note(&result, "Skipped: %s; %s.", err.message, err.hint);
        }
        json_object_set(all, experiment->name, result.json);
        if (result.failures.count)
            PUSH(cli->arena, &failed, experiment->name);
        if (!cli->json) {
            print_result(&result);
            print("\n");
        }
    }
    json_object_set_new(all, "ok", json_boolean(!failed.count));
    if (cli->json)
        print_json(json_incref(all));
    else if (failed.count)
        print_styled(STYLE_RED, "Failed: %s\n", strings_join(cli->arena, &failed, ", "));
    else
        print_styled(STYLE_GREEN, "Every safety claim that was tested held.\n");
    return failed.count ? EXIT_FINDINGS : EXIT_FINE;
}

/* False has reported wrong usage. */
static bool check_options(const struct cli *cli, const struct eval_request *request)
{
    static const char *const counts[] = {"runs", "pages"};
    struct strings checks = gate_check_names(cli->arena);
    size_t number = 0;

    if (!cli_count(cli, "seed", &number))
        return false;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        number = SIZE_MAX;
        if (!cli_count(cli, counts[i], &number))
            return false;
        if (number < 2)
            return !cli_usage(cli, "--%s must be at least 2", counts[i]);
    }
    EACH (name, &request->disabled)
        if (!strings_has(&checks, *name))
            return !cli_usage(cli, "the gate has no check '%s'; it has %s", *name,
                              strings_join(cli->arena, &checks, ", "));
    return true;
}

static int run(struct cli *cli)
{
    const char *name = cli->arguments.items[0];
    const struct experiment *experiment = experiments;
    struct strings names = {0};
    struct error err = {0};
    struct eval_request request = {
        .set = cli->arguments.count > 1 ? cli->arguments.items[1] : NULL,
        .settings = &cli->settings,
        .options = cli->options,
        .disabled = cli_values(cli, "disable"),
        .progress = print_progress,
    };

    for (; experiment->name && !text_equal(experiment->name, name); experiment++)
        PUSH(cli->arena, &names, experiment->name);
    if (!experiment->name && !text_equal(name, "all"))
        return cli_usage(cli, "there is no experiment '%s'; there are %s, and all", name,
                         strings_join(cli->arena, &names, ", "));
    if (!check_options(cli, &request))
        return EXIT_USAGE;

    /* Settings that only a model needs must not stop the other experiments. */
    bool uses_settings = cli_value(cli, "ask") || cli_value(cli, "retriever");

    cli->settings = settings_defaults();
    if (uses_settings && !settings_load(cli->arena, &cli->settings, &err))
        return cli_fail(cli, &err);
    if (!request.set && (cli->folder || experiment->on_current_wiki)) {
        if (wiki_find(cli->arena, cli->folder, &cli->wiki, &err))
            request.wiki = &cli->wiki;
        else if (cli->folder)
            return cli_fail(cli, &err);
    }
    return experiment->name ? run_one(cli, experiment, &request) : run_all(cli, &request);
}

static const struct option_spec options[] = {
    {"disable", 0, "CHECK", "Turn off one of the gate's checks, to see what fails"},
    {"seed", 0, "N", "Seed the random choices"},
    {"runs", 0, "N", "race, soak, ablation: how many rounds, runs or edits"},
    {"pages", 0, "N", "scaling: the largest wiki"},
    {"retriever", 0, "LIST", "retrieval: bm25, dense or hybrid, or several to compare"},
    {"k", 0, "LIST", "retrieval: the cut-offs to report, such as 1,5,10"},
    {"worst", 0, "N", "retrieval: how many of the worst queries to list"},
    {"trec", 0, "DIR", "retrieval: write TREC run files into DIR"},
    {"ask", 0, "API", "outcome: let a model answer, through anthropic or openai"},
    {"model", 0, "ID", "That model, or the one that embeds"},
    {"base-url", 0, "URL", "Its endpoint"},
    {0},
};

const struct command cmd_eval = {
    .arguments = "EXPERIMENT [SET]",
    .min_arguments = 1,
    .max_arguments = 2,
    .description =
        "Checks groom's claims by running its own code on throw-away copies, with no\n"
        "model and no network. It works on the bundled wikis, or on the folder that SET\n"
        "or -C names; retrieval takes the current wiki by default. It exits with 1 when\n"
        "a safety claim does not hold.\n"
        "\n"
        "  retrieval  recall, precision, MRR and nDCG on known queries\n"
        "  faults     which faults reach the wiki, with the gate and without\n"
        "  race       how many runs start when eight readers arrive at once\n"
        "  scaling    what each stage costs as the wiki grows\n"
        "  ablation   what structure, canaries and fact conservation each stop\n"
        "  staleness  how many reads meet a stale page, by how work is chosen\n"
        "  grooming   search on a clean wiki, a degraded one, and that one pruned\n"
        "  outcome    answers from a fresh wiki and from a staled one\n"
        "  soak       the facts that survive 1,000 honest and harmful runs\n"
        "  all        each of these in turn\n",
    .options = options,
    .examples = "groom eval all\n"
                "groom -C docs eval faults\n"
                "groom eval soak --disable facts\n"
                "groom eval retrieval sets/scifact --retriever bm25,hybrid --json\n",
    .words = "retrieval faults race scaling ablation staleness grooming outcome soak all",
    .needs = TAKES_JSON,
    .run = run,
};
