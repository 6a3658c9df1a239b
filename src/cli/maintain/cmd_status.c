#include "base/date.h"
#include "cli/output.h"
#include "cli/print_runs.h"
#include "corpus/sites/site.h"
#include "read/demand/marks.h"
#include "run/health.h"

enum {
    GIST_BYTES = 100
};

static const char *upkeep_word(const struct health *health)
{
    if (health->running)
        return "running";
    if (health->stalls.count > 0)
        return "stalled";
    return health->off ? "off" : "working";
}

static json_t *spending_to_json(const struct spending *spent)
{
    return json_pack("{s:I, s:f, s:b}", "tokens", (json_int_t)spent->tokens, "cost_usd", spent->usd,
                     "cost_unknown", spent->usd_unknown);
}

static json_t *lost_to_json(const struct lost_pages *pages)
{
    json_t *array = json_array();

    EACH (page, pages)
        json_array_append_new(array,
                              json_pack("{s:o, s:o, s:o, s:o}", "path", json_text(page->path),
                                        "reason", json_text(page->reason), "restore",
                                        json_text(page->restore), "hint", json_text(page->hint)));
    return array;
}

static json_t *unmodelled_to_json(const struct site *site)
{
    json_t *names = json_array();

    EACH (unmodelled, &site->unmodelled)
        json_array_append_new(names, json_text(unmodelled->what));
    return names;
}

static void print_status_json(struct arena *arena, const struct wiki *wiki,
                              const struct health *health)
{
    json_t *out =
        json_pack("{s:b, s:I, s:I, s:I, s:I}", "running", health->running, "pages",
                  (json_int_t)health->snapshot->nodes.count, "errors", (json_int_t)health->errors,
                  "warnings", (json_int_t)health->warnings, "held", (json_int_t)health->held.count);
    json_t *stalls = json_array();
    bool later = health->due > time_now();

    EACH (stall, &health->stalls)
        json_array_append_new(stalls, json_pack("{s:o, s:o}", "reason", json_text(stall->message),
                                                "hint", json_text(stall->hint)));
    json_object_set_new(out, "last_run",
                        health->runs.count ? run_to_json(health->runs.items) : json_null());
    json_object_set_new(out, "stale", json_integer((json_int_t)marks_count(wiki)));
    json_object_set_new(out, "lost", lost_to_json(&health->lost));
    json_object_set_new(out, "upkeep", json_text(upkeep_word(health)));
    json_object_set_new(out, "off", json_text(health->off));
    json_object_set_new(out, "stalls", stalls);
    json_object_set_new(out, "due", json_text(later ? time_format(arena, health->due) : NULL));
    json_object_set_new(out, "profile", json_text(health->snapshot->profile->name));
    json_object_set_new(out, "unmodelled", unmodelled_to_json(&health->snapshot->site));
    json_object_set_new(out, "branch", json_text(health->branch));
    json_object_set(out, "delivery", health->delivery ? health->delivery : json_null());
    json_object_set_new(out, "maintainer", json_text(health->settings.maintainer));
    json_object_set_new(out, "model", json_text(health->settings.model));
    json_object_set_new(out, "confined", json_boolean(!health->unconfined));
    json_object_set_new(out, "last_24_hours", spending_to_json(&health->day));
    json_object_set_new(out, "last_30_days", spending_to_json(&health->month));
    print_json(out);
}

static void label(const char *name)
{
    print_styled(STYLE_BOLD, "%-13s", name);
}

static void print_upkeep(struct arena *arena, const struct health *health)
{
    const char *op = health->snapshot->policy.op;
    int64_t wait = health->due - time_now();
    enum style style = health->stalls.count > 0 ? STYLE_RED
                       : health->off            ? STYLE_YELLOW
                                                : STYLE_GREEN;

    label("Upkeep");
    print_styled(style, "%s", upkeep_word(health));
    if (health->off)
        print(": %s\n", health->off);
    else if (health->running || health->stalls.count > 0)
        print("\n");
    else if (wait > 0)
        print(": `%s` is due in %s, and a read then starts it\n", op, duration_format(arena, wait));
    else
        print(": the next read starts `%s`\n", op);
    EACH (stall, &health->stalls) {
        label("");
        print("%s\n", stall->message);
        if (*stall->hint) {
            label("");
            print_styled(STYLE_DIM, "  %s\n", stall->hint);
        }
    }
}

static void print_wiki(struct arena *arena, const struct wiki *wiki, const struct health *health)
{
    const char *doubts = site_describe_doubts(arena, &health->snapshot->site);

    label("Wiki");
    print("%s, profile %s", wiki->root, site_describe(arena, &health->snapshot->site));
    if (health->branch)
        print(", branch %s", health->branch);
    print("\n");
    if (doubts) {
        label("");
        print_styled(STYLE_YELLOW, "%s\n", doubts);
    }
    label("Health");
    print("%s, ", text_counted(arena, health->snapshot->nodes.count, "page"));
    print_styled(health->errors ? STYLE_RED : STYLE_PLAIN, "%s",
                 text_counted(arena, health->errors, "error"));
    print(", %s%s\n", text_counted(arena, health->warnings, "warning"),
          health->errors + health->warnings > 0 ? ": see `groom validate`" : "");
}

static void print_delivery(struct arena *arena, const json_t *delivery)
{
    const char *pull = json_get_text(delivery, "pull_request");

    if (!delivery)
        return;
    label("Delivery");
    print("%s on %s%s%s\n",
          text_counted(arena, (size_t)json_get_number(delivery, "commits"), "commit"),
          json_get_text(delivery, "branch"), pull ? ", in " : "", pull ? pull : "");
    if (json_get_text(delivery, "problem")) {
        label("");
        print_styled(STYLE_YELLOW, "the work stays here: %s\n", json_get_text(delivery, "problem"));
    }
    if (json_get_text(delivery, "hint")) {
        label("");
        print_styled(STYLE_DIM, "  %s\n", json_get_text(delivery, "hint"));
    }
}

static void print_stale(struct arena *arena, const struct wiki *wiki)
{
    size_t count = marks_count(wiki);

    if (count == 0)
        return;
    label("Stale");
    print_styled(STYLE_YELLOW, "readers are warned of %s: see `groom agenda`\n",
                 text_counted(arena, count, "page"));
}

static void print_lost(const struct lost_pages *pages)
{
    EACH (page, pages) {
        label("Lost");
        print_styled(STYLE_RED, "%s: %s\n", page->path, page->reason);
        label("");
        print("  %s\n", page->hint);
    }
}

static void print_history(struct arena *arena, const struct health *health)
{
    const struct run *last = health->runs.items;

    label("Last run");
    if (health->runs.count == 0)
        print("none in this clone\n");
    else
        print("%s, %s %s: %s\n", last->op, run_word(last), time_ago(arena, last->started),
              run_gist(arena, last, GIST_BYTES));
    label("Review");
    if (health->held.count == 0)
        print("nothing is held\n");
    else
        print_styled(STYLE_YELLOW, "%s, the oldest from %s: see `groom review`\n",
                     text_counted(arena, health->held.count, "held change"),
                     time_ago(arena, health->held.items[0].started));
}

static void print_maintainer(struct arena *arena, const struct health *health)
{
    const struct settings *settings = &health->settings;
    const struct spending *day = &health->day, *month = &health->month;

    label("Maintainer");
    print("%s%s%s\n", settings->maintainer, settings->model ? ", " : "",
          settings->model ? settings->model : "");
    label("Cost");
    print("%s in the last 24 hours, %s in 30 days\n",
          cost_text(arena, day->tokens, day->usd, day->usd_unknown),
          cost_text(arena, month->tokens, month->usd, month->usd_unknown));
    label("Confinement");
    if (health->unconfined)
        print_styled(STYLE_YELLOW, "none, so an external maintainer could write anywhere: %s\n",
                     health->unconfined);
    else
        print("Landlock keeps external maintainers out of the repository\n");
}

static int status_command(struct cli *cli)
{
    struct error err = {0};
    struct health health;

    if (!health_check(cli->arena, &cli->wiki, &health, &err))
        return cli_fail(cli, &err);
    if (cli->json) {
        print_status_json(cli->arena, &cli->wiki, &health);
        return EXIT_FINE;
    }
    print_upkeep(cli->arena, &health);
    print_wiki(cli->arena, &cli->wiki, &health);
    print_delivery(cli->arena, health.delivery);
    print_stale(cli->arena, &cli->wiki);
    print_lost(&health.lost);
    print_history(cli->arena, &health);
    print_maintainer(cli->arena, &health);
    return EXIT_FINE;
}

const struct command cmd_status = {
    .arguments = "",
    .description = "Says whether background upkeep is working and, if it has stalled, why. Also\n"
                   "shows the wiki's health, what waits for review, and what upkeep has cost.\n",
    .examples = "groom status\n"
                "groom status --json\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = status_command,
};
