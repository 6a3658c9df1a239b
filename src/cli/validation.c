#include "cli/validation.h"

#include "base/path.h"
#include "cli/output.h"
#include "fix/fix.h"

const struct option_spec validation_options[] = {
    {"since", 0, "REV", "Report only the findings that the commit REV did not have"},
    {"format", 0, "FORMAT", "text, json, or github for annotations in GitHub Actions"},
    {0},
};

/* A workflow command ends at a line break, and its properties also at ',' and ':'. */
static const char *escaped(struct arena *arena, const char *text, const char *special)
{
    struct buf out = {.arena = arena};

    for (; *text; text++) {
        if (strchr(special, *text))
            buf_format(&out, "%%%02X", (unsigned)*text);
        else
            buf_char(&out, *text);
    }
    return buf_str(&out).ptr;
}

/* GitHub places an annotation by its path from the repository's root. */
void print_annotation(const struct cli *cli, const struct finding *finding)
{
    struct arena *arena = cli->arena;
    const char *folder = cli->wiki.repo_root || !cli->folder ? cli->wiki.prefix : cli->folder;
    const char *path = path_clean(arena, path_join(arena, folder, finding->path));
    const char *message = text_format(arena, "%s\nfix: %s", finding->message, finding->fix);

    print("::%s file=%s,line=%d,title=%s::%s\n", severity_name(finding->severity),
          escaped(arena, path, "%\r\n,:"), finding->line, finding->rule,
          escaped(arena, message, "%\r\n"));
}

static void print_totals(const struct cli *cli, size_t pages, size_t errors, size_t warnings)
{
    bool since = cli_value(cli, "since") != NULL;

    print_styled(errors ? STYLE_RED : STYLE_GREEN, "%s: %s, %s\n",
                 text_counted(cli->arena, pages, "page"),
                 text_counted(cli->arena, errors, since ? "new error" : "error"),
                 text_counted(cli->arena, warnings, since ? "new warning" : "warning"));
}

int validation_report(const struct cli *cli, const struct snapshot *snapshot,
                      struct findings *findings)
{
    const char *format = cli_value(cli, "format");
    size_t errors = findings_count(findings, SEVERITY_ERROR);

    *findings = findings_shown(findings);
    fix_advise(snapshot, findings);
    if (cli->json || text_equal(format, "json")) {
        print_json(json_pack("{sb sI ss so}", "ok", errors == 0, "pages",
                             (json_int_t)snapshot->nodes.count, "profile", snapshot->profile->name,
                             "findings", findings_to_json(findings)));
        return errors ? EXIT_FINDINGS : EXIT_FINE;
    }
    if (text_equal(format, "github")) {
        EACH (finding, findings)
            print_annotation(cli, finding);
    } else {
        print_findings(findings);
    }
    print_totals(cli, snapshot->nodes.count, errors, findings->count - errors);
    return errors ? EXIT_FINDINGS : EXIT_FINE;
}
