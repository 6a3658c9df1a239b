#include "setup/install/schedulers.h"

#include "base/json.h"
#include "base/path.h"
#include "base/process.h"
#include "config/env_file.h"
#include "config/settings.h"

#include <ctype.h>

enum {
    CRONTAB_SECONDS = 30,
    CRON_COMMAND_LIMIT = 998, /* Vixie cron refuses a longer one */
};

/* The programs that a run may start. */
static const char *const helpers[] = {"git", "claude", "codex", "node", "gpg"};

struct escape {
    char sign;
    const char *text;
};

static const struct escape cron_escapes[] = {{'%', "\\%"}, {0}};
static const struct escape systemd_escapes[] = {
    {'%', "%%"}, {'$', "$$"}, {'\\', "\\\\"}, {'"', "\\\""}, {0}};
static const struct escape xml_escapes[] = {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {0}};

static const char *escaped(struct arena *arena, const char *text, const struct escape *escapes)
{
    struct buf out = {.arena = arena};

    for (; *text; text++) {
        const struct escape *escape = escapes;

        while (escape->sign && escape->sign != *text)
            escape++;
        buf_add(&out, escape->sign ? str_of(escape->text) : (struct str){text, 1});
    }
    return buf_str(&out).ptr;
}

static const char *search_path(struct arena *arena)
{
    struct strings folders = {0};

    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        const char *program = program_find(arena, helpers[i]);
        const char *folder = program && *program == '/' ? path_folder(arena, program) : "/usr/bin";

        if (!text_equal(folder, "/usr/bin") && !strings_has(&folders, folder))
            PUSH(arena, &folders, folder);
    }
    PUSH(arena, &folders, "/usr/bin:/bin");
    return strings_join(arena, &folders, ":");
}

/* One line for sh, escaped for the scheduler's own format. */
static bool scheduled_command(struct plan *plan, const struct escape *escapes, const char **out,
                              struct error *err)
{
    struct arena *arena = plan->arena;
    const char *secrets = env_file_path(arena);
    struct buf line = {.arena = arena};

    buf_format(&line, "set -a; PATH=%s; ", shell_quote(arena, search_path(arena)));
    buf_format(&line, "HOME=%s; ", shell_quote(arena, home_path(arena, NULL, "")));
    if (env_get("XDG_CONFIG_HOME"))
        buf_format(&line, "XDG_CONFIG_HOME=%s; ", shell_quote(arena, env_get("XDG_CONFIG_HOME")));
    buf_format(&line, "[ ! -f %s ] || . %s; ", shell_quote(arena, secrets),
               shell_quote(arena, secrets));
    buf_format(&line, "%s -C %s trigger --wait", shell_quote(arena, program_groom(arena)),
               shell_quote(arena, plan->request.wiki->root));
    for (const char *at = line.ptr; *at; at++) {
        if (iscntrl((unsigned char)*at))
            return FAIL(err, "a scheduler cannot be given a path that holds a control character");
    }
    if (!plan->request.remove)
        PUSH(
            arena, &plan->notes,
            text_format(
                arena,
                "Scheduled runs do not see your shell's variables. If your maintainer needs a key,\n"
                "put it in %s as NAME=value.",
                secrets));
    *out = escaped(arena, line.ptr, escapes);
    return true;
}

/* Spreads wikis over the hour. */
const char *schedule_minute(const struct plan *plan)
{
    return text_format(plan->arena, "%u", (unsigned)(str_hash(str_of(plan_slug(plan))) % 60));
}

static bool run_crontab(struct arena *arena, const char *argument, struct str input,
                        struct process_result *result, struct error *err)
{
    const char *argv[] = {"crontab", argument, NULL};
    struct process process = {.argv = argv, .input = input, .seconds = CRONTAB_SECONDS};

    PUSH(arena, &process.environment, "LC_ALL=C");
    if (!process_run(arena, &process, result, err)) {
        error_hint(err, "install cron, or use `groom install systemd`");
        return false;
    }
    /* Any other failure to list must stop here, or the user's table would be overwritten. */
    return result->status == 0 ||
           (text_equal(argument, "-l") && strstr(result->errors.ptr, "no crontab")) ||
           FAIL(err, "`crontab %s` failed: %.*s", argument, STR_ARG(str_trim(result->errors)));
}

bool crontab_write(struct arena *arena, struct str text, struct error *err)
{
    struct process_result result;

    return run_crontab(arena, "-", text, &result, err);
}

/* The table with `job` in place of this wiki's, or without it when that is NULL. Only the mark and
 * the first job after it that holds `ending` are groom's. */
static struct str revise_table(const struct plan *plan, struct str table, const char *job,
                               const char *ending)
{
    struct buf out = {.arena = plan->arena};
    bool marked = false;

    for (struct str line; plan_next_line(&table, &line);) {
        if (str_find(line, str_of(plan_mark(plan)))) {
            marked = true;
        } else if (marked && str_find(line, str_of(ending))) {
            buf_add(&out, str_of(job));
            job = NULL;
            marked = false;
        } else {
            buf_add(&out, line);
        }
    }
    if (job)
        buf_format(&out, "%s%s", out.len && !str_ends(buf_str(&out), "\n") ? "\n" : "", job);
    return (struct str){out.len ? out.ptr : NULL, out.len};
}

bool plan_cron(struct plan *plan, const void *details, struct error *err)
{
    struct process_result listed = {0};
    const char *command;

    (void)details;
    plan->request.user = true;
    if (!scheduled_command(plan, cron_escapes, &command, err) ||
        (!plan->request.preview && !run_crontab(plan->arena, "-l", str_of(""), &listed, err)))
        return false;

    const char *ending = strstr(command, " -C ");

    command = text_format(plan->arena, "%s >/dev/null", command);
    if (!plan->request.remove && strlen(command) > CRON_COMMAND_LIMIT)
        return FAIL_HINT(err, "use `groom install systemd`", "these paths are too long for cron");

    struct str table = listed.out.len ? listed.out : (struct str){0};
    const char *job = text_format(plan->arena, "# %s\n%s * * * * %s\n", plan_mark(plan),
                                  schedule_minute(plan), command);

    PUSH(plan->arena, plan,
         (struct planned_file){
             NULL, "hourly trigger", table,
             revise_table(plan, table, plan->request.remove ? NULL : job, ending)});
    return true;
}

bool plan_systemd(struct plan *plan, const void *details, struct error *err)
{
    struct arena *arena = plan->arena;
    const char *command;

    (void)details;
    plan->request.user = true;
    if (!scheduled_command(plan, systemd_escapes, &command, err))
        return false;

    const char *unit = text_format(arena, "%s/systemd/user/groom-%s",
                                   home_path(arena, "XDG_CONFIG_HOME", ".config"), plan_slug(plan));
    const char *values[] = {"MARK", plan_mark(plan), "COMMAND", command, NULL};

    PUSH(arena, &plan->notes,
         text_format(arena,
                     plan->request.remove
                         ? "To stop the timer now: systemctl --user disable --now %s.timer"
                         : "To start the timer: systemctl --user enable --now %s.timer",
                     path_name(unit)));
    return plan_own_file(plan, text_format(arena, "%s.service", unit), "service",
                         plan_template(plan, "groom.service", values), err) &&
           plan_own_file(plan, text_format(arena, "%s.timer", unit), "timer",
                         plan_template(plan, "groom.timer", values), err);
}

bool plan_launchd(struct plan *plan, const void *details, struct error *err)
{
    struct arena *arena = plan->arena;
    const char *command;

    (void)details;
    plan->request.user = true;
    if (!scheduled_command(plan, xml_escapes, &command, err))
        return false;

    const char *name = text_format(arena, "local.groom.%s", plan_slug(plan));
    const char *path =
        text_format(arena, "%s/Library/LaunchAgents/%s.plist", plan_base(plan), name);
    const char *values[] = {"MARK", plan_mark(plan), "NAME", name, "COMMAND", command, NULL};

    PUSH(arena, &plan->notes,
         plan->request.remove
             ? text_format(arena, "To stop it now: launchctl remove %s", name)
             : text_format(arena, "It starts at your next login, or now with: launchctl load %s",
                           shell_quote(arena, path)));
    return plan_own_file(plan, path, "launch agent", plan_template(plan, "groom.plist", values),
                         err);
}
