#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "cli/command.h"
#include "cli/output.h"
#include "facts/suggest.h"
#include "validators/secrets.h"

enum {
    DEFAULT_SUGGESTIONS = 10,
    SHOWN_BYTES = 70,
};

struct canary_editor {
    struct cli *cli;
    const struct snapshot *snapshot;
    struct canaries canaries;
    struct error err;
};

static const char *argument(const struct canary_editor *session, size_t index)
{
    const struct strings *arguments = &session->cli->arguments;

    return index < arguments->count ? arguments->items[index] : NULL;
}

/* From the wiki's root or the working directory, with or without ".md". */
static const struct page *page_named(const struct canary_editor *session, const char *name)
{
    struct arena *arena = session->cli->arena;
    const char *real = path_real(arena, name);
    const char *paths[] = {path_clean(arena, name),
                           text_format(arena, "%s.md", path_clean(arena, name)),
                           real ? path_inside(session->cli->wiki.root, real) : NULL};

    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i] && snapshot_page(session->snapshot, paths[i]))
            return snapshot_page(session->snapshot, paths[i]);
    return NULL;
}

static json_t *entry_of(const char *page, const char *pattern, const char *fact)
{
    return json_pack("{s:o, s:o, s:o}", "page", json_text(page), "pattern", json_text(pattern),
                     "fact", json_text(fact));
}

/* Writes the file, and reports `entries`, whose reference it takes. */
static int save(struct canary_editor *session, const char *verb, const char *key, json_t *entries)
{
    struct cli *cli = session->cli;
    const char *path = path_join(cli->arena, cli->wiki.root, CANARIES_FILE);
    size_t count = json_array_size(json_keep(cli->arena, entries));

    if (count &&
        !file_replace(path, json_document(cli->arena, session->canaries.document), &session->err))
        return cli_fail(cli, &session->err);
    if (cli->json) {
        print_json(json_pack("{s:O}", key, entries));
        return EXIT_FINE;
    }
    for (size_t i = 0; i < count; i++)
        print("%s '%s' on %s\n", verb, json_get_text(json_array_get(entries, i), "pattern"),
              json_get_text(json_array_get(entries, i), "page"));
    print(count ? "Commit %s: runs read their canaries from the last commit.\n"
                : "%s is as it was.\n",
          CANARIES_FILE);
    return EXIT_FINE;
}

static void append(struct canary_editor *session, json_t *added, const char *page,
                   const char *pattern, const char *fact)
{
    EACH (canary, &session->canaries)
        if (text_equal(canary->page, page) && text_equal(canary->pattern, pattern))
            return;

    json_t *entry = entry_of(page, pattern, fact);

    json_array_append(canaries_list(&session->canaries), entry);
    json_array_append_new(added, entry);
}

static bool make_canary(struct canary_editor *session, struct canary *canary)
{
    struct arena *arena = session->cli->arena;
    struct error *err = &session->err;
    const struct page *page = page_named(session, argument(session, 1));
    const char *text = argument(session, 2);
    struct strings paths = {0};

    if (!page) {
        EACH (node, &session->snapshot->nodes)
            PUSH(arena, &paths, node->page->path);
        error_set(err, "there is no page '%s'", argument(session, 1));
        error_suggest(err, argument(session, 1), &paths);
        return false;
    }
    if (!session->cli->wiki.initialised &&
        snapshot_kind(session->snapshot, CANARIES_FILE) == FILE_ABSENT)
        return FAIL_HINT(err, "run `groom init` on it first", "%s is not a groom wiki yet",
                         session->cli->wiki.root);
    canary->page = page->path;
    canary->pattern = cli_switch(session->cli, "regex")
                          ? text
                          : regex_quote(arena, text_excerpt(arena, str_of(text), strlen(text) + 1));
    if (!regex_compile(arena, canary->pattern, &canary->regex, err)) {
        error_prefix(err, "'%s' is not a regular expression", text);
        error_hint(err, "correct it, or leave out --regex to match plain text");
        return false;
    }
    if (regex_find(canary->regex, str_of(""), 0, NULL) == REGEX_FOUND)
        return FAIL_HINT(err, "give a few words of the fact",
                         "'%s' matches any page, so it would guard nothing", text);
    if (canary_find(canary, page) != REGEX_FOUND)
        return FAIL_HINT(
            err,
            "copy the words from the page, in the same letter case; for a pattern, add --regex",
            "nothing that a reader sees on %s matches '%s'", page->path, text);
    return true;
}

static int add(struct canary_editor *session)
{
    struct canary canary = {0};
    const char *fact = cli_value(session->cli, "fact");

    if (!make_canary(session, &canary))
        return cli_fail(session->cli, &session->err);

    json_t *added = json_array();

    append(session, added, canary.page, canary.pattern, fact ? fact : argument(session, 2));
    return save(session, "Added", "added", added);
}

static int list(struct canary_editor *session)
{
    struct cli *cli = session->cli;
    struct table table = {.arena = cli->arena, .columns = 5, .heading = true};
    json_auto_t *entries = json_array();
    static const char *const headings[] = {"#", "STATE", "PAGE", "PATTERN", "FACT"};

    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_cell(&table, "%s", headings[i]);
    EACH (canary, &session->canaries) {
        bool alive =
            canary_find(canary, snapshot_page(session->snapshot, canary->page)) == REGEX_FOUND;
        json_t *entry = entry_of(canary->page, canary->pattern, canary->fact);

        json_object_set_new(entry, "alive", json_boolean(alive));
        json_array_append_new(entries, entry);
        table_cell(&table, "%zu", json_array_size(entries));
        table_cell(&table, "%s", alive ? "alive" : "lost");
        table_cell(&table, "%s", canary->page);
        table_cell(&table, "%s", canary->pattern);
        table_cell(&table, "%s", text_excerpt(cli->arena, str_of(canary->fact), SHOWN_BYTES));
    }
    if (cli->json)
        print_json(json_pack("{s:O}", "canaries", entries));
    else if (session->canaries.count)
        print_table(&table);
    else
        print("No canaries yet. `groom canary suggest` offers some.\n");
    return EXIT_FINE;
}

static bool has_text(struct arena *arena, const struct canary *canary, const char *text)
{
    return text_equal(canary->pattern, text) ||
           text_equal(canary->pattern, regex_quote(arena, text)) || text_equal(canary->fact, text);
}

/* By its number, its text or its page; or by its page and its text. */
static bool is_named(const struct canary_editor *session, size_t index)
{
    struct arena *arena = session->cli->arena;
    const struct canary *canary = &session->canaries.items[index];
    const char *name = argument(session, 1);
    const struct page *page = page_named(session, name);
    bool on_page = text_equal(canary->page, page ? page->path : name);
    char *end;
    unsigned long number = strtoul(name, &end, 10);

    if (argument(session, 2))
        return on_page && has_text(arena, canary, argument(session, 2));
    if (!*end && number && number <= session->canaries.count)
        return number == index + 1;
    return on_page || has_text(arena, canary, name);
}

static int remove_named(struct canary_editor *session)
{
    json_t *entries = canaries_list(&session->canaries);
    json_auto_t *removed = json_array();

    for (size_t i = session->canaries.count; i > 0; i--) {
        if (is_named(session, i - 1)) {
            json_array_insert(removed, 0, json_array_get(entries, i - 1));
            json_array_remove(entries, i - 1);
        }
    }
    if (json_array_size(removed))
        return save(session, "Removed", "removed", json_incref(removed));
    error_set(&session->err, "no canary is '%s'",
              argument(session, session->cli->arguments.count - 1));
    error_hint(&session->err, "give its number from `groom canary list`");
    return cli_fail(session->cli, &session->err);
}

static void print_suggestion(struct cli *cli, const struct suggestion *suggestion)
{
    print_styled(STYLE_BOLD, "%s:%d", suggestion->page, suggestion->line);
    print_styled(STYLE_DIM, "  linked from %s\n",
                 text_counted(cli->arena, suggestion->inbound, "page"));
    print("  %s\n", suggestion->fact);
    print_styled(STYLE_CYAN, "  groom canary add %s %s\n",
                 shell_quote(cli->arena, suggestion->page),
                 shell_quote(cli->arena, suggestion->text));
}

static int suggest(struct canary_editor *session)
{
    struct cli *cli = session->cli;
    size_t limit = DEFAULT_SUGGESTIONS;

    if (!cli_count(cli, "limit", &limit))
        return EXIT_USAGE;

    struct suggestions suggestions =
        canaries_suggest(cli->arena, session->snapshot, &session->canaries, limit);
    json_auto_t *entries = json_array();

    EACH (suggestion, &suggestions) {
        const char *pattern = regex_quote(cli->arena, suggestion->text);

        if (!text_equal(secrets_redact(cli->arena, suggestion->fact), suggestion->fact))
            continue;
        if (cli_switch(cli, "add"))
            append(session, entries, suggestion->page, pattern, suggestion->fact);
        else
            json_array_append_new(entries, entry_of(suggestion->page, pattern, suggestion->fact));
        if (!cli->json && !cli_switch(cli, "add"))
            print_suggestion(cli, suggestion);
    }
    if (cli_switch(cli, "add"))
        return save(session, "Added", "added", json_incref(entries));
    if (cli->json)
        print_json(json_pack("{s:O}", "suggestions", entries));
    else
        print("%s\n", json_array_size(entries) ? "\n`groom canary suggest --add` adds them all."
                                               : "No unguarded sentence with a figure was found.");
    return EXIT_FINE;
}

static const struct {
    const char *name;
    size_t least; /* arguments after the name */
    size_t most;
    const char *usage;
    int (*run)(struct canary_editor *session);
} actions[] = {
    {"list", 0, 0, "no arguments", list},
    {"add", 2, 2, "PAGE and TEXT, with the text in quotes", add},
    {"remove", 1, 2, "a canary's NUMBER, TEXT or PAGE, or PAGE and TEXT", remove_named},
    {"suggest", 0, 0, "no arguments", suggest},
};

static int run(struct cli *cli)
{
    struct canary_editor session = {cli};
    size_t given = cli->arguments.count - 1;
    size_t i = 0;

    while (i < COUNT_OF(actions) && !text_equal(actions[i].name, argument(&session, 0)))
        i++;
    if (i == COUNT_OF(actions))
        return cli_usage(cli, "'%s' is not add, list, remove or suggest", argument(&session, 0));
    if (given < actions[i].least || given > actions[i].most)
        return cli_usage(cli, "`canary %s` takes %s", actions[i].name, actions[i].usage);
    if (!snapshot_from_disk(cli->arena, &cli->wiki, &session.snapshot, &session.err) ||
        !canaries_load(cli->arena, session.snapshot, &session.canaries, &session.err))
        return cli_fail(cli, &session.err);
    return actions[i].run(&session);
}

static const struct option_spec options[] = {
    {"fact", 0, "SENTENCE", "add: what the canary guards, as findings will quote it"},
    {"regex", 0, NULL, "add: TEXT is a regular expression"},
    {"limit", 'n', "N", "suggest: how many to offer (default 10)"},
    {"add", 0, NULL, "suggest: add them all"},
    {0},
};

const struct command cmd_canary = {
    .arguments = "add PAGE TEXT | list | remove NUMBER | suggest",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .description = "A canary is a few words that must stay on a page. No run may lose one, and\n"
                   "`groom validate` reports an edit of your own that does. `suggest` offers the\n"
                   "most specific facts of the most linked-to pages. This edits\n"
                   "_meta/canaries.json, which takes effect for runs once you commit it.\n",
    .options = options,
    .examples = "groom canary suggest\n"
                "groom canary add ops/deploy.md 'listens on port 7410'\n"
                "groom canary add ops/deploy.md --regex 'within \\d+ days' --fact 'The deadline'\n"
                "groom canary list\n"
                "groom canary remove 2\n",
    .words = "add list remove suggest",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = run,
};
