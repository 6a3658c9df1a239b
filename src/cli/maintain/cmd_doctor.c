#include "maintainer/doctor.h"
#include "setup/install/agent_checkup.h"

#include "cli/command.h"
#include "cli/output.h"

static const struct {
    const char *name;
    enum style style;
} healths[] = {
    [HEALTH_FINE] = {"ok", STYLE_GREEN},
    [HEALTH_WARNING] = {"warning", STYLE_YELLOW},
    [HEALTH_PROBLEM] = {"problem", STYLE_RED},
};

static void print_checkup(const struct checkup *checkup)
{
    EACH (diagnosis, checkup) {
        print_styled(healths[diagnosis->health].style, "%-9s", healths[diagnosis->health].name);
        print("%s: %s\n", diagnosis->subject, diagnosis->message);
        if (*diagnosis->fix)
            print("%-9sfix: %s\n", "", diagnosis->fix);
    }
}

static json_t *checkup_to_json(const struct checkup *checkup, bool ok)
{
    json_t *checks = json_array();

    EACH (diagnosis, checkup)
        json_array_append_new(checks, json_pack("{sssssoso}", "name", diagnosis->subject, "status",
                                                healths[diagnosis->health].name, "message",
                                                json_text(diagnosis->message), "fix",
                                                json_text(diagnosis->fix)));
    return json_pack("{sbso}", "ok", ok, "checks", checks);
}

static int run_doctor(struct cli *cli)
{
    struct checkup checkup = {.arena = cli->arena};
    bool ok = true;

    settings_choose(&cli->settings, cli_value(cli, "maintainer"), cli_value(cli, "command"),
                    cli_value(cli, "model"), cli_value(cli, "base-url"));
    doctor_check_maintainer(&checkup, &cli->settings, !cli_switch(cli, "offline"));
    doctor_check_wiki(&checkup, &cli->settings, cli->folder);
    doctor_check_agents(&checkup, cli->folder);
    EACH (diagnosis, &checkup)
        ok = ok && diagnosis->health != HEALTH_PROBLEM;
    if (cli->json) {
        print_json(checkup_to_json(&checkup, ok));
    } else {
        print_checkup(&checkup);
        print_styled(STYLE_DIM, "\nYour settings: %s\n", settings_path(cli->arena));
    }
    return ok ? EXIT_FINE : EXIT_TROUBLE;
}

static const struct option_spec options[] = {
    {"offline", 0, NULL, "Send the model nothing"},
    {"maintainer", 0, "M", "Check this maintainer instead of the one in your settings"},
    {"command", 0, "CMD", "Check the `command` maintainer with this command"},
    {"model", 0, "ID", "Check this model"},
    {"base-url", 0, "URL", "Check this server"},
    {0},
};

const struct command cmd_doctor = {
    .description =
        "Checks the maintainer, its key, model and budget, and the wiki that it would\n"
        "work on, and says what to fix. For `anthropic` and `openai` it sends one short\n"
        "request, to see that the model answers and can call a tool. Exits 3 when\n"
        "something would stop a run.\n",
    .options = options,
    .examples =
        "groom doctor\n"
        "groom doctor --maintainer anthropic\n"
        "groom doctor --maintainer openai --base-url http://localhost:11434/v1 --model qwen3\n",
    .needs = NEEDS_SETTINGS | TAKES_JSON,
    .run = run_doctor,
};
