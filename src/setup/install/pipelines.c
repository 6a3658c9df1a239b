#include "setup/install/pipelines.h"

#include "base/yaml.h"
#include "setup/install/schedulers.h"

/* Written by embed_origin.sh; "" when the build could not tell. */
extern const char built_from_url[], built_from_commit[];

struct pipeline {
    const char *template;
    const char *folder;
    const char *expands;         /* what the forge would expand in a value */
    const char *source_variable; /* stands in for a URL that is not known */
};

static void note(struct plan *plan, const char *text)
{
    if (!plan->request.remove)
        PUSH(plan->arena, &plan->notes, text);
}

static const char *given_or_built(const char *given, const char *built)
{
    return given || !*built ? given : built;
}

static const char *file_of(const struct plan *plan, const struct pipeline *pipeline)
{
    return text_format(plan->arena, "%s/groom-%s.yml", pipeline->folder, plan_slug(plan));
}

static bool plan_pipeline(struct plan *plan, const struct pipeline *pipeline, struct error *err)
{
    struct arena *arena = plan->arena;
    const char *source = given_or_built(plan->request.source, built_from_url);
    const char *revision = given_or_built(plan->request.revision, built_from_commit);

    plan->request.user = false;

    const char *wiki = plan_wiki_path(plan);
    const char *setup = plan_template(plan, "workflow-setup.yml", (const char *[]){NULL});
    const char *values[] = {
        "MARK",     plan_mark(plan),
        "NAME",     text_format(arena, "groom-%s", plan_slug(plan)),
        "MINUTE",   schedule_minute(plan),
        "WIKI",     yaml_quote(arena, wiki),
        "SOURCE",   source ? yaml_quote(arena, source) : pipeline->source_variable,
        "REVISION", yaml_quote(arena, revision ? revision : "HEAD"),
        "SETUP",    str_copy(arena, (struct str){setup, strlen(setup) - 1}),
        NULL};

    const char *given =
        text_format(arena, "%s %s %s", wiki, str_of(source).ptr, str_of(revision).ptr);

    if (strstr(given, pipeline->expands))
        return FAIL(err, "the forge would expand '%s' in a path or URL", pipeline->expands);
    if (!source)
        note(plan,
             "This groom does not know the URL of its source. Install again with --source URL,\n"
             "or set the CI variable GROOM_SOURCE.");
    if (!revision)
        note(plan,
             "This groom does not know its commit. To pin one, install again with --revision.");
    return plan_own_file(plan,
                         text_format(arena, "%s/%s", plan_base(plan), file_of(plan, pipeline)),
                         "workflow", plan_template(plan, pipeline->template, values), err);
}

bool plan_github(struct plan *plan, const void *details, struct error *err)
{
    static const struct pipeline github = {"workflow.yml", ".github/workflows", "${{",
                                           "${{ vars.GROOM_SOURCE }}"};

    (void)details;
    note(plan,
         "Commit the workflow, and let Actions create pull requests in the repository's settings.");
    return plan_pipeline(plan, &github, err);
}

bool plan_gitlab(struct plan *plan, const void *details, struct error *err)
{
    static const struct pipeline gitlab = {"pipeline.yml", ".gitlab", "$", "\"\""};

    (void)details;
    note(plan, text_format(plan->arena,
                           "Add this to .gitlab-ci.yml, and commit both files:\n\n"
                           "  include:\n    - local: %s",
                           file_of(plan, &gitlab)));
    note(plan,
         "For upkeep, add a pipeline schedule, and a protected variable GROOM_TOKEN that holds\n"
         "an access token with the scopes api and write_repository.");
    return plan_pipeline(plan, &gitlab, err);
}
