#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/validation.h"
#include "corpus/text/tokens.h"
#include "git/history.h"
#include "run/own_check.h"

#include <string.h>

enum {
    MAX_PAGE_BYTES = 64 << 20
};

static size_t likely_count(const struct affected_pages *pages)
{
    size_t likely = 0;

    EACH (page, pages)
        likely += page->likely;
    return likely;
}

static void print_text(const struct own_check *check)
{
    print_findings(&check->findings);
    if (likely_count(&check->affected))
        print("This change may have made these pages wrong:\n");
    EACH (page, &check->affected) {
        if (!page->likely)
            continue;
        print_styled(STYLE_BOLD, "  %s:%d", page->path, page->line);
        print("%s%s\n", *page->section ? "  " : "", page->section);
        print_styled(STYLE_DIM, "    %s\n", page->reason);
    }
    if (check->findings.count + likely_count(&check->affected) == 0)
        print("No fact or link is lost, and no page is likely to be affected.\n");
}

/* As a code span, in which a page's text can neither format, link nor mention anyone. */
static const char *as_code(struct arena *arena, const char *text)
{
    char *plain = text_copy(arena, text);

    for (char *at = plain; (at = strpbrk(at, "`\r\n"));)
        *at = *at == '`' ? '\'' : ' ';
    return text_format(arena, "`%s`", plain);
}

static struct str markdown_of(struct arena *arena, const struct own_check *check)
{
    struct buf out = {.arena = arena};

    buf_text(&out, "### What this change does to the wiki\n\n");
    EACH (finding, &check->findings)
        buf_format(&out, "- %s %s, %s: %s\n",
                   finding->severity == SEVERITY_ERROR ? "**Error** at" : "At",
                   as_code(arena, text_format(arena, "%s:%d", finding->path, finding->line)),
                   finding->rule, as_code(arena, finding->message));
    EACH (page, &check->affected)
        if (page->likely)
            buf_format(&out, "- %s may now be wrong: %s\n",
                       as_code(arena, text_format(arena, "%s:%d", page->path, page->line)),
                       as_code(arena, page->reason));
    if (check->findings.count + likely_count(&check->affected) == 0)
        buf_text(&out, "No fact or link is lost, and no page is likely to be affected.\n");
    return buf_str(&out);
}

static bool print_for_github(const struct cli *cli, const struct own_check *check,
                             struct error *err)
{
    const char *summary = env_get("GITHUB_STEP_SUMMARY");

    EACH (finding, &check->findings)
        print_annotation(cli, finding);
    EACH (page, &check->affected)
        if (page->likely)
            print_annotation(cli, &(struct finding){"code.affects", SEVERITY_WARNING, page->path,
                                                    page->line, .message = page->reason,
                                                    .fix = "see that it is still right"});
    return !summary || file_append(summary, markdown_of(cli->arena, check), err);
}

/* The named pages as they are on disk, against HEAD. Nothing else is looked at. */
static bool change_of_pages(struct cli *cli, struct repo *repo, struct changeset *out,
                            struct error *err)
{
    struct arena *arena = cli->arena;

    *out = (struct changeset){0};
    if (!repo_head(arena, repo, &out->base, err))
        return false;
    strings_sort(&cli->arguments);
    EACH (name, &cli->arguments) {
        const char *real = cli->folder ? NULL : path_real(arena, *name);
        struct changed_file file = {real ? path_relative(arena, cli->wiki.root, real)
                                         : path_clean(arena, *name)};
        struct error absent;

        if (!out->base || !history_read(arena, repo, out->base, file.path, &file.before, &absent))
            file.before = (struct str){0};
        if (!file_read(arena, path_join(arena, cli->wiki.root, file.path), MAX_PAGE_BYTES,
                       &file.after, &absent))
            file.after = (struct str){0};
        if (!file.before.ptr && !file.after.ptr)
            return FAIL(err, "there is no page '%s'", *name);
        if (!changeset_find(out, file.path) &&
            (!file.before.ptr || !file.after.ptr || !str_equal(file.before, file.after)))
            PUSH(arena, out, file);
    }
    return true;
}

static int run(struct cli *cli)
{
    struct own_change which = {cli_switch(cli, "staged"), cli_value(cli, "since")};
    const char *format = cli->json ? "json" : cli_value(cli, "format");
    struct changeset change;
    struct own_check check;
    struct repo *repo;
    struct error err;

    if (which.staged + (which.since != NULL) + (cli->arguments.count > 0) > 1)
        return cli_usage(cli, "give only one of --staged, --since and pages");
    if (format && !word_among(format, "text json github markdown"))
        return cli_usage(cli, "--format is text, json, github or markdown, not '%s'", format);
    if (!repo_open(cli->arena, &cli->wiki, &repo, &err) ||
        !(cli->arguments.count ? change_of_pages(cli, repo, &change, &err)
                               : changeset_of_user(cli->arena, repo, which, &change, &err)) ||
        !own_check_run(cli->arena, &cli->wiki, repo, &change, &check, &err))
        return cli_fail(cli, &err);

    bool ok = true;

    EACH (finding, &check.findings)
        ok &= finding->severity != SEVERITY_ERROR &&
              (!cli_switch(cli, "strict") || text_equal(finding->rule, "fact.added"));
    if (text_equal(format, "json"))
        print_json(json_pack("{s:b, s:o, s:o}", "ok", ok, "findings",
                             findings_to_json(&check.findings), "affected",
                             affected_to_json(&check.affected)));
    else if (text_equal(format, "markdown"))
        print("%s", markdown_of(cli->arena, &check).ptr);
    else if (!text_equal(format, "github"))
        print_text(&check);
    else if (!print_for_github(cli, &check, &err))
        return cli_fail(cli, &err);
    return ok ? EXIT_FINE : EXIT_FINDINGS;
}

const struct command cmd_check = {
    .arguments = "[PAGE...]",
    .max_arguments = ANY_NUMBER,
    .description =
        "Shows your own change as facts: what it alters or loses, the links and canaries\n"
        "that it breaks, and the pages that its code makes wrong. By default that is the\n"
        "work tree against HEAD. Only a new error exits with 1, since you may well mean\n"
        "to change a fact. It needs git, but no set-up and no model.\n",
    .options =
        (const struct option_spec[]){
            {"staged", 0, NULL, "Check what is staged for the next commit"},
            {"since", 0, "REV", "Check all that has changed since this branch left REV"},
            {"strict", 0, NULL,
             "Exit with 1 on anything altered or lost, and not only on an error"},
            {"format", 0, "FORMAT",
             "text, json, markdown, or github for annotations and a summary"},
            {0},
        },
    .examples = "groom check\n"
                "groom -C docs check --staged\n"
                "groom check --since origin/main --format github\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = run,
};
