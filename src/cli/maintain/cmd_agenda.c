#include "agenda/overview.h"
#include "base/unicode.h"
#include "cli/command.h"
#include "cli/output.h"
#include "maintainer/job/job.h"
#include "run/record/run_record.h"

enum {
    USUAL_COUNT = 20,
    USUAL_WAITING = 5,
    REASON_BYTES = 300,
};

static void print_tasks(struct cli *cli, const struct tasks *tasks, size_t limit)
{
    for (size_t i = 0; i < size_min(tasks->count, limit); i++) {
        const struct task *task = &tasks->items[i];

        print_styled(STYLE_CYAN, "  %-8s ", task->op);
        print_styled(STYLE_BOLD, "%s\n", *task->path ? task->path : "(the whole wiki)");
        print("           %s\n", text_excerpt(cli->arena, str_of(task->reason), REASON_BYTES));
        if (task->waits)
            print_styled(STYLE_DIM, "           waits: %s\n", task->waits);
    }
    if (tasks->count > limit)
        print_styled(STYLE_DIM, "  and %zu more; `groom agenda --all` lists them\n",
                     tasks->count - limit);
}

/* True when the op's last run found nothing to do in the wiki as it still is. */
static bool just_found_nothing(struct cli *cli, const struct agenda_input *input, const char *op)
{
    struct runs runs = {0};
    struct error unread;

    if (!run_log_read(cli->arena, &cli->wiki, &runs, &unread))
        return false;
    EACH (run, &runs)
        if (text_equal(run->op, op))
            return run->outcome == OUTCOME_UNCHANGED &&
                   text_equal(run->checkpoint, input->commit) &&
                   text_equal(run->maintainer, cli->settings.maintainer);
    return false;
}

static void print_next_step(struct cli *cli, const struct agenda_input *input,
                            const struct task *task)
{
    const struct op *op;
    struct error unable;

    if (just_found_nothing(cli, input, task->op))
        print("\nThe last %s run left the first as it is. Do it yourself, and commit the page.\n",
              task->op);
    else if (text_equal(cli->settings.maintainer, builtin_maintainer.name) &&
             ops_find(input->ops, task->op, &op, &unable) &&
             !builtin_maintainer.ready(&cli->settings, op, &unable))
        print("\nThe first needs a model: groom run %s --maintainer NAME\n"
              "Or do it yourself, and commit the page.\n",
              task->op);
    else
        print("\nTo do the first now: groom run %s\n", task->op);
}

static void print_agenda(struct cli *cli, const struct overview *overview, size_t limit)
{
    bool usual = !cli_switch(cli, "all") && !cli_value(cli, "limit");
    struct tasks ready = {0};
    struct tasks waiting = {0};

    EACH (task, &overview->tasks) {
        struct tasks *list = task->waits ? &waiting : &ready;
        PUSH(cli->arena, list, *task);
    }
    print(ready.count ? "To do, most urgent first:\n" : "Nothing needs a run now.\n");
    print_tasks(cli, &ready, limit);
    if (waiting.count > 0) {
        print("\nNot for a background run now:\n");
        print_tasks(cli, &waiting, usual ? USUAL_WAITING : limit);
    }
    if (ready.count > 0)
        print_next_step(cli, &overview->input, ready.items);
}

static int agenda(struct cli *cli)
{
    size_t limit = cli->json || cli_switch(cli, "all") ? SIZE_MAX : USUAL_COUNT;
    struct overview overview;
    struct error err;

    if (!cli_count(cli, "limit", &limit))
        return EXIT_USAGE;
    if (!overview_build(cli->arena, &cli->wiki, &cli->settings, !cli_switch(cli, "offline"),
                        &overview, &err))
        return cli_fail(cli, &err);
    if (cli->json) {
        print_json(json_pack("{so so}", "items", agenda_to_json(&overview.tasks, limit), "notes",
                             json_strings(&overview.notes)));
        return EXIT_FINE;
    }
    for (size_t i = 0; i < size_min(overview.notes.count, limit); i++)
        notice("%s", overview.notes.items[i]);
    if (overview.notes.count > limit)
        notice("and %s", text_counted(cli->arena, overview.notes.count - limit, "more note"));
    print_agenda(cli, &overview, limit);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"limit", 'n', "N", "List at most N items (20; with --json, all)"},
    {"all", 0, NULL, "List every item"},
    {"offline", 0, NULL, "Ask no URL whether it changed; go by the last answers"},
    {0},
};

const struct command cmd_agenda = {
    .description = "Ranks the work that would help readers most, with the reason for each item\n"
                   "and the op that would do it. It looks at the last commit, asks the URLs in\n"
                   "`sources:` whether they changed, and brings up to date the stale marks that\n"
                   "searches and reads show. It edits no page and calls no model.\n",
    .options = options,
    .examples = "groom agenda\n"
                "groom agenda --offline -n 5\n"
                "groom agenda --json\n",
    .needs = NEEDS_WIKI | NEEDS_SETTINGS | TAKES_JSON,
    .run = agenda,
};
