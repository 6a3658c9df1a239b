#include "cli/maintain/review_steps.h"
#include "cli/output.h"
#include "cli/print_held.h"
#include "read/consult/note_search.h"
#include "run/review/held.h"
#include "run/review/review.h"

#include <unistd.h>

enum {
    LISTED_NOTES = 5,
    NOTE_BYTES = 200,
};

struct listing {
    struct runs runs;
    struct held_edits *edits; /* one for each run */
    struct note_list notes;   /* that no run proposes yet */
};

static bool find_runs(struct cli *cli, struct repo *repo, struct runs *out, struct error *err)
{
    struct run run;

    if (cli->arguments.count == 0)
        return held_list(cli->arena, &cli->wiki, repo, out, err);
    if (!review_find(cli->arena, &cli->wiki, repo, cli->arguments.items[0], &run, err))
        return false;
    PUSH(cli->arena, out, run);
    return true;
}

static bool load(struct cli *cli, struct listing *out, struct error *err)
{
    struct repo *repo;

    if (!repo_open(cli->arena, &cli->wiki, &repo, err) || !find_runs(cli, repo, &out->runs, err))
        return false;

    struct note_list pending = notes_pending(cli->arena, &cli->wiki);

    EACH (note, &pending)
        if (note->state != NOTE_HELD && cli->arguments.count == 0)
            PUSH(cli->arena, &out->notes, *note);
    out->edits = NEW_ARRAY(cli->arena, struct held_edits, out->runs.count);
    for (size_t i = 0; i < out->runs.count; i++) {
        const struct snapshot *last = i > 0 ? out->edits[i - 1].edits.change->before : NULL;

        if (!held_edits_open(cli->arena, repo, &out->runs.items[i], last, &out->edits[i], err))
            return false;
    }
    return true;
}

static void print_listing_json(struct arena *arena, const struct listing *listing)
{
    json_t *runs = json_array();

    for (size_t i = 0; i < listing->runs.count; i++) {
        const struct run *run = &listing->runs.items[i];
        json_t *object = run_to_json(run);

        json_object_set_new(object, "edits", held_edits_to_json(arena, run, &listing->edits[i]));
        json_array_append_new(runs, object);
    }
    print_json(json_pack("{s:o, s:o}", "runs", runs, "notes", notes_to_json(&listing->notes)));
}

static void print_notes(struct arena *arena, const struct note_list *notes)
{
    if (notes->count == 0)
        return;
    print("\nUpkeep has yet to take in %s; `groom run notes` does that now.\n",
          text_counted(arena, notes->count, "note"));
    for (size_t i = 0; i < size_min(notes->count, LISTED_NOTES); i++)
        print("  %s\n", note_describe(arena, &notes->items[i], NOTE_BYTES));
    if (notes->count > LISTED_NOTES)
        print("  and %zu more, which `groom note --list` shows\n", notes->count - LISTED_NOTES);
}

static int review_command(struct cli *cli)
{
    bool asks = !cli_switch(cli, "list") && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    enum steps_end end = STEPS_DONE;
    struct listing listing = {0};
    struct error err = {0};

    if (!load(cli, &listing, &err))
        return cli_fail(cli, &err);
    if (cli->json) {
        print_listing_json(cli->arena, &listing);
        return EXIT_FINE;
    }
    for (size_t i = 0; i < listing.runs.count && end == STEPS_DONE; i++) {
        const struct run *run = &listing.runs.items[i];

        print("%s", i == 0 ? "" : "\n");
        if (asks)
            end = review_steps(cli, run, &listing.edits[i]);
        else
            print_held(cli->arena, run, &listing.edits[i], cli->arguments.count > 0);
    }
    if (listing.runs.count == 0)
        print("Nothing is held for review.\n");
    print_notes(cli->arena, &listing.notes);
    return end == STEPS_FAILED ? EXIT_TROUBLE : EXIT_FINE;
}

static const struct option_spec options[] = {
    {"list", 'l', NULL, "Only list the edits, also on a terminal"},
    {0},
};

const struct command cmd_review = {
    .arguments = "[RUN]",
    .max_arguments = 1,
    .description =
        "Shows each held edit beside its reason and its evidence, oldest run first: what\n"
        "the gate could not show to be safe, and what could not be published yet. On a\n"
        "terminal it asks of each whether to accept it, leave it or drop it.\n",
    .options = options,
    .examples = "groom review\n"
                "groom review --list 7c1e42\n"
                "groom review --json\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = review_command,
};
