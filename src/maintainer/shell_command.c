/* The `command` maintainer: any shell command, run once in a scratch copy. */
#include "maintainer/job/prompt.h"
#include "maintainer/job/scratch.h"

#include "base/unicode.h"

enum {
    SHELL_NOT_FOUND = 127,
    QUOTED_ERROR_BYTES = 400,
};

static bool command_ready(const struct settings *settings, const struct op *op, struct error *err)
{
    (void)op;
    if (str_trim(str_of(settings->command)).len == 0)
        return FAIL_HINT(err, "pass --command CMD, or set GROOM_COMMAND",
                         "the command maintainer has no command to run");
    return true;
}

static bool report_exit(struct arena *arena, const struct process_result *result, struct error *err)
{
    /* Redacted before it is cut, as half a secret is not recognised. */
    struct str said = str_trim(str_of(secrets_redact(arena, result->errors.ptr)));
    struct str tail = str_slice(said, said.len - size_min(said.len, QUOTED_ERROR_BYTES), said.len);

    error_set(err, "the command exited with status %d%s%s", result->status, tail.len ? ": " : "",
              text_excerpt(arena, tail, QUOTED_ERROR_BYTES));
    if (result->status == SHELL_NOT_FOUND)
        error_hint(err, "it runs in a scratch copy of the wiki, so name a script by its full path");
    return false;
}

static bool command_run(struct job *job, struct error *err)
{
    const char *const argv[] = {"sh", "-c", job->settings->command, NULL};
    struct process process = {.argv = argv, .input = prompt_build(job)};
    struct process_result result;

    if (!scratch_run(job, &process, NULL, &result, err))
        return false;
    if (result.status != 0)
        return report_exit(job->arena, &result, err);
    job->summary = str_copy(job->arena, text_printable(job->arena, result.out));
    return true;
}

const struct maintainer command_maintainer = {
    .name = "command",
    .spends = true,
    .ready = command_ready,
    .run = command_run,
};
