#include "cli/print_runs.h"

#include "base/date.h"
#include "base/unicode.h"
#include "cli/output.h"

enum {
    LISTED_PATHS = 8,
    SHORT_COMMIT = 10,
};

static const struct {
    enum style style;
    enum exit_status status;
} outcomes[] = {
    [OUTCOME_COMMITTED] = {STYLE_GREEN, EXIT_FINE},
    [OUTCOME_UNCHANGED] = {STYLE_PLAIN, EXIT_FINE},
    [OUTCOME_HELD] = {STYLE_YELLOW, EXIT_FINE},
    [OUTCOME_DEFERRED] = {STYLE_YELLOW, EXIT_TROUBLE},
    [OUTCOME_REJECTED] = {STYLE_RED, EXIT_FINDINGS},
    [OUTCOME_FAILED] = {STYLE_RED, EXIT_TROUBLE},
};

int run_exit_status(const struct run *run)
{
    return run->misused ? EXIT_USAGE : (int)outcomes[run->outcome].status;
}

const char *run_word(const struct run *run)
{
    bool moved_on = run->standing == STANDING_DROPPED || run->standing == STANDING_SUPERSEDED ||
                    run->standing == STANDING_UNDONE;

    if (run->dry_run)
        return "dry run";
    return moved_on ? standing_name(run->standing) : outcome_name(run->outcome);
}

const char *run_gist(struct arena *arena, const struct run *run, size_t limit)
{
    const char *text = run->reason ? run->reason : run->summary;

    if (!*text)
        text = strings_join(arena, run->changed.count ? &run->changed : &run->confirmed, ", ");
    return text_excerpt(arena, (struct str){text, strcspn(text, "\n")}, limit);
}

const char *cost_text(struct arena *arena, long tokens, double usd, bool unknown)
{
    const char *dollars = text_format(arena, usd < 0.1 ? "$%.3f" : "$%.2f", usd);

    if (unknown && usd == 0)
        return tokens > 0 ? text_format(arena, "%ld tokens", tokens) : "unknown";
    if (unknown)
        dollars = text_format(arena, "over %s", dollars);
    return tokens > 0 ? text_format(arena, "%s (%ld tokens)", dollars, tokens)
           : usd > 0  ? dollars
                      : "$0";
}

const char *time_ago(struct arena *arena, int64_t when)
{
    int64_t past = time_now() - when;

    return past < 1 ? "just now" : text_format(arena, "%s ago", duration_format(arena, past));
}

static void print_paths(struct arena *arena, const char *label, const struct strings *paths)
{
    struct strings first = *paths;

    if (paths->count == 0)
        return;
    first.count = size_min(first.count, LISTED_PATHS);
    print("  %s: %s", label, strings_join(arena, &first, ", "));
    if (first.count < paths->count)
        print(" and %zu more", paths->count - first.count);
    print("\n");
}

static const char *next_step(struct arena *arena, const struct run *run)
{
    if (run->hint || run->dry_run)
        return run->hint;
    if (run->standing == STANDING_REVIEW)
        return text_format(arena, "`groom review %s`, then `groom accept` or `groom drop` it",
                           run->id);
    if (run->rest && run->standing != STANDING_WAITING)
        return text_format(arena, "`groom review %s` for the edits that were held", run->rest);
    if (run->standing == STANDING_WAITING)
        return text_format(arena, "a later read tries again, as does `groom accept %s`", run->id);
    return NULL;
}

void print_run(struct arena *arena, const struct run *run)
{
    const char *next = next_step(arena, run);
    struct str rest = str_of(run->summary), line;

    print_styled(STYLE_BOLD, "%s: ", run->op);
    print_styled(outcomes[run->outcome].style, "%s", run_word(run));
    if (run->commit)
        print(" as %.*s", SHORT_COMMIT, run->commit);
    if (run->reason)
        print(": %s", run->reason);
    if (!run->dry_run && run->outcome != OUTCOME_DEFERRED)
        print_styled(STYLE_DIM, "  (run %s)", run->id);
    print("\n");
    while (!text_equal(run->summary, run->reason) && str_next_line(&rest, &line))
        print("  >%s%.*s\n", line.len ? " " : "", STR_ARG(line));
    if (run->drop_reason)
        print("  dropped because: %s\n", run->drop_reason);
    print_paths(arena, run->commit ? "changed" : "would change", &run->changed);
    print_paths(arena, "checked against sources", &run->confirmed);
    if (run->tokens > 0 || run->cost_usd > 0)
        print("  cost: %s\n", cost_text(arena, run->tokens, run->cost_usd, run->cost_unknown));
    print_findings(&run->findings);
    if (next)
        print("  next: %s\n", next);
}

void print_runs_json(const struct runs *runs, size_t limit)
{
    json_t *list = json_array();

    for (size_t i = 0; i < size_min(runs->count, limit); i++)
        json_array_append_new(list, run_to_json(&runs->items[i]));
    print_json(json_pack("{s:o}", "runs", list));
}

struct decision decision_of(const struct cli *cli)
{
    return (struct decision){
        cli->arguments.items[0],
        {.items = cli->arguments.items + 1, .count = cli->arguments.count - 1}};
}

int report_decision(const struct cli *cli, const struct run *run)
{
    struct run brief = *run;

    /* Why it had been held is old news. */
    brief.findings.count = 0;
    brief.reason = NULL;
    if (text_equal(run->summary, run->reason))
        brief.summary = "";
    if (cli->json)
        print_json(run_to_json(run));
    else
        print_run(cli->arena, &brief);
    return EXIT_FINE;
}
