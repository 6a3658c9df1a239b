/* What the `claude` and `codex` maintainers share: another vendor's agent, run headless in the
 * scratch copy. It gets no key but its own. */
#pragma once

#include "base/process.h"
#include "maintainer/job/job.h"

struct agent {
    const char *program;
    const char *key_prefixes[2]; /* of the variables that hold its own keys */
    struct str question;         /* for the second opinion, in place of the job's op; or empty */
    struct strings arguments;
    struct strings environment;
    struct strings writable; /* where it keeps its login and state */
    bool has_sandbox;        /* of its own, around the commands that its model runs */
    const char *note;        /* how this op's tools are had in that program; ends the prompt */
};

/* Fails with how to install it when PATH does not have the program. */
MUST_USE bool agent_installed(const char *program, const char *product, struct error *err);

void agent_add(struct arena *arena, struct agent *agent, const char *option, const char *value);

struct agent_output {
    int status;
    json_t *events; /* the JSON objects that it printed */
    long
        prompt_tokens; /* an estimate, for a program that reports no usage; 0 if it never started */
    const char *errors; /* the end of its stderr, on one line */
};

/* Runs it on the job's op in the scratch copy, or on the question in an empty folder. Fills `out`
 * also when it fails, as a run that timed out has still spent tokens. */
MUST_USE bool agent_run(struct job *job, const struct agent *agent, struct agent_output *out,
                        struct error *err);
